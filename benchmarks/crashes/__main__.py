"""Print how each job ended under each mishap. Any fault stops the run."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.crashes import play
from benchmarks.crashes.jobs import JOBS, make_school
from benchmarks.crashes.small_disk import on_small_disk
from benchmarks.crashes.trials import with_full_disks, with_kills

TRIALS, KILLS_IN_PLAY, KILLS_OF_THE_SERVER = 20, 100, 5


def main(place: Path) -> None:
    school = make_school(place)
    print("job | kills: undone, done | full disks: refused, done")
    for name in JOBS:
        killed = with_kills(place, school, name, TRIALS)
        full = on_small_disk(with_full_disks, place, school, name, TRIALS)
        cells = (f"{one['undone']}, {one['done']}" for one in (killed, full))
        print(name, *cells, sep=" | ", flush=True)
    runs = [(play.kill_storage, hardship, KILLS_IN_PLAY) for hardship in play.HARDSHIPS]
    runs += [(play.kill_server, one, KILLS_OF_THE_SERVER) for one in ("none", "command line")]
    for kill, hardship, kills in runs:
        answers = play.run(place, kill, hardship, kills)
        print(f"{kill.__name__} × {kills}, {hardship}: {answers} answers, all once", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        main(Path(directory))
