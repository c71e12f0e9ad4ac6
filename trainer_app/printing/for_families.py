"""What goes home on paper: a report for the parents, and a pack for a family with no screen."""

from collections.abc import Sequence
from dataclasses import replace

from exercises.questions.skills import ARITHMETIC
from exercises.tutor.advice import for_a_parent
from exercises.tutor.drills import skills_at
from exercises.tutor.facts import FACT_SKILLS, TABLES, fact
from exercises.tutor.mastery import MasteryState
from exercises.tutor.needs import needs, suggested_activity
from trainer_app.language import formats
from trainer_app.language.translation import words_in
from trainer_app.printing.compiling import Document, Page, check_length
from trainer_app.printing.worksheets import BY_NEED, Order, document_of, sheets_for
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.long_jobs import each_pupil

_PACK = ("rules", "score-sheet", "score-sheet", BY_NEED, "hands", "best-box")


def parents_reports(folder: Folder, pupils: Sequence[Pupil]) -> Document:
    check_length(len(pupils))
    settings = read_settings(folder)
    pages = [_report(source, pupil) for source, pupil in each_pupil(folder, pupils)]
    return Document(
        words_in(settings.language)("file.report"), settings.language, settings.paper, pages
    )


def home_packs(folder: Folder, pupils: Sequence[Pupil], seed: int) -> Document:
    """Each pupil's pages stay together, their key last."""
    check_length(len(pupils) * (len(_PACK) + 1))
    order, pages = Order(seed, paper=read_settings(folder).paper), list[Page]()
    for source, pupil in each_pupil(folder, pupils):
        sheets = [
            sheets_for(source, [pupil], replace(order, kind=kind, seed=seed + len(pages) + number))[
                0
            ]
            for number, kind in enumerate(_PACK)
        ]
        document = document_of(sheets, with_key=True, folder=folder)
        pages += document.pages
    return replace(document, title=words_in(document.language)("file.pack"), pages=pages)


def _report(folder: Folder, pupil: Pupil) -> Page:
    words, learner = words_in(pupil.language), learner_of(folder, pupil.id)
    mastery, own_needs = learner.mastery, needs(learner)
    skills = [
        s for s in ARITHMETIC if s in skills_at(pupil.switches) or mastery.estimate(s).answers
    ]
    return {
        "page": "report",
        "title": words("report.title"),
        "name": pupil.name,
        "footer": formats.full_date(times.now().date(), words),
        "mark": words("board.simulated") if read_settings(folder).simulated else "",
        "sentences": [words.of(sentence) for sentence in for_a_parent(learner)],
        "header": [words("report.skill"), words("report.counts"), words("report.today")],
        "skills": [
            {
                "name": words(f"skill.{skill}"),
                "counts": f"{mastery.estimate(skill).right} / {mastery.estimate(skill).answers}",
                "state": mastery.state(skill),
            }
            for skill in skills
        ],
        "tables": [
            {
                "title": words(f"skill.{skill}"),
                "states": [[mastery.state(fact(skill, a, b)) for b in TABLES] for a in TABLES],
            }
            for skill in FACT_SKILLS
            if skill in skills
        ],
        "states": {state: words(f"state.{state}") for state in MasteryState},
        "left_out": words("report.left_out"),
        "at_home": words("report.at_home"),
        "tip": words.of(suggested_activity(own_needs[0].topic))
        if own_needs
        else words("report.tip"),
    }
