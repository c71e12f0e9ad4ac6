"""The school's reply, as a device reads it. Anything else confirms nothing."""

from dataclasses import dataclass, replace

from exercises.yams.rules import Rules
from trainer_app.records.games.finished_games import DAMAGE, small_number
from trainer_app.records.homework.routines import Routine, read_routine
from trainer_app.records.intake.hand_in_file import Delivery, read_hand_in
from trainer_app.records.links.contents import (
    read_assignment,
    read_challenge,
    read_pupil,
    read_sent_rules,
)
from trainer_app.records.school.assignments import Assignment
from trainer_app.records.school.challenges import Challenge
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.sync.message import Refusal
from trainer_app.records.sync.preferences import Preferences, read_preferences


@dataclass(frozen=True)
class Reply:
    work: Delivery
    card: str
    cursor: str
    # Whether the school looked at the request's work. It then has `kept`, and never `gone`.
    is_taken: bool
    kept: list[str]
    gone: list[str]
    is_stale: bool
    has_more: bool
    clock_ms: int
    zone: list[tuple[int, int]]
    pupil: Pupil
    preferences: Preferences
    house_rules: Rules | None
    assignments: list[Assignment]
    challenges: list[Challenge]
    routine: Routine | None


def read_reply(text: str, ticket: str) -> Reply | Refusal | None:
    """None for what is no reply to this request, such as the page of a network's portal."""
    if refusal := next((one for one in Refusal if text == one.as_reply().decode()), None):
        return refusal
    try:
        work = read_hand_in(text.encode(), "sync")
        sync, child = work.sync, work.sync["child"]
        if sync["ticket"] != ticket:
            return None
        return Reply(
            work=replace(work, rows=list(work.rows)),
            card=str(sync["card"]),
            cursor=str(sync["cursor"]),
            is_taken=bool(sync["taken"]),
            kept=list(map(str, sync["kept"])),
            gone=list(map(str, sync["gone"])),
            is_stale=bool(sync["stale"]),
            has_more=bool(sync["more"]),
            clock_ms=small_number(sync["clock"]),
            zone=[(int(start), int(offset)) for start, offset in sync["zone"]],
            pupil=replace(read_pupil(child), other_ids=tuple(map(str, sync["other_ids"]))),
            preferences=read_preferences(sync["preferences"]),
            house_rules=read_sent_rules(child) if "rules" in child else None,
            assignments=[read_assignment(part, []) for part in sync["work"]],
            challenges=[read_challenge(part, []) for part in sync["challenges"]],
            routine=read_routine(sync["routine"]) if "routine" in sync else None,
        )
    except DAMAGE:
        return None
