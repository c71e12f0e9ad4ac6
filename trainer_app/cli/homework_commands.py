"""`yams homework …`."""

from datetime import date
from typing import TYPE_CHECKING

from exercises.messages import Message, YamsError, quoted, say
from trainer_app.cli.terminal import Commands, Options, add_command, open_folder, show, words_for

if TYPE_CHECKING:
    from trainer_app.records.homework.weeks import Week
    from trainer_app.records.school.pupils import Pupil
    from trainer_app.records.storage.folder import Folder

_YEARS = range(2000, 2200)


def add_to(commands: Commands) -> None:
    group = commands.add_parser("homework", help="usage.homework")
    actions = group.add_subparsers(metavar="ACTION", required=True)
    goal = add_command(actions, "goal", _goal, "usage.goal")
    whose = goal.add_mutually_exclusive_group()
    whose.add_argument("--class", dest="class_name", metavar="CLASS", help="usage.goal_class")
    whose.add_argument("--pupil", metavar="ID", help="usage.goal_pupil")
    goal.add_argument("--days", type=int, metavar="N", help="usage.goal_days")
    goal.add_argument("--questions", type=int, metavar="N", help="usage.goal_questions")
    goal.add_argument("--from", dest="since", metavar="DATE", help="usage.goal_from")
    status = add_command(actions, "status", _status, "usage.status")
    status.add_argument("--week", metavar="DATE", help="usage.status_week")
    status.add_argument("--class", dest="class_name", metavar="CLASS")


def _goal(options: Options) -> None:
    """A number that is left out stays as it is. A pupil who is given none has the class's goal."""
    from trainer_app.language import formats
    from trainer_app.records.homework import goals
    from trainer_app.records.school.pupils import get_pupil
    from trainer_app.records.storage.times import monday_of

    folder = open_folder(options, must_exist=True)
    since = monday_of(_day(options.since))
    given = {one: vars(options)[one] for one in goals.Goal._fields}
    given = {name: number for name, number in given.items() if number is not None}
    is_paused = False
    with folder.writing():
        if options.pupil is None:
            name = _one_class(folder, options.class_name)
            goal = goals.class_goal(folder, name, since)._replace(**given)
            if given:
                goals.set_class_goal(folder, name, goal, since)
        else:
            pupil = get_pupil(folder, options.pupil)
            name, goal = pupil.class_name, goals.class_goal(folder, pupil.class_name, since)
            if given:
                is_paused = not goal.days
                goal = (goals.own_goal(folder, pupil.id, since) or goal)._replace(**given)
            goals.set_own_goal(folder, [pupil.id], goal if given else None, since)
    monday = formats.short_day(since, words_for(options))
    line = say("cli_goal.set" if goal.days else "cli_goal.none", monday=monday, **goal._asdict())
    lines = [line, say("cli_goal.class_has_none")] if is_paused else [line]
    show(options, {"class": name, "from": str(since), **goal._asdict()}, lines)


def _status(options: Options) -> None:
    from trainer_app.records.homework.receipts import comes_by_file
    from trainer_app.records.homework.weeks import week_of
    from trainer_app.records.school.pupils import all_pupils
    from trainer_app.records.storage.times import monday_of

    folder = open_folder(options, must_exist=True, looks_at_logs=False)
    monday, pupils = monday_of(_day(options.week)), all_pupils(folder)
    if options.class_name is not None:
        name = _one_class(folder, options.class_name)
        pupils = [pupil for pupil in pupils if pupil.class_name == name]
    with folder.reading():
        by_file = comes_by_file(folder)
        weeks = [(pupil, week_of(folder, pupil, monday, by_file)) for pupil in pupils]
    table = {"week": str(monday), "pupils": [_entry(*one) for one in weeks]}
    show(options, table, [_line(*one) for one in weeks] or [say("cli_goal.no_pupils")])


def _entry(pupil: "Pupil", week: "Week") -> dict[str, object]:
    return {
        "id": pupil.id,
        "name": pupil.name,
        "class": pupil.class_name,
        "days": week.days,
        "done": week.is_done,
        "state": week.state.value,
        "goal": week.goal._asdict(),
        "questions": week.counts,
        "holiday": week.is_holiday,
        "topic": week.topic or None,
    }


def _line(pupil: "Pupil", week: "Week") -> Message:
    if not week.asks_for_work:
        key = "cli_goal.holiday" if week.is_holiday else "cli_goal.free"
        return say(key, name=pupil.name, count=sum(week.counts))
    state = say(f"cli_week.{week.state}")
    return say("cli_goal.line", name=pupil.name, days=week.days, goal=week.goal.days, state=state)


def _one_class(folder: "Folder", typed: str | None) -> str:
    """Return the class that `typed` names, however it is spelled. None names the only class."""
    from trainer_app.records.school.pupils import all_pupils, as_spelled, clean_name

    names = sorted({pupil.class_name for pupil in all_pupils(folder)})
    if typed is None and len(names) == 1:
        return names[0]
    if typed is not None and (name := as_spelled(typed and clean_name(typed), names)) in names:
        return name
    key = "cli_goal.which_class" if names else "cli_goal.no_pupils"
    raise YamsError(key, known=", ".join(f'"{one}"' for one in names))


def _day(text: str | None) -> date:
    from trainer_app.records.storage import times

    try:
        day = times.now().date() if text is None else date.fromisoformat(text)
        if day.year in _YEARS:
            return day
    except ValueError:
        pass
    raise YamsError("cli_goal.not_a_date", text=quoted(text or ""))
