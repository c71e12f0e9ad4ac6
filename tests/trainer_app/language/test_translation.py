import re
from pathlib import Path
from string import Formatter

import pytest

from exercises.journey.stages import Goal
from exercises.play.fluency import CheckTime
from exercises.play.players import Strength
from exercises.questions.calculations import Operation
from exercises.questions.levels import Switch
from exercises.questions.skills import Skill
from exercises.rewards.album import PAGES
from exercises.rewards.colours import COLOURS
from exercises.rewards.doors import Door
from exercises.topics.catalogue import TOPICS
from exercises.topics.stories import STORIES
from exercises.topics.syllabus import SYLLABUS
from exercises.topics.topic import Nature
from exercises.tutor.diagnosis import MISTAKES, UNEXPLAINED
from exercises.tutor.facts import FACT_SKILLS
from exercises.tutor.mastery import MasteryState
from exercises.worksheets.kinds import has_items
from exercises.worksheets.recipe import KINDS
from exercises.yams.rule_texts import NAMED_BOXES
from exercises.yams.rules import Count, Figure
from tests.exercises.tutor.story_claims import STORY_PROMPTS
from trainer_app.content import catalogue, code_pictures, journey, levels, pictures, shipped_rules
from trainer_app.language.speech import SIGNS, number_in_words
from trainer_app.language.translation import languages, words_in
from trainer_app.printing.home_pages import HOME_STEPS, NOTICE_PARTS
from trainer_app.printing.worksheets import SHARINGS
from trainer_app.records.homework.plans import shipped_plans
from trainer_app.records.homework.weeks import State
from trainer_app.records.school.assignments import CHECKS
from trainer_app.records.school.comfort import Comfort
from trainer_app.records.school.grades import CHOICES, GRADES
from trainer_app.records.school.methods import DEPARTURES
from trainer_app.records.school.school_year import PERIODS
from trainer_app.records.school.set_up import SetUp
from trainer_app.reports.challenge_results import Standing
from trainer_app.rosters.columns import Names
from trainer_app.rosters.enrolment import Change
from trainer_app.rosters.lines import Why
from trainer_app.teacher.first_start.steps import STEPS
from trainer_app.teacher.pages.settings import TABS as SETTINGS_TABS
from trainer_app.teacher.pages.today.class_week import STANDINGS
from trainer_app.teacher.pages.work.marking import LABELS as MARKING_LABELS
from trainer_app.teacher.routes.downloads import FILE_NAMES
from trainer_app.teacher.shell.menu import MENU

ROOT = Path(__file__).parents[3]
SOURCE = "\n".join(
    path.read_text("utf-8")
    for package in ("exercises", "trainer_app", "scripts/bundling")
    for path in (ROOT / package).rglob("*")
    if path.suffix in (".py", ".js")
)
FRENCH = words_in("fr").templates
GROUPS = {key.partition(".")[0] for key in FRENCH}
RIVALS = {stage.rival.id for stage in journey().stages.values() if stage.rival}

