"""Simulated pupils, whose answers come from playing the real engine."""

from calendar import FRIDAY
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from exercises.messages import YamsError
from exercises.play import activities
from exercises.play.activities import Mode, Setup
from exercises.play.moves import Answer, Move
from exercises.play.quiz_game import QuizGame
from exercises.play.simulated import WEAK_RECALL, SimulatedPupil, next_move
from exercises.questions.levels import FIRST_EDITION
from exercises.questions.skills import Skill
from exercises.randomness import Stream
from exercises.topics.catalogue import MIXED, TOPICS, topics_at
from exercises.tutor.drills import plan_round
from exercises.tutor.facts import facts_in
from exercises.tutor.learner import Learner
from trainer_app.content import journey, levels, pictures
from trainer_app.language.translation import Words
from trainer_app.long_jobs import long_job
from trainer_app.records.answers.history import add_answers
from trainer_app.records.answers.progress import evidence_of
from trainer_app.records.answers.rows import Row, row_of
from trainer_app.records.games.finished_games import Record, add_records, record_of
from trainer_app.records.homework.plans import start_plan, usual_plan
from trainer_app.records.homework.routines import forget_class
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import Pupil, all_pupils, editing_pupils, enrol
from trainer_app.records.school.rule_sets import rules_of
from trainer_app.records.school.settings import Settings, change_settings, read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import timed_id
from trainer_app.records.storage.times import WEEK
from trainer_app.records.upkeep.erasing import erase_pupils

MOST_PUPILS = 1000
MOST_ANSWERS = 2_000_000
_ANSWERS_A_DAY = 30
_LONGEST_HISTORY_DAYS = 250
# By pupil, in turn. None for those with a planted need, which short games seldom bring out.
_STAGES = (0, 1, 0, 0, 2, 2)
_SHAKY = {3: {Skill.COMPLEMENTS: 0.45}, 4: {Skill.REMAINDERS: 0.4}}


@long_job
def fill_with_demo(folder: Folder, words: Words, pupils: int = 24, answers: int = 400) -> None:
    """A class with planted needs: a weak table, a habit, a shaky skill, and some who stay away."""
    if not (1 <= pupils <= MOST_PUPILS and 0 <= pupils * answers <= MOST_ANSWERS):
        raise YamsError("error.demo_size", pupils=MOST_PUPILS, answers=MOST_ANSWERS)
    with folder.writing():
        if all_pupils(folder):
            raise YamsError("error.demo_not_empty")
        change_settings(folder, simulated=True)
        with editing_pupils(folder) as stored:
            added = enrol(stored, (_invent_pupil(number, words) for number in range(pupils)))
        for number, pupil in enumerate(added):
            days_away = 9 if number % 11 == 10 else 0
            # Dice seldom ask 4 × 4 and never 4 × 7, so a weak table shows only in practice.
            topics = [MIXED, "table_4"] if _has_weak_table(number) else _practice_of(pupil)
            mind, stages = _invent_mind(number), _STAGES[number % len(_STAGES)]
            invent_history(folder, pupil, mind, answers, days_away, topics, stages)
        if answers:
            _invent_homework(folder, added, words)


def clear_demo(folder: Folder) -> None:
    """A folder that is not simulated is left alone."""
    with folder.writing():
        if read_settings(folder).simulated:
            for class_name in {pupil.class_name for pupil in all_pupils(folder)}:
                forget_class(folder, class_name)
            erase_pupils(folder, {pupil.id for pupil in all_pupils(folder)}, may_return=True)
            change_settings(folder, simulated=False)


def _invent_pupil(number: int, words: Words) -> Pupil:
    series, place = divmod(number, len(pictures()))
    animal = pictures()[place]
    name = f"{words(f'board.animal.{animal}')} {series + 1} ({words('demo.mark')})"
    level = "cm" if number % 24 == 23 else "ce2" if number % 8 in (4, 7) else "ce1"
    return Pupil("", name, words("demo.class"), level, words.language, animal)


