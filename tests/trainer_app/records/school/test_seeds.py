import subprocess
import sys

PRINT_A_SEED = "from trainer_app.records.school.seeds import new_seed; print(new_seed())"


def test_the_app_itself_has_other_dice_at_each_start():
    """The tests' own dice are fixed, so this takes a process of its own."""
    seeds = {subprocess.check_output([sys.executable, "-c", PRINT_A_SEED]) for _ in range(2)}
    assert [len(seed.strip()) for seed in seeds] == [32, 32]