# Keys that the source builds from a prefix and a value, with every value that it can take.
FAMILIES = {
    "approach": set(Operation) - {Operation.QUOTIENT, Operation.REMAINDER},
    "ask": set(Operation) - {Operation.RULE},
    "board.facts": FACT_SKILLS,
    "board.place": range(3),
    "grid.role": ("carry", "working", "answer"),
    "board.state": MasteryState,
    "change": Change,
    "left_out": Why,
    "check_name": CHECKS,
    "task_check": CHECKS,
    "check_time": CheckTime,
    "colour": COLOURS,
    "door": [door.name.lower() for door in Door],
    "album.page": PAGES,
    "thing": catalogue().things,
    "sticker": catalogue().stickers,
    "goal": [colour.measure for colour in COLOURS.values()],
    "comfort": Comfort,
    "cli_week": State,
    "mistake": [UNEXPLAINED, *(mistake.name for mistake in MISTAKES)],
    "nudge": [mistake.name for mistake in MISTAKES],
    "practice": [topic for topic in TOPICS if topic in set(Skill)],
    "sign": SIGNS.values(),
    "skill_in_text": set(Skill) - {Skill.RULES},
    "activity": Skill,
    "file": FILE_NAMES,
    "first_step": STEPS,
    "grade": CHOICES,
    "home_idea": Skill,
    "grade_rule": GRADES,
    "marking.label": MARKING_LABELS,
    "menu": MENU,
    "names": set(Names) - {Names.UNKNOWN},
    "period": PERIODS,
    "settings_tab": SETTINGS_TABS,
    "skill": Skill,
    "state": MasteryState,
    "switch": [switch for switch in Switch if switch not in DEPARTURES],
    "shelf": {*Nature, "written"} - {Nature.GAME},
    "syllabus": [topic.id for topic in SYLLABUS],
    "story": [key.removeprefix("story.") for key in STORY_PROMPTS],
    "story_answer": [story.id for story in STORIES],
    "instruction": [kind for kind in KINDS if has_items(kind)],
    "kind": KINDS,
    "standing": Standing,
    "week_standing": STANDINGS,
    "shipped_plan": shipped_plans(),
    "sharing": SHARINGS,
    "board.symbol": code_pictures(),
    "step_title": HOME_STEPS,
    "step_text": HOME_STEPS,
    "privacy_text": NOTICE_PARTS,
    "privacy_title": NOTICE_PARTS,
    "privacy_where": SetUp,
    "set_up": SetUp,
    "board.animal": pictures(),
    "board.cheer": ["yams", "bonus", "caught"],
    "board.strength": Strength,
    "counted": Count,
    "board.praise": range(3),
    "box": NAMED_BOXES,
    "face": range(1, 11),
    "gives": Count,
    "level": levels(),
    "needs": set(Figure) - {Figure.FACE},
    "place": range(6),
    "rival": [Figure.HIGH, Figure.LOW],
    "rules": shipped_rules(),
    "land": journey().lands,
    "stage": journey().stages,
    "stage_goal": Goal,
    "goal_reached": set(Goal) - {Goal.CHECK, Goal.BEAT},
    "goal_missed": set(Goal) - {Goal.CHECK, Goal.BEAT, Goal.FILL},
    **{f"rival_{line}": RIVALS for line in ("name", "hello", "caught", "wins", "loses")},
}


def used_keys():
    spelled = re.findall(r"""["']([a-z_]+\.[a-z_0-9.]+)["']""", SOURCE)
    keys = {key for key in spelled if key.partition(".")[0] in GROUPS}
    keys = {
        key
        for key in keys
        if not re.search(r"\.(js|css|json|toml|csv|typ|pdf|svg|xlsx|zip|lock|yams)$", key)
    }
    built = set(re.findall(r"""(?:f"|f'|`)([a-z_.]+)\.\$?\{""", SOURCE))
    assert built == set(FAMILIES)
    return keys | {f"{prefix}.{value}" for prefix, values in FAMILIES.items() for value in values}


def placeholders(template):
    forms = template.values() if isinstance(template, dict) else [template]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name} - {"count"}


def test_the_three_languages_ship_with_french_first():
    assert languages()[0] == "fr"
    assert {"de", "en"} <= set(languages())


@pytest.mark.parametrize("language", languages())
def test_a_language_has_a_code_that_a_worksheet_can_carry_and_numbers_for_a_voice(language):
    assert re.fullmatch("[a-z]{2,3}", language)
    assert number_in_words(21, language) != "21"


@pytest.mark.parametrize("language", languages())
def test_no_message_is_missing_or_unused(language):
    defined, used = set(words_in(language).templates), used_keys()
    assert (used - defined, defined - used) == (set(), set())


@pytest.mark.parametrize("language", languages())
def test_a_translation_takes_the_same_values(language):
    for key, template in words_in(language).templates.items():
        assert placeholders(template) == placeholders(FRENCH[key]), key


def test_zero_is_singular_in_french_alone():
    found = [words_in(language)("board.stars", count=0) for language in ("fr", "de", "en")]
    assert found == ["0 étoile", "0 Sterne", "0 stars"]
