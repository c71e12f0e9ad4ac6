"""What an end screen says of a child, checked against their logged answers and their sheet."""

import re
from collections import Counter

import pytest

from benchmarks.hard_facts import BOXES, next_request
from exercises.randomness import Stream
from tests.trainer_app.pupil.travelling import pass_stages
from trainer_app.content import journey
from trainer_app.language.translation import words_in

PATH = list(journey().stages)
CHILDREN = ("right", "agrees", "copies", "uneven")


class Go:
    """One activity played to its end, and what happened in it."""

    def __init__(self, child, manner, action, **fields):
        stream, self.claims, self.cheers = Stream(manner, action), [], 0
        game = child.send(action, **fields)["game"]
        while not child.view["end"]:
            state = child.host.games.find(child.pupil.id, game).state
            move = self._move(child.view, state, manner, stream)
            if move["do"] == "answer" and not state.asking.tries:
                question = state.asking.question
                if question.claimed not in (None, question.answer):
                    is_own = not (child.view["question"]["help"] or {}).get("solution")
                    self.claims.append(is_own and move["typed"] == question.answer)
            answered = child.move(**move).get("answered")
            self.cheers += bool(answered and answered["cheer"] == "caught")
        self.view, self.setup = child.view, child.host.games.find(child.pupil.id, game).setup
        first_tries = [row for row in child.rows if row.game == game and row.attempt == 1]
        self.asked = len(first_tries)
        self.unaided = sum(row.correct and not row.help for row in first_tries)
        sheets = child.view.get("sheets", [{"written": {}}])
        self.written, self.rivals = sheets[0]["written"], sum(sheets[-1]["written"].values())
        bonus = self.setup.rules.bonus
        upper = sum(self.written.get(box.id, 0) for box in self.setup.rules.upper)
        self.bonus = bonus.points if bonus and upper >= bonus.threshold else 0
        self.total = sum(self.written.values()) + self.bonus
        self.crowns = 1 + sum(self.unaided >= share * self.asked - 1e-9 for share in (0.5, 0.8))

    @staticmethod
    def _move(view, state, manner, stream):
        asking, misses = state.asking, {"agrees": 1, "uneven": 0.4}.get(manner, 0)
        if asking and manner == "copies" and view["screen"] != "fluency" and asking.help < 3:
            return {"do": "help"}
        move = next_request(state, misses, BOXES["the first" if misses else "sensible"], stream)
        if view["screen"] == "fluency":
            return {**move, "do": "timed"}
        if asking and manner == "agrees" and asking.tries:
            return {**move, "typed": asking.question.answer}
        if asking and manner == "agrees" and asking.question.claimed is not None:
            return {**move, "typed": asking.question.claimed}
        return move


def aimed_at(go):
    return go.written[journey().stages[go.setup.stage].lower[0]]


# Each sentence of a short game's end, by its key. A claim takes the go and the sentence's numbers.
CLAIMS = {
    "journey.slips_found": lambda go, count: count == sum(go.claims) == go.cheers > 0,
    "journey.slips_missed": lambda go, count: (
        count == len(go.claims) > sum(go.claims) == go.cheers == 0
    ),
    "journey.no_slip": lambda go: not go.claims,
    "journey.own_total": lambda go, count: count == go.total,
    "journey.rivals_total": lambda go, count: count == go.rivals,
    "journey.unaided": lambda go, *said: said == (go.unaided, go.asked, go.crowns),
    "journey.first_crown": lambda go, count: count == go.crowns == 1,
    "journey.best_kept": lambda go, count: count == go.best_crowns > go.crowns,
    "journey.first_go": lambda go, count: count == go.first_total,
    "goal_reached.fill": lambda go, count: count == len(go.written),
    "goal_reached.target": lambda go, target: go.total > target == go.setup.target,
    "goal_missed.target": lambda go, target: go.total <= target == go.setup.target,
    "goal_reached.bonus": lambda go: go.bonus,
    "goal_missed.bonus": lambda go: not go.bonus,
    "goal_reached.no_zero": lambda go, _: all(go.written.values()),
    "goal_missed.no_zero": lambda go, _: not all(go.written.values()),
    "goal_reached.box": lambda go: aimed_at(go) > 0,
    "goal_missed.box": lambda go: aimed_at(go) == 0,
}


def key_of(sentence):
    """A sentence with no claim has no key here, which fails the test."""
    for key in CLAIMS:
        template = words_in("en").templates[key]
        for form in template.values() if isinstance(template, dict) else [template]:
            pattern = re.sub(r"\\\{count\\\}", r"\\d+", re.escape(form))
            if re.fullmatch(re.sub(r"\\\{\w+\\\}", ".+", pattern), sentence):
                return key
    raise AssertionError(f"No claim for: {sentence}")


def checked(go):
    """The keys of the sentences on the end screen, each of which is true."""
    result, keys = go.view["stage"]["result"], []
    for sentence in filter(None, map(result.get, ("total", "outcome", "unaided", "note"))):
        keys.append(key := key_of(sentence))
        assert CLAIMS[key](go, *map(int, re.findall(r"\d+", sentence))), sentence
    assert result.get("crowns", go.crowns) == go.crowns
    return keys


@pytest.mark.sweep
def test_every_sentence_at_the_end_of_a_short_game_is_true(sit):
    child, said, best, totals = sit(language="en", level="cp"), Counter(), Counter(), []
    pass_stages(child, PATH, stars=0)
    stages = (
        "first_steps",
        "twins",
        "snail_sums",
        "clover",
        "honey_pot",
        "full_basket",
        "snail_race",
    )
    for manner in CHILDREN:
        for stage in stages:
            go = Go(child, manner, "stage", stage=stage)
            go.best_crowns = best[stage] = max(best[stage], go.crowns)
            said.update(checked(go))
        go = Go(child, manner, "daily")
        totals.append(go.total)
        go.first_total = totals[0]
        said.update(checked(go))
    # The dice decide the others.
    assert set(said) >= {key for key in CLAIMS if key.startswith("journey.")} - {"journey.no_slip"}


def test_the_end_of_a_game_gives_its_true_total_stars_and_best(sit):
    child, totals = sit(level="cp"), []
    for manner in CHILDREN:
        go = Go(child, manner, "start")
        end = go.view["end"]
        assert (end["total"], go.view["stars"]) == (go.total, go.unaided)
        assert end["won"] == (go.total > go.view["target"])
        assert end["isRecord"] == (bool(totals) and go.total > max(totals))
        totals.append(go.total)
        assert end["best"] == max(totals)


@pytest.mark.parametrize("topic", ["mixed", "first_check", "fluency_addition"])
def test_the_end_of_a_round_or_a_check_counts_the_answers_right_with_no_help(sit, topic):
    child, totals = sit(), []
    for manner in ("agrees", "uneven", "right", "copies"):
        go = Go(child, manner, "practise", topic=topic)
        end = go.view["end"]
        assert end["total"] == go.view.get("stars", go.unaided) == go.unaided
        if go.view["screen"] == "fluency":
            assert end["isNewBest"] == (bool(totals) and go.unaided > max(totals))
            assert end["best"] == (max(go.unaided, *totals) if totals else None)
        totals.append(go.unaided)
    assert totals[0] == 0 < totals[2]
