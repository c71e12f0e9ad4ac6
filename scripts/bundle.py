"""Build a download: one ZIP with Python, Yams and its libraries. It needs pip and micromamba."""

import argparse
import subprocess
import sys
from pathlib import Path

from environment import ROOT

sys.path.insert(0, str(ROOT))

from bundling.archive import build
from bundling.libraries import pin_libraries
from bundling.systems import SYSTEMS, BundleError

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("-o", "--output", type=Path, metavar="FILE.zip")
    action.add_argument("--pin", action="store_true", help="pin the newest libraries allowed")
    parser.add_argument("--site", metavar="URL", help="where the pocket edition is published")
    options = parser.parse_args()
    try:
        if options.pin:
            pin_libraries(SYSTEMS[options.system])
        else:
            build(SYSTEMS[options.system], options.output, options.site)
            print(f"{options.output}: {options.output.stat().st_size / 1e6:.0f} MB")
    except subprocess.CalledProcessError:
        sys.exit("A package could not be fetched: see above.")
    except (BundleError, OSError) as error:
        sys.exit(str(error))
