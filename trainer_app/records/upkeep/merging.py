"""Joining two pupils who are the same child."""

from typing import NamedTuple

from exercises.messages import YamsError
from exercises.rewards.choices import Choice, belongings_of
from exercises.rewards.standing import Standing
from trainer_app.records.answers.history import note_answers_changed, read_answers
from trainer_app.records.answers.progress import Progress, learner_of
from trainer_app.records.games.choices import add_choice, choice_of, choice_tables, gift_id, jar_of
from trainer_app.records.games.finished_games import note_games_changed, read_games
from trainer_app.records.games.successions import reseat_games
from trainer_app.records.games.work import WORK_TABLES, forgive, held_ids
from trainer_app.records.school.grades import all_decisions, join_decisions
from trainer_app.records.school.old_pages import outdate_page
from trainer_app.records.school.pupils import get_pupil, merged, store_pupils
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest

_PASSED_ON = (
    *("assigned", "challenged", "members", "printed"),
    *("taken", "matches", "corrections", "other_ids", "merged_cards"),
    *("own_goals", "receipts", "school_routines", "further_goes"),
)


class Gain(NamedTuple):
    """What the kept pupil lacks of the other's work, and their jar after the merge."""

    answers: int
    games: int
    jar: int


def merge_pupils(folder: Folder, kept_id: str, absorbed_id: str) -> None:
    """The kept pupil gets the other's answers, games, things and work."""
    gift = _gift(folder, kept_id, absorbed_id)
    with folder.writing():
        absorb(folder, kept_id, absorbed_id)
        outdate_page(folder, kept_id)
        if gift.gift:
            add_choice(folder, kept_id, gift, gift_id(kept_id, absorbed_id))


def absorb(folder: Folder, kept_id: str, absorbed_id: str) -> None:
    """This repeats a merge in a backup's records, so it gives no stars a second time."""
    both = kept_id, absorbed_id
    with folder.writing():
        kept, absorbed = (get_pupil(folder, one) for one in both)
        reseat_games(folder, {absorbed_id: kept_id})
        join_decisions(folder, kept_id, all_decisions(folder).get(absorbed_id, {}))
        folder.run(  # A go that either has begun is used.
            "UPDATE challenged SET is_waiting = 0 WHERE pupil = ? AND challenge IN"
            " (SELECT challenge FROM challenged WHERE pupil = ? AND NOT is_waiting)",
            *both,
        )
        for table in WORK_TABLES:
            change = "SET pupil = ?, sender = iif(sender = '', pupil, sender) WHERE pupil = ?"
            folder.run(f"UPDATE OR IGNORE {table} {change}", *both)
        card = folder.value("SELECT key FROM cards WHERE pupil = ?", absorbed_id)
        folder.add("merged_cards", [(digest(card), kept_id)], "REPLACE")
        for table in _PASSED_ON:
            folder.run(f"UPDATE OR IGNORE {table} SET pupil = ? WHERE pupil = ?", *both)
        folder.run("UPDATE corrections SET heir = ? WHERE heir = ?", *both)
        folder.run("DELETE FROM corrections WHERE heir = pupil")
        folder.run("DELETE FROM pupils WHERE id = ?", absorbed_id)
        folder.run("DELETE FROM histories WHERE pupil = ?", absorbed_id)
        store_pupils(folder, [merged(kept, absorbed)])
        forgive(folder, kept_id)
        note_games_changed(folder, kept_id)
        for pupil_id in both:
            note_answers_changed(folder, pupil_id)


def gain_from_merge(folder: Folder, kept_id: str, absorbed_id: str) -> Gain:
    """Nothing is changed. A game that both played, or a sheet that both had, counts once."""
    gift, both = _gift(folder, kept_id, absorbed_id), (absorbed_id, kept_id)
    rows = {row.id: row for one in both for row in read_answers(folder, one)}
    tables = {table["id"]: table for one in both for table in choice_tables(folder, one)}
    theirs, own = ({game.id for game in read_games(folder, one)} for one in both)
    (progress := Progress()).observe([rows[one] for one in sorted(rows)])
    choices = {gift_id(*both): gift} | {one: choice_of(tables[one]) for one in sorted(tables)}
    belongings = belongings_of(choices.values())
    answers = len(rows.keys() - held_ids(folder, kept_id, "answers"))
    return Gain(answers, len(theirs - own), jar_of(progress.learner, belongings))


def _gift(folder: Folder, kept_id: str, absorbed_id: str) -> Choice:
    """A day on which both played gave its stars twice, and the child keeps them."""
    if get_pupil(folder, kept_id).id == get_pupil(folder, absorbed_id).id:
        raise YamsError("error.same_pupil")
    own, theirs = (learner_of(folder, one).worked for one in (kept_id, absorbed_id))
    if shared := held_ids(folder, kept_id, "answers") & held_ids(folder, absorbed_id, "answers"):
        rows = [row for row in read_answers(folder, absorbed_id) if row.id not in shared]
        (progress := Progress()).observe(rows)
        theirs = progress.learner.worked
    lost = Standing(own).stars + Standing(theirs).stars - Standing(own + theirs).stars
    return Choice(times.now().toordinal(), gift=max(lost, 0))
