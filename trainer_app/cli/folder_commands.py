"""Commands about a whole data folder."""

from exercises.messages import say
from trainer_app.cli.terminal import (
    Commands,
    Options,
    add_command,
    open_folder,
    show,
    warn,
    words_for,
)


def add_to(commands: Commands) -> None:
    add_command(commands, "report", _report, "count each pupil's questions and right answers")
    add_command(commands, "check", _check, "read the whole folder and list any problem")


def _report(options: Options) -> None:
    from trainer_app.reports.counts import question_counts

    counts, problems = question_counts(open_folder(options, must_exist=True))
    pupils = [{str(key): value for key, value in row.items()} for row in counts.to_dict("records")]
    warn(options, problems)
    lines = [say("cli.report", **pupil) for pupil in pupils] or [say("cli.no_pupil")]
    show(options, {"pupils": pupils}, lines)


def _check(options: Options) -> int:
    from trainer_app.records.check import find_problems

    found = find_problems(open_folder(options, must_exist=True))
    problems = [words_for(options).of(problem) for problem in found]
    show(options, {"problems": problems}, problems or [say("cli.no_problem")])
    warn(options, [say("cli.problems", count=len(problems))] if problems else [])
    return 1 if problems else 0
