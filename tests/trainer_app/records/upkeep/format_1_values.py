"""A folder's records, in the shape of `tests/fixtures/format-1-whole/expected.json`."""

import hashlib
import json
from dataclasses import asdict
from datetime import timedelta, timezone

from exercises.yams.rule_file import rules_to_table
from trainer_app.pupil.rewards.earned import Earned
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.choices import choice_tables
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.games.journey_progress import journey_progress
from trainer_app.records.games.marked_sheets import marks_of, marks_to_table
from trainer_app.records.games.open_games import OpenGames
from trainer_app.records.games.work import entries_of
from trainer_app.records.intake.format_1.old_rewards import EARLIEST_CHOICE
from trainer_app.records.intake.matches import matches_of
from trainer_app.records.intake.sent import has_news
from trainer_app.records.links.kept import kept_links, stages_passed_at_school
from trainer_app.records.school.access import link_of, picture_code
from trainer_app.records.school.assignments import all_assignments
from trainer_app.records.school.batches import all_batches
from trainer_app.records.school.challenges import challenges_of
from trainer_app.records.school.comfort import in_order
from trainer_app.records.school.grades import all_decisions
from trainer_app.records.school.groups import all_groups
from trainer_app.records.school.pupils import pupils_by_id
from trainer_app.records.school.rule_sets import house_rules
from trainer_app.records.school.settings import read_settings
from trainer_app.records.school.tablets import was_left_open

MARKED_SHEET = "1J44-0GAC-MNGH-68"
_AS_NAMED = ("name", "level", "language", "picture", "rules", "target", "read_aloud", "dice")
_AS_NAMED += ("coach", "listed_as", "other_ids", "check_time")


def plain(value):
    return json.loads(json.dumps(value))


def work_values(rows, entries):
    def sha(cells):
        text = json.dumps(cells, ensure_ascii=False, separators=(",", ":"))
        return hashlib.sha256(text.encode()).hexdigest()

    # The upgrade adds one choice of its own, which `test_old_rewards.py` checks.
    tables = [json.loads(entries[key]) for key in entries if not key.startswith(EARLIEST_CHOICE)]
    return {
        "answer_ids": [row.id for row in rows],
        "rows_sha256": sha([row.cells for row in rows]),
        "rows_sha256_without_time": sha([row.cells[:1] + row.cells[2:] for row in rows]),
        "game_ids": sorted(one["id"] for one in tables if one["mode"] != "choice"),
        "choice_ids": sorted(one["id"] for one in tables if one["mode"] == "choice"),
    }


def pupil_values(folder, pupil):
    shop, at_school = Earned(folder, pupil).shop, stages_passed_at_school(folder, pupil)
    journey = journey_progress(folder, pupil.id, "", at_school)
    settings = {name: getattr(pupil, name) for name in _AS_NAMED} | {
        "class": pupil.class_name,
        "listings": [one[:4] for one in pupil.listings],
        "switches": dict(pupil.changed_switches),
        "comfort": in_order(pupil.comfort),
    }
    chosen = choice_tables(folder, pupil.id, "id NOT GLOB ?", f"{EARLIEST_CHOICE}*")
    values = {
        "settings": settings,
        **work_values(read_answers(folder, pupil.id), entries_of(folder, pupil.id)),
        "games": [
            [game.id, game.mode, game.topic or game.rules_id, game.is_complete, game.total]
            for game in read_games(folder, pupil.id)
        ],
        "stars": shop.standing.stars,
        "purse": shop.purse,
        "stages_passed": dict(journey.best),
        "stages_passed_at_school": at_school,
        "next_stage": journey.next,
        "bought": list(shop.own.purchases),
        "worn": dict(shop.own.worn),
        "stuck": sorted({goal for one in chosen for goal in one.get("stuck", ())}),
        "link": link_of(folder, pupil.id),
        "picture_code": picture_code(folder, pupil.id),
        "open_games": list(map(_open_game, OpenGames(folder).of(pupil.id))),
        "has_news": has_news(folder, pupil.id),
    }
    return plain(values)


def school_values(folder):
    ids = set(pupils_by_id(folder))
    marks = {one: marks_of(folder, one, MARKED_SHEET) for one in ids}
    values = {
        "assignments": [
            {"id": one.id, "pupils": one.pupils, "tasks": list(map(vars, one.tasks))}
            | {"since": _in_paris(one.since), "due": str(one.due)}
            for one in all_assignments(folder)
        ],
        "challenges": [
            {"id": one.id, "time": _in_paris(one.time), "seed": one.seed}
            | {"rules_id": one.rules.id, "pupils": one.pupils, "waiting": one.waiting}
            for one in challenges_of(folder, ids)
        ],
        "groups": list(map(asdict, all_groups(folder))),
        "batches": [
            {"id": one.id, "time": one.time.isoformat(), "sheets": one.sheets}
            for one in all_batches(folder)
        ],
        "grades": {
            one: {term: asdict(decision) for term, decision in terms.items()}
            for one, terms in all_decisions(folder).items()
        },
        "marks": {one: {MARKED_SHEET: marks_to_table(own)} for one, own in marks.items() if own},
        # Format 1 had no time zone and no holidays, so an upgrade must leave them empty.
        "settings": {
            name: value
            for name, value in asdict(read_settings(folder)).items()
            if value or name not in ("zone", "holiday_place", "holidays")
        },
        "house_rules": {one: rules_to_table(rules) for one, rules in house_rules(folder).items()},
        "retired_rules": [path.name for path in folder.root.glob("rules/*.retired")],
        "matches": [
            {"pupil": one.pupil, "sender": one.sender, "name": one.name}
            | {"answer_ids": sorted(key for key in one.ids if key[0] == "a")}
            | {"game_ids": sorted(key[:20] for key in one.ids if key[0] != "a")}
            for one in matches_of(folder)
        ],
        "links": kept_links(folder),
        "open_to_tablets": was_left_open(folder),
    }
    return plain(values)


def _in_paris(time):
    return time.astimezone(timezone(timedelta(hours=1))).isoformat()


def _open_game(journal):
    state, players = journal.state, journal.setup.players
    rolls = state.game.rolls if hasattr(state, "game") else ()
    return {
        "mode": journal.setup.mode,
        "id": journal.id,
        "moves": journal.moves,
        "dice": rolls[-1].dice if rolls else [],
        "question": state.asking.question.text if state.asking else None,
        "answer": state.asking.question.answer if state.asking else None,
        "players": [p.pupil or (f"robot:{p.robot}" if p.robot else "guest") for p in players],
        "real_dice": journal.setup.real_dice,
        "rows_in_doubt": len(journal.in_doubt),
    }
