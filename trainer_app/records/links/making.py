"""The links, made from the school's folder."""

from collections.abc import Collection
from itertools import takewhile
from urllib.parse import quote, urlsplit

from exercises.messages import YamsError, quoted
from exercises.play.fluency import CheckTime
from exercises.tutor.advice import weak_facts
from exercises.yams.rule_file import rules_to_table
from exercises.yams.rules import Rules
from trainer_app.content import journey
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.doors import doors_of
from trainer_app.records.games.finished_games import goes_at
from trainer_app.records.games.journey_progress import journey_progress
from trainer_app.records.games.work_done import work_to_send
from trainer_app.records.homework.routines import routine_part
from trainer_app.records.links.contents import FACT_SIGNS, tags_of
from trainer_app.records.links.packing import Table, pack
from trainer_app.records.school.assignments import Assignment
from trainer_app.records.school.challenges import Challenge, challenges_of
from trainer_app.records.school.comfort import initials
from trainer_app.records.school.methods import methods_of
from trainer_app.records.school.pupils import Pupil, all_pupils
from trainer_app.records.school.rule_sets import house_rules
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import clock_ms

LONGEST_ADDRESS = 150
# A printed QR code of more characters is hard to scan.
EASY_TO_SCAN = 400
WEAKEST_FACTS = 8


def site_address(text: str) -> str:
    """The pocket edition's address as a teacher typed or pasted it, in the form that links use."""
    typed = text.strip().partition("#")[0]
    if not typed:
        raise YamsError("error.no_site")
    refusal = YamsError("error.site_address", address=quoted(text), limit=LONGEST_ADDRESS)
    try:
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        host = parts.hostname or ""
        is_host = ("." in host or ":" in host or host == "localhost") and parts.port != 0
    except ValueError as error:
        raise refusal from error
    is_plain = typed.isprintable() and not set(parts.netloc) & set(' @<>"\\')
    if parts.scheme not in ("https", "http") or not is_host or not is_plain:
        raise refusal
    path = quote(parts.path, "/%")
    address = f"{parts.scheme}://{parts.netloc}{path}"
    address += "" if path.endswith(("/", ".html")) else "/"
    if len(address) > LONGEST_ADDRESS:
        raise refusal
    return address


def child_link(folder: Folder, pupil: Pupil, site_url: str) -> str:
    """A QR code that would be hard to scan drops house rules, then facts, then the doors.

    The homework link has the house rules too.
    """
    address, signs = site_address(site_url), {skill: sign for sign, skill in FACT_SIGNS.items()}
    facts = weak_facts(learner_of(folder, pupil.id))[:WEAKEST_FACTS]
    weakest = [[signs[fact.skill], fact.small, fact.large] for fact in facts]
    finished = journey_progress(folder, pupil.id).best
    passed = len(list(takewhile(finished.__contains__, journey().stages)))
    table = {
        **_heading("child"),
        **pupil_part(pupil),
        **({"stage": passed} if passed else {}),
        **({"doors": doors.value} if (doors := doors_of(folder, pupil.id)) else {}),
        "also": "".join(tags_of(pupil)[1:]),
        "weakest": weakest,
        "routine": routine_part(folder, pupil, times.now().date()),
    }
    rules = house_rules(folder).get(pupil.rules)
    whole = table | (rules_part(rules) if rules else {})
    shorter = (table | {"weakest": weakest[:count]} for count in range(WEAKEST_FACTS, -1, -1))
    shortest = {key: value for key, value in table.items() if key not in ("doors", "weakest")}
    for one in (whole, *shorter, shortest):
        link = address + pack(one)
        if len(link) <= EASY_TO_SCAN:
            break
    return link


def homework_link(folder: Folder, class_name: str, site_url: str) -> str:
    """All the class's current work, so that the latest link alone is enough."""
    pupils = [pupil for pupil in all_pupils(folder) if pupil.class_name == class_name]
    ids = {pupil.id for pupil in pupils}
    owners = {tag: pupil.id for pupil in pupils for tag in tags_of(pupil)}

    def whose(chosen: Collection[str]) -> Table:
        places = [place for place, owner in enumerate(owners.values()) if owner in chosen]
        return {"for": places} if len(places) < len(owners) else {}

    challenges = challenges_of(folder, ids, only_waiting=True)
    routines = {pupil.id: routine_part(folder, pupil, times.now().date()) for pupil in pupils}
    table = {
        **_heading("homework"),
        "class": "".join(owners),
        "work": [work_part(work) | whose(work.pupils) for work in work_to_send(folder, ids)],
        "challenges": [challenge_part(one) | whose(one.waiting) for one in challenges],
        "after": {
            tag: goes[-1].id
            for one in reversed(challenges)
            for tag, owner in owners.items()
            if owner in one.waiting and (goes := goes_at(folder, owner, one.id))
        },
        "house_rules": [
            rules_part(rules) | whose(players)
            for rules in house_rules(folder).values()
            if (players := {pupil.id for pupil in pupils if pupil.rules == rules.id})
        ],
        "methods": sorted(methods_of(folder, class_name) or ()),
        "routines": [
            {"routine": part} | whose([one for one in routines if routines[one] == part])
            for part in {str(part): part for part in routines.values()}.values()
        ],
    }
    return site_address(site_url) + pack(table)


def _heading(kind: str) -> Table:
    return {"kind": kind, "made": clock_ms()}


def rules_part(rules: Rules) -> Table:
    return {"rules_id": rules.id, "rules": rules_to_table(rules)}


def pupil_part(pupil: Pupil) -> Table:
    return {
        "id": pupil.id,
        "name": pupil.name,
        "picture": pupil.picture,
        "level": pupil.level,
        "language": pupil.language,
        "rules_id": pupil.rules,
        "switches": dict(pupil.changed_switches),
        "read_aloud": pupil.read_aloud,
        "coach": pupil.coach,
        **({} if pupil.check_time is CheckTime.USUAL else {"time": pupil.check_time}),
        **({"comfort": initials(pupil.comfort)} if pupil.comfort else {}),
    }


def work_part(work: Assignment) -> Table:
    tasks = [vars(task) for task in work.tasks]
    return {"tasks": tasks, "since": work.since.isoformat(), "due": str(work.due)}


def challenge_part(one: Challenge) -> Table:
    return {"id": one.id, "time": one.time.isoformat(), "seed": one.seed} | rules_part(one.rules)
