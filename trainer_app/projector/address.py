"""The address of a class game or a flash round, which holds its whole set-up."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from exercises.messages import YamsError
from exercises.play.activities import Activity
from exercises.play.practice import new_round
from exercises.play.projection import Projection, class_game
from exercises.questions.calculations import Calculation, parse_calculation
from exercises.questions.levels import Level
from exercises.randomness import Stream
from exercises.topics.catalogue import TOPICS
from exercises.topics.problems import varied_problems
from exercises.topics.topic import ROUND_LENGTH, Nature
from trainer_app.content import levels
from trainer_app.records.school.methods import methods_named, taught_with
from trainer_app.records.school.rule_sets import playable_rules
from trainer_app.records.storage.folder import Folder

PATH = "projector"
# A picture of help has a part for each unit or ten, so its numbers need a limit.
_LARGEST_NUMBER = 20_000


def game_address(level: Level, rules_id: str, has_robot: bool) -> str:
    return _address(level, rules=rules_id, against="robot" if has_robot else "team")


def topic_address(level: Level, topic_id: str) -> str:
    return _address(level, topic=topic_id)


def list_address(level: Level, calculations: Sequence[Calculation]) -> str:
    return _address(level, ask=",".join(one.equation().replace(" ", "") for one in calculations))


def projection_at(folder: Folder, query: Mapping[str, str]) -> Projection:
    level, seed = levels().get(query.get("level", "")), query.get("seed", "")
    methods = methods_named(query.get("methods", "").split(","))
    activity = level and _activity(folder, query, taught_with(level, methods), Stream(seed))
    if not activity:
        raise YamsError("projector.bad_address")
    return Projection(activity, seed)


def _address(level: Level, **query: str) -> str:
    if methods := level.switches ^ levels()[level.id].switches:
        query["methods"] = ",".join(sorted(methods))
    return f"{PATH}?{urlencode({'level': level.id, **query})}"


def _activity(
    folder: Folder, query: Mapping[str, str], level: Level, stream: Stream
) -> Activity | None:
    if "rules" in query:
        rules = playable_rules(folder).get(query["rules"])
        return class_game(rules, level, query.get("against") == "robot") if rules else None
    if topic := TOPICS.get(query.get("topic", "")):
        if topic.nature is Nature.PROBLEMS:
            made = varied_problems(topic, level, stream, topic.round_length)
        else:
            made = topic.make_several(topic.round_length, level, stream)
        return new_round(made, level.switches, topic.id)
    listed = map(parse_calculation, query.get("ask", "").split(",")[:ROUND_LENGTH])
    asked = [one for one in listed if one and _can_be_drawn(one)]
    return new_round(stream.shuffled(asked), level.switches) if asked else None


def _can_be_drawn(calculation: Calculation) -> bool:
    terms = calculation.terms
    return min(terms) > 0 and max(calculation.answer, *terms) <= _LARGEST_NUMBER