def _invent_homework(folder: Folder, pupils: Sequence[Pupil], words: Words) -> None:
    """The year's plan, and extra work for the class that was due last Friday."""
    today = times.now().date()
    start_plan(folder, pupils[0].class_name, usual_plan(Settings(language=words.language)))
    friday = today + timedelta((FRIDAY - today.weekday()) % 7)
    assign(folder, [pupil.id for pupil in pupils], [Task(1)], friday - WEEK, friday - 2 * WEEK)


def _practice_of(pupil: Pupil) -> list[str]:
    """Mixed rounds, and the divisions and written methods that the pupil's level adds."""
    offered = topics_at(levels()[pupil.level], pupil.switches)
    added = [one.id for one in offered if one.skills and one.edition > FIRST_EDITION]
    return [MIXED, *added, MIXED, MIXED]


def _has_weak_table(number: int) -> bool:
    return number % 6 == 0


def _invent_mind(number: int) -> SimulatedPupil:
    stream, kind = Stream("demo", number), number % 6
    facts = facts_in(Skill.MULTIPLICATION_FACTS, [4])[2:9] if _has_weak_table(number) else []
    facts += stream.shuffled(facts_in(Skill.MULTIPLICATION_FACTS, [3, 5]))[:1]
    return SimulatedPupil(
        stream,
        recall=dict.fromkeys(facts, WEAK_RECALL),
        shaky=_SHAKY.get(kind, {}),
        habit="forgot_carry" if kind == 2 else "die_left_out" if number == 7 else "",
        slip=0.02 + 0.09 * stream.fraction(),
        learning=0.03,
    )


def invent_history(
    folder: Folder,
    pupil: Pupil,
    child: SimulatedPupil,
    answers: int,
    days_away: int = 0,
    topics: Sequence[str] = (MIXED,),
    stages: int = 0,
) -> None:
    """Store about `answers` answers, from games and practice that end `days_away` days ago.

    They begin with the journey's first `stages`, which must have no rival.
    """
    days = min(max(2 * answers // _ANSWERS_A_DAY, 2), _LONGEST_HISTORY_DAYS)
    first_day = times.now().replace(hour=8, minute=0, second=0) - timedelta(days + days_away)
    learner, rules, stream = Learner(), rules_of(folder, pupil), child.stream
    rows: list[Row] = []
    records: list[Record] = []
    while len(rows) < answers:
        day = min(days - 1, (len(rows) + stream.between(0, _ANSWERS_A_DAY)) * days // answers)
        start = first_day + timedelta(days=day, minutes=stream.between(0, 180))
        start = max(start, rows[-1].time + timedelta(minutes=1)) if rows else start
        has_room = answers - len(rows) > 15
        if len(records) < stages and has_room:
            stage = list(journey().stages.values())[len(records)]
            setup = journey().setup(stage, pupil.player, str(stream.fraction()))
        elif len(records) % 2 == 0 and has_room:
            setup = Setup(Mode.GAME, rules, (pupil.player,), str(stream.fraction()), rules.target)
        else:
            level, today = levels()[pupil.level], start.toordinal()
            topic = topics[len(records) // 2 % len(topics)]
            drills = plan_round(learner, level, pupil.switches, TOPICS[topic], today, stream)
            setup = Setup(Mode.PRACTICE, rules, (pupil.player,), topic=topic, drills=tuple(drills))
        played = list(_played(setup, child, start, records))
        rows += played
        for answer in evidence_of(played):
            learner.observe(answer)
        child.sleep()
    with folder.writing():
        add_answers(folder, pupil.id, rows)
        add_records(folder, pupil.id, records)


def _played(
    setup: Setup, child: SimulatedPupil, time: datetime, records: list[Record]
) -> Iterator[Row]:
    game_id, state = timed_id("g", int(time.timestamp() * 1000)), activities.begin(setup)
    while not state.is_over:
        move: Move
        ms = 0
        if state.asking:
            typed, ms = child.answer(state.asking)
            move = Answer(typed)
        else:
            assert isinstance(state, QuizGame)
            move = next_move(state, setup.seed)
        state, attempt = activities.play(state, move)
        time += timedelta(seconds=ms // 1000 + 2)
        if attempt:
            row_id = timed_id("a", int(time.timestamp() * 1000))
            yield row_of(attempt, setup.players[0], setup, game_id, time, ms, row_id)
    records.append(record_of(game_id, time, setup, state, 0))
