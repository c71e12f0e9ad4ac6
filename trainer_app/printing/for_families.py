"""What goes home on paper: a report for the parents, and a pack for a family with no screen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import IO
from zipfile import ZipFile

from exercises.messages import Maths
from exercises.questions.levels import CM
from exercises.questions.skills import HEADINGS, Skill
from exercises.topics.catalogue import MIXED
from exercises.tutor.drills import skills_at
from exercises.tutor.facts import FACT_SKILLS, TABLES, fact
from exercises.tutor.for_parents import for_a_parent, idea_for_home
from exercises.tutor.mastery import Mastery, MasteryState
from exercises.tutor.needs import needs
from exercises.worksheets.recipe import DRILL
from trainer_app.content import find_level
from trainer_app.file_names import safe_file_name
from trainer_app.language import formats
from trainer_app.language.translation import Words, words_in
from trainer_app.long_jobs import steps
from trainer_app.printing.compiling import Document, Page, check_length
from trainer_app.printing.worksheets import (
    BY_NEED,
    Order,
    Worksheet,
    document_of,
    remember_printed,
    sheets_for,
)
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.school.grades import decision_of, term_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.school_year import Period
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.reports.before_after import Half, Share, halves, has_improved
from trainer_app.reports.exports import ALL_TIME
from trainer_app.reports.fluency import lines_for_parents
from trainer_app.reports.frames import ClassData, load_class
from trainer_app.reports.topic_tables import topic_lines

_PACK = ("rules", "score-sheet", "score-sheet", BY_NEED, "hands", "best-box")
# Five dice make little work for the fourth year, which gets these topics in their place.
_IN_THE_FOURTH_YEAR = {"hands": MIXED, "best-box": "two_step_problems"}


def parents_reports(folder: Folder, pupils: Sequence[Pupil], period: Period = ALL_TIME) -> Document:
    check_length(len(pupils))
    settings = read_settings(folder)
    pages = [_report(folder, pupil, period) for pupil in steps("job.reading", pupils)]
    return Document(
        words_in(settings.language)("file.report"), settings.language, settings.paper, pages
    )


def write_reports_zip(
    file: IO[bytes], folder: Folder, pupils: Sequence[Pupil], period: Period
) -> None:
    """One PDF for each child. Names that Windows would take for the same get a number."""
    whole, taken = parents_reports(folder, pupils, period), Counter[str]()
    with ZipFile(file, "w") as archive:
        for pupil, page in steps("job.laying_out", list(zip(pupils, whole.pages, strict=True))):
            name = safe_file_name(f"{pupil.name}.pdf")
            taken[name.casefold()] += 1
            if (number := taken[name.casefold()]) > 1:
                name = name.replace(".", f" ({number}).")
            title = words_in(pupil.language)("file.report")
            own = replace(whole, title=title, language=pupil.language, pages=[page])
            archive.writestr(name, own.pdf())


def home_packs(folder: Folder, pupils: Sequence[Pupil], seed: int) -> Document:
    """Each pupil's pages stay together, their key last."""
    check_length(len(pupils) * (len(_PACK) + 1))
    order, pages = Order(seed, paper=read_settings(folder).paper), list[Page]()
    printed: list[Worksheet] = []
    for pupil in steps("job.reading", pupils):
        topics = _IN_THE_FOURTH_YEAR if find_level(pupil.level).number >= CM else {}
        sheets: list[Worksheet] = []
        for number, kind in enumerate(_PACK, seed + len(pages)):
            topic = topics.get(kind, "")
            own = replace(order, kind=DRILL if topic else kind, topic=topic, seed=number)
            sheets += sheets_for(folder, [pupil], own)
        document = document_of(sheets, with_key=True, folder=folder)
        pages += document.pages
        printed += sheets
    remember_printed(folder, printed)
    return replace(document, title=words_in(document.language)("file.pack"), pages=pages)


def _report(folder: Folder, pupil: Pupil, period: Period) -> Page:
    words, settings, today = words_in(pupil.language), read_settings(folder), times.now().date()
    learner = learner_of(folder, pupil.id)
    data, mastery = load_class(folder, [pupil], period.first, period.last), learner.mastery
    skills = skills_at(pupil.switches)
    return {
        "page": "report",
        "title": words("report.title"),
        "name": pupil.name,
        "footer": formats.full_date(today, words),
        "mark": words("board.simulated") if settings.simulated else "",
        **_picture(*halves(data.tries), words),
        "fluency_title": words("fluency.for_parents"),
        "fluency": lines_for_parents(folder, pupil.id, period, words),
        "topics_title": words("by_topic.for_parents"),
        "topics": [
            (words.of(line.topic.name), line.counts, line.state)
            for line in topic_lines(data)[pupil.id]
            if line.answers and not line.topic.skills
        ],
        "comment_title": words("report.comment"),
        "comment": decision_of(folder, pupil.id, term_of(period, settings, today).id).comment,
        "today": words("report.today"),
        "sentences": [words.of(sentence) for sentence in for_a_parent(learner)],
        "at_home": words("report.at_home"),
        "tip": [words.of(idea_for_home(learner)), *_example(data, pupil, words)],
        "tables": [
            {
                "title": words(f"skill.{skill}"),
                "states": _grid(mastery, skill),
            }
            for skill in FACT_SKILLS
            if skill in skills or mastery.estimate(skill).answers
        ],
        "states": {state: words(f"state.{state}") for state in MasteryState},
    }


def _grid(mastery: Mastery, skill: Skill) -> list[list[MasteryState]]:
    return [[mastery.state(fact(skill, a, b)) for b in TABLES] for a in TABLES]


def _picture(before: Half, after: Half, words: Words) -> Page:
    def drawn(share: Share) -> Page:
        counts = f"{share.successes} / {share.answers}"
        if share.out_of_ten is None:
            counts = words("report.too_few", counts=counts) if share.answers else ""
        return {"dots": share.out_of_ten, "counts": counts or words("report.not_asked")}

    pairs = {skill: (before.shares[skill], after.shares[skill]) for skill in HEADINGS}
    return {
        "picture": words("report.picture"),
        "halves": [
            (words(name), formats.days_between(*half.days, words) if half.days else "")
            for name, half in (("report.before", before), ("report.after", after))
        ],
        "skills": [
            {
                "name": words(f"skill.{skill}"),
                "before": drawn(early),
                "after": drawn(late),
                "praise": words("report.improved") if has_improved(early, late) else "",
            }
            for skill, (early, late) in pairs.items()
            if early.answers or late.answers
        ],
        "left_out": words("report.left_out"),
    }


def _example(data: ClassData, pupil: Pupil, words: Words) -> list[str]:
    """The latest calculation on which the child's habit showed, if it is their first need."""

    def unbroken(question: str) -> str:
        return words.of(Maths(question.replace("-", "−"))).replace(" ", "\u00a0")

    names = [need.mistake for need in needs(data.learners[pupil.id])[:1] if need.mistake]
    return [
        words("report.example", question=unbroken(one.question), expected=one.expected)
        for one in data.mistakes[pupil.id]
        if one.error in names and one.question[:1].isdigit()
    ][-1:]
