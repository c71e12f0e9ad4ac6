"""The solver against a Rust one (`pip install yatzy-solver`), and the robot's three strengths."""

import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import mean, median, stdev
from tempfile import TemporaryDirectory

import psutil

from benchmarks.harness import YAMS, Child, Server
from exercises.play.players import Strength
from exercises.play.robot import SIMPLE_STRATEGIES
from exercises.yams.strategy import simulate
from trainer_app.advice.solving import advisor_for
from trainer_app.content import shipped_rules

GAMES = 10_000
RUST = "import yatzy_solver as y; y.Solver.build(y.Variant('american'))"


def whole_command(command: Sequence[str]) -> tuple[float, float]:
    """Its wall time in seconds, and its peak memory in MB."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    assert process.returncode == 0, command
    return time.perf_counter() - start, peak / 1e6


def advice_and_taps(data: Path) -> tuple[float, float]:
    advice, taps = list[float](), list[float]()
    with Server(data) as server:
        child = Child(server.port)
        child.send("add", name="Simulated", level="ce1", language="fr")
        child.send("start")
        while not child.view["end"]:
            start = time.perf_counter()
            child.move(**child.next_move())
            taps.append(time.perf_counter() - start)
            while child.view["mayBeCoached"] and not child.view.get("coach"):
                start = time.perf_counter()
                if child.send("coach", game=child.view["game"])["coach"]:
                    advice.append(time.perf_counter() - start)
                else:
                    time.sleep(0.1)
    return 1000 * median(advice), 1000 * median(taps)


def robot_mean(strength: Strength, cache: Path) -> str:
    rules = shipped_rules()["yams"]
    strategy = SIMPLE_STRATEGIES.get(strength) or advisor_for(rules, cache).best
    totals = [simulate(rules, strategy, f"robot {n}").sheet.total for n in range(GAMES)]
    return f"{strength}: mean {mean(totals):.2f}, standard error {stdev(totals) / GAMES**0.5:.2f}"


def main(scratch: Path) -> None:
    rust = median(whole_command([sys.executable, "-c", RUST])[0] for _ in range(3))
    runs = [whole_command([*YAMS, "advise", "--data", str(scratch / str(n))]) for n in range(3)]
    ours, memory = median(run[0] for run in runs), max(run[1] for run in runs)
    print(f"Rust {rust:.2f} s; yams advise {ours:.2f} s, ratio {ours / rust:.2f}, {memory:.0f} MB")
    print("over HTTP: advice {:.1f} ms, a move {:.1f} ms".format(*advice_and_taps(scratch / "0")))
    with ProcessPoolExecutor(2) as pool:
        print(*pool.map(robot_mean, reversed(Strength), [scratch] * 3), sep="\n")


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        main(Path(directory))
