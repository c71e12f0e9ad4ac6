"""Install Yams if needed, then run it. Arguments go to the `yams` command."""

import sys

from environment import install, python

if __name__ == "__main__":
    install()
    sys.exit(python("-m", "trainer_app", *sys.argv[1:]))
