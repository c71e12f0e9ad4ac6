"""How often a child who only taps the large button meets the ten facts from 6 × 6 to 9 × 9.

Each child plays through the board's own actions. Second and third tries count among the answers,
and a fact is met each time that it is asked.
"""

from collections import Counter
from collections.abc import Callable
from itertools import combinations_with_replacement, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from exercises.play.activities import Activity
from exercises.play.quiz_game import QuizGame
from exercises.questions.skills import Skill
from exercises.randomness import Stream
from exercises.tutor.facts import Fact, fact, fact_of
from exercises.yams.rules import Box
from exercises.yams.strategy import like_a_child
from trainer_app.pupil.actions import act
from trainer_app.pupil.host import Host
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.school.access import sign_in
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder

ANSWERS = 400
HARD_FACTS = [
    fact(Skill.MULTIPLICATION_FACTS, *pair)
    for pair in combinations_with_replacement(range(6, 10), 2)
]
# The chance that each try is wrong, until the solution is shown.
MISSES = {"strong": 0.03, "ordinary": 0.2, "weak": 0.5, "lost": 0.9}
Chooser = Callable[[QuizGame, Stream], Box | tuple[int, ...]]
BOXES: dict[str, Chooser] = {
    "sensible": lambda quiz, _: like_a_child(quiz.sheet, quiz.game.dice, quiz.game.rolls_left),
    "the first": lambda quiz, _: quiz.sheet.empty_boxes[0],
    "at random": lambda quiz, stream: stream.choice(quiz.sheet.empty_boxes),
}


def next_request(state: Activity, misses: float, choose: Chooser, stream: Stream) -> dict[str, Any]:
    if asking := state.asking:
        is_wrong = asking.tries < 3 and stream.fraction() < misses
        return {"do": "answer", "typed": asking.question.answer + is_wrong, "ms": 4000}
    assert isinstance(state, QuizGame)
    if state.player.robot:
        return {"do": "robot"}
    if state.is_confirming_zero:
        return {"do": "cross_out"}
    decision = choose(state, stream) if state.game.rolls else ()
    if isinstance(decision, Box):
        return {"do": "choose", "box": decision.id}
    return {"do": "roll", "kept": list(decision)}


def meetings(folder: Folder, level: str, misses: float, choose: Chooser, seed: str) -> list[int]:
    """For each hard fact, how many times it was asked."""
    pupil = add_pupil(folder, Pupil("", "Trial", level=level))
    host, cookie = Host(folder, lambda _: None), sign_in(folder, "", pupil.id)
    view: View = {"end": True}
    met, answers, stream = Counter[Fact | None](), 0, Stream(seed)
    while answers < ANSWERS:
        if view["end"]:
            view = act(Visit(host, cookie, {"action": "next"}))
        journal = host.games.find(pupil.id, view["game"])
        assert journal
        if asking := journal.state.asking:
            answers += 1
            met[fact_of(asking.question.calculation)] += not asking.tries
        move = {"action": "move", "game": journal.id, "number": journal.moves}
        view = act(Visit(host, cookie, move | next_request(journal.state, misses, choose, stream)))
    return [met[one] for one in HARD_FACTS]


def main() -> None:
    print(f"In {ANSWERS} answers. Aim: each fact 3 times.")
    for level, (name, misses) in product(("ce2", "cm"), MISSES.items()):
        children = []
        for boxes, choose in BOXES.items():
            with TemporaryDirectory() as root:
                folder = Folder(Path(root))
                children.append(meetings(folder, level, misses, choose, f"{level} {name} {boxes}"))
                folder.close()
        least, totals = min(map(min, children)), list(map(sum, children))
        print(
            f"{level} {name}: the rarest fact {least} times, all ten {min(totals)} to {max(totals)}"
        )


if __name__ == "__main__":
    main()
