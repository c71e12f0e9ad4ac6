"""The `yams` command with the same dice at each run, so that a test never fails by bad luck.

`YAMS_DICE`, any text, chooses other dice. The app itself never reads it.
"""

import os
import sys
from collections.abc import Callable
from hashlib import sha256
from itertools import count

from trainer_app.cli.main import main
from trainer_app.records.school import seeds

VARIABLE = "YAMS_DICE"


def fixed_seeds() -> Callable[[], str]:
    name, numbers = os.environ.get(VARIABLE, ""), count()
    return lambda: sha256(f"{name} {next(numbers)}".encode()).hexdigest()[:32]


if __name__ == "__main__":
    seeds.new_seed = fixed_seeds()
    sys.exit(main())
