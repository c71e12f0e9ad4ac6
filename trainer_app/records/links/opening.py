"""A link, applied to a family's folder. Opening one again, or an older one, loses nothing."""

from dataclasses import replace
from typing import NamedTuple

from exercises.messages import Message, say
from exercises.yams.rules import Rules
from trainer_app.records.games.finished_games import goes_at
from trainer_app.records.links.contents import ChildLink, HomeworkLink, read_link, tags_of
from trainer_app.records.links.kept import is_newer, keep, latest_for, players_in, pupils_tagged
from trainer_app.records.links.packing import fragment_in
from trainer_app.records.links.routines import follow_routines
from trainer_app.records.school.assignments import receive_work
from trainer_app.records.school.challenges import receive_challenges
from trainer_app.records.school.comfort import switched
from trainer_app.records.school.pupils import Pupil, editing_pupils, save_pupil
from trainer_app.records.school.rule_sets import house_rules, store_house_rules
from trainer_app.records.storage.folder import Folder

_LEVEL = ("level", "changed_switches", "rules")
# Settings that change together.
_SETTINGS = (
    ("name",),
    ("picture",),
    ("language",),
    ("read_aloud",),
    ("coach",),
    ("check_time",),
    _LEVEL,
)


class Opened(NamedTuple):
    # Empty for a homework link.
    pupil_id: str
    message: Message


def open_link(folder: Folder, text: str) -> Opened:
    """`text` is a link, its fragment, or a message that holds one. It is read before any write."""
    fragment = fragment_in(text)
    link = read_link(fragment)
    with folder.writing():
        opened = _set_up(folder, link) if isinstance(link, ChildLink) else _share_out(folder, link)
        keep(folder, fragment)
        follow_routines(folder, link.tags)
    return opened


def _set_up(folder: Folder, link: ChildLink) -> Opened:
    known = sorted(players_in(folder, link), key=lambda pupil: pupil.id != link.pupil.id)
    pupil = known[0] if known else link.pupil
    before = latest_for(folder, pupil, ChildLink) if known else None
    if is_newer(link, before):
        homework = latest_for(folder, pupil, HomeworkLink)
        if link.house_rules:
            store_house_rules(folder, link.house_rules)
        with editing_pupils(folder) as pupils:
            pupil = with_changes(pupil, link, before)
            if pupil.level != link.pupil.level:  # A new page wins over a level changed at home.
                pupil = replace(pupil, **{name: getattr(link.pupil, name) for name in _LEVEL})
            pupils[pupil.id] = pupil
        if homework:
            give_work(folder, pupil, homework)
            _give_rules(folder, pupil, homework, link)
    return Opened(pupil.id, say("link.child_ready", name=pupil.name))


def with_changes(pupil: Pupil, link: ChildLink, before: ChildLink | None) -> Pupil:
    """Only what the school has changed since its last link replaces what was chosen at home."""
    for names in _SETTINGS:
        values = {name: getattr(link.pupil, name) for name in names}
        if not before or values != {name: getattr(before.pupil, name) for name in names}:
            pupil = replace(pupil, **values)
    wanted = link.pupil.comfort
    changed = wanted ^ before.pupil.comfort if before else wanted
    return replace(pupil, comfort=switched(pupil.comfort, {one: one in wanted for one in changed}))


def with_home_choices(pupil: Pupil, given: Pupil, other: Pupil) -> Pupil:
    """Each setting that is still as the school has `given` it becomes that of `other`."""
    for names in (*_SETTINGS[1:], ("dice",), ("target",), ("comfort",)):
        if all(getattr(pupil, name) == getattr(given, name) for name in names):
            pupil = replace(pupil, **{name: getattr(other, name) for name in names})
    return pupil


def _share_out(folder: Folder, link: HomeworkLink) -> Opened:
    pupils = pupils_tagged(folder, link.tags)
    if not pupils:
        return Opened("", say("link.awaits_child"))
    busy, is_outdated = [], True
    for pupil in pupils:
        before = latest_for(folder, pupil, HomeworkLink)
        if link == before or is_newer(link, before):
            is_outdated = False
            busy += [pupil.name] if give_work(folder, pupil, link) else []
        if is_newer(link, before):
            _give_rules(folder, pupil, link, latest_for(folder, pupil, ChildLink))
    if is_outdated:
        return Opened("", say("link.older"))
    names = ", ".join(busy or [pupil.name for pupil in pupils])
    return Opened("", say("link.work_for" if busy else "link.up_to_date", names=names))


def give_work(folder: Folder, pupil: Pupil, link: HomeworkLink) -> bool:
    """In place of what earlier links gave. Returns whether there is any."""
    tags = set(tags_of(pupil))
    work = [one for one in link.work if tags.intersection(one.pupils)]
    known_go = max(link.last_goes.get(tag, "") for tag in tags)
    challenges = [
        one
        for one in link.challenges
        if tags.intersection(one.waiting)
        and all(go.id <= known_go for go in goes_at(folder, pupil.id, one.id))
    ]
    receive_work(folder, pupil.id, work)
    receive_challenges(folder, pupil.id, challenges)
    return bool(work or challenges)


def _give_rules(folder: Folder, pupil: Pupil, link: HomeworkLink, own: ChildLink | None) -> None:
    """The newer of the two links says which house rules the child plays."""
    rules: Rules | None = next(filter(None, map(link.house_rules.get, tags_of(pupil))), None)
    if own and own.made > link.made:
        if rules and rules.id == pupil.rules and not own.house_rules:
            store_house_rules(folder, rules)
    elif rules:
        store_house_rules(folder, rules)
        save_pupil(folder, replace(pupil, rules=rules.id))
    elif pupil.rules in house_rules(folder):
        save_pupil(folder, replace(pupil, rules=""))
