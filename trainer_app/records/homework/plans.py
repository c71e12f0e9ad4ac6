"""The year's plan: a topic for each school week and level, from `data/plans.toml`."""

import json
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from exercises.messages import YamsError
from exercises.questions.levels import Switch, Switches
from exercises.topics.catalogue import MIXED, TOPICS, topics_at
from trainer_app.content import DATA, find_level
from trainer_app.records.school.settings import Settings
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError

MOST_WEEKS = 53
FRANCE, GERMANY = "fr", "de"


@cache
def shipped_plans() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((DATA / "plans.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Plan:
    shipped: str
    # By level, then by the week's number from 0, the topics that the teacher has put there.
    changes: Mapping[str, Mapping[int, str]] = field(default_factory=dict)

    def topic(self, level: str, week: int) -> str:
        """Weeks past the plan's end are mixed practice. A plan that is not known has no topic."""
        if changed := self.changes.get(level, {}).get(week):
            return changed
        weeks = shipped_plans().get(self.shipped, {}).get(level)
        return "" if not weeks else weeks[week] if week < len(weeks) else MIXED


def topics_to_plan(level_id: str, switches: Switches | None = None) -> list[str]:
    """The topics that a week can bring to a pupil with these switches, or with the level's own.

    Klasse 2 divides and CE1 does not, so at that level a plan brings the division facts itself.
    """
    level = find_level(level_id)
    switches = level.switches if switches is None else switches
    if Switch.TIMES_SIGN in switches and Switch.DIVISION not in level.switches:
        switches |= {Switch.DIVISION}
    return [topic.id for topic in topics_at(level, switches)]


def usual_plan(settings: Settings) -> str:
    """The plan of the holidays' country or, with none, of the language."""
    return GERMANY if (settings.holiday_place[:2].lower() or settings.language) == "de" else FRANCE


def plan_of(folder: Folder, class_name: str) -> Plan | None:
    """The class's plan, unless it has none or has stopped it."""
    return _stored(folder, class_name, "is_on")


def start_plan(folder: Folder, class_name: str, shipped: str) -> None:
    """The teacher's changes to a stopped plan stay, until she drops them herself."""
    with folder.writing():
        before = _stored(folder, class_name)
        _store(folder, class_name, Plan(shipped, before.changes if before else {}))


def stop_plan(folder: Folder, class_name: str) -> None:
    folder.run("UPDATE plans SET is_on = 0 WHERE class_name = ?", class_name)


def reset_plan(folder: Folder, class_name: str) -> None:
    """Drop the teacher's changes."""
    folder.run("UPDATE plans SET changes = '{}' WHERE class_name = ?", class_name)


def replace_week(folder: Folder, class_name: str, level: str, week: int, topic: str) -> None:
    def put(topics: list[str]) -> None:
        topics[week] = TOPICS[topic].id

    _edit(folder, class_name, level, put)


def move_week(folder: Folder, class_name: str, level: str, week: int, to_week: int) -> None:
    """The weeks between the two each shift by one."""
    _edit(folder, class_name, level, lambda topics: topics.insert(to_week, topics.pop(week)))


def _edit(folder: Folder, class_name: str, level: str, edit: Callable[[list[str]], None]) -> None:
    with folder.writing():
        if (plan := plan_of(folder, class_name)) is None:
            raise YamsError("error.changed_meanwhile")
        level, usual = find_level(level).id, Plan(plan.shipped)
        edit(topics := [plan.topic(level, week) for week in range(MOST_WEEKS)])
        own = {week: one for week, one in enumerate(topics) if one != usual.topic(level, week)}
        changes = {name: weeks for name, weeks in {**plan.changes, level: own}.items() if weeks}
        _store(folder, class_name, replace(plan, changes=changes))


def _store(folder: Folder, class_name: str, plan: Plan) -> None:
    folder.add("plans", [(class_name, plan.shipped, json.dumps(plan.changes), True)], "REPLACE")


def _stored(folder: Folder, class_name: str, condition: str = "1") -> Plan | None:
    query = f"SELECT shipped, changes FROM plans WHERE class_name = ? AND {condition}"
    for shipped, text in folder.rows(query, class_name):
        try:
            changes = {
                level: {int(week): topic for week, topic in weeks.items() if topic in TOPICS}
                for level, weeks in json.loads(text).items()
            }
        except (ValueError, TypeError, AttributeError) as error:
            raise StorageError("error.store_damaged") from error
        return Plan(shipped, changes)
    return None
