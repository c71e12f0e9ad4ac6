"""The pocket edition's tab is closed in mid-move, again and again. No answer is lost or doubled."""

import json
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext, sync_playwright

from benchmarks.harness import View
from benchmarks.pocket_harness import PocketChild, lasting_browser, stored_folder
from benchmarks.static_host import StaticHost
from trainer_app.records.answers.history import read_answers
from trainer_app.records.upkeep.check import find_problems

CLOSINGS = 200

# Closing a tab takes longer than a move does, so the worker is first cut off at a chosen moment.
_CUT_OFF = """([request, ms]) => new Promise((resolve) => {
  let isSeen = false;
  ask(request).then(() => (isSeen = true));
  setTimeout(() => (worker.terminate(), resolve(isSeen)), ms);
})"""


def interrupt(context: BrowserContext, site: str, scratch: Path, closings: int) -> Iterator[str]:
    """Yields what became of each interrupted answer, once the store has been checked."""
    chance, typed = random.Random(0), list[tuple[str, int | None]]()
    child = PocketChild(context.new_page(), site)
    pupil = child.enrol()["pupil"]["id"]

    def stored() -> list[tuple[str, int | None]]:
        folder = stored_folder(child.page, scratch)
        assert find_problems(folder) == []
        return [(row.game, row.answer) for row in read_answers(folder, pupil)]

    for _ in range(closings):
        move_ms = 0.0
        for _ in range(chance.randint(1, 3)):
            answer, start = _next_answer(child, chance), time.monotonic()
            assert "error" not in child.send("move", **answer)
            move_ms = (time.monotonic() - start) * 1000
            typed.append((answer["game"], answer["typed"]))
        answer = _next_answer(child, chance)
        request = json.dumps({"action": "move", **answer})
        is_seen = child.page.evaluate(_CUT_OFF, [request, chance.uniform(0, move_ms)])
        child.page.close()

        child = PocketChild(context.new_page(), site)
        after = [*typed, (answer["game"], answer["typed"])]
        found = stored()
        assert found == after or (found == typed and not is_seen), (found, after)
        yield "seen" if is_seen else "stored, not seen" if found == after else "neither"
        # The child gives the same answer again, whether it was stored or not.
        child.send("move", **answer)
        typed = after
        assert stored() == typed


def _next_answer(child: PocketChild, chance: random.Random) -> View:
    """Play up to a question. One first try in four is wrong."""
    while not child.view.get("question"):
        is_in_play = child.view.get("game") and not child.view["end"]
        reply = child.move(**child.next_move()) if is_in_play else child.send("start")
        assert "error" not in reply, reply
    answer = {**child.next_move(), "game": child.view["game"], "number": child.view["move"]}
    answer["typed"] += not child.view["question"]["tries"] and chance.random() < 0.25
    return answer


def main(site: Path, scratch: Path) -> None:
    with sync_playwright() as playwright, StaticHost(site) as host:
        context = lasting_browser(playwright, scratch / "profile")
        outcomes = Counter[str]()
        for outcome in interrupt(context, host.url, scratch / "data", CLOSINGS):
            outcomes[outcome] += 1
            if outcomes.total() % 10 == 0:
                print(f"{outcomes.total()} closings: {dict(outcomes)}", flush=True)
    print("No answer was lost or doubled.")


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        main(Path(sys.argv[1]), Path(directory))
