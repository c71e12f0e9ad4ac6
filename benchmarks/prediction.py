"""Does the tutor predict real children? Each answer is predicted before it is learnt from.

The file has the columns `child`, `sitting`, `a`, `b` and `correct`, and each sitting is a later
day. docs/figures.md says where such answers are published.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.prediction_fitting import (
    Try,
    area_under_curve,
    cross_validated,
    elo_chances,
    fit_elo,
    fit_weights,
    forecast_chances,
    log_loss,
)
from exercises.questions.calculations import multiply
from exercises.questions.skills import Skill
from exercises.tutor.facts import TABLES, fact
from exercises.tutor.learner import REPEAT_MINUTES, Evidence, Learner
from exercises.tutor.mastery import MasteryState

AFTER_ONE_MISS = "asked once, and missed"
FOLDS = 5


class Prediction(NamedTuple):
    chance: float
    # What was said of the fact, and of its tables, just before the answer.
    groups: tuple[str, ...]


def read_tries(path: Path) -> list[Try]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        tries = [
            Try(
                row["child"],
                int(row["sitting"]),
                fact(Skill.MULTIPLICATION_FACTS, int(row["a"]), int(row["b"])),
                bool(int(row["correct"])),
            )
            for row in csv.DictReader(file)
        ]
    if not tries or any(factor not in TABLES for one in tries for factor in one.fact[1:]):
        raise ValueError("it needs rows, with factors from 1 to 10")
    return tries


def predictions(tries: Sequence[Try]) -> Iterator[Prediction]:
    """The file has no times, so answers are set far enough apart that none is a mere repeat."""
    learners: dict[str, Learner] = defaultdict(Learner)
    for number, (child, day, asked, is_right) in enumerate(tries):
        mastery = learners[child].mastery
        own, groups = mastery.estimate(asked), [f"fact {mastery.state(asked)}"]
        groups += [f"table {mastery.state((asked.skill, table))}" for table in {*asked[1:]}]
        groups += [AFTER_ONE_MISS] * ((own.answers, own.right) == (1, 0))
        yield Prediction(mastery.chance(asked, day), tuple(groups))
        answer = Evidence(asked.skill, multiply(*asked[1:]), None, is_right, day=day)
        learners[child].observe(answer._replace(second=60 * REPEAT_MINUTES * number))


def print_scores(name: str, chances: Sequence[float], tries: Sequence[Try]) -> None:
    area, loss = area_under_curve(chances, tries), log_loss(chances, tries)
    print(f"{name:<46} AUC {area:.3f}   log loss {loss:.3f}")


def compare(tries: Sequence[Try]) -> None:
    made, share = list(predictions(tries)), sum(one.is_right for one in tries) / len(tries)
    print(f"{len(tries)} first tries by {len({one.child for one in tries})} children")
    print_scores("a constant", [share] * len(tries), tries)
    elo = cross_validated(tries, fit_elo, elo_chances, FOLDS)
    print_scores("plain Elo, fitted on the file's other children", elo, tries)
    print_scores("the tutor, as shipped", [one.chance for one in made], tries)
    print(f"\n{'':<24}{'answers':>8}{'predicted':>11}{'right':>8}")
    names = [f"{node} {state}" for node in ("fact", "table") for state in MasteryState]
    for name in (*names, AFTER_ONE_MISS):
        pairs = zip(made, tries, strict=True)
        if rows := [(said.chance, one.is_right) for said, one in pairs if name in said.groups]:
            predicted, right = (sum(column) / len(rows) for column in zip(*rows, strict=True))
            print(f"{name:<24}{len(rows):>8}{predicted:>11.1%}{right:>8.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--rows", action="store_true", help="print only each row's chance")
    mode.add_argument("--fit", action="store_true", help="fit the weights, and cross-validate")
    arguments = parser.parse_args()
    try:
        tries = read_tries(arguments.file)
    except KeyError as error:
        parser.error(f"{arguments.file} has no column {error}")
    except (OSError, TypeError, ValueError, csv.Error) as error:
        parser.error(f"cannot read {arguments.file}: {error}")
    if arguments.rows:
        print("\n".join(f"{one.chance:.6f}" for one in predictions(tries)))
    elif arguments.fit:
        print(fit_weights(tries), flush=True)
        held_out = cross_validated(tries, fit_weights, forecast_chances, FOLDS)
        print_scores("the tutor, fitted on the file's other children", held_out, tries)
    else:
        compare(tries)


if __name__ == "__main__":
    main()
