"""Install Yams if needed, then run it. Arguments go to the `yams` command."""

import os
import sys

from environment import PYTHON, install, python

if __name__ == "__main__":
    install()
    arguments = ["-m", "trainer_app", *sys.argv[1:]]
    if os.name == "posix":  # Become the app, so that stopping this stops it.
        os.execv(PYTHON, [str(PYTHON), *arguments])
    sys.exit(python(*arguments))
