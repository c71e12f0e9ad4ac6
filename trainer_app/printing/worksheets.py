"""An order for worksheets, the sheets that it gives, and their document."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from exercises.messages import YamsError, quoted
from exercises.play.fluency import CHECKS, can_be_set
from exercises.questions.levels import CE2, CM, FIRST_EDITION, Switch
from exercises.questions.question import Form, Kind
from exercises.questions.skills import Skill
from exercises.randomness import Stream
from exercises.topics.catalogue import MIXED, TOPICS
from exercises.tutor.learner import Learner
from exercises.tutor.needs import needs
from exercises.worksheets.aims import Aim, aims_for_need, kind_for, personal_aims
from exercises.worksheets.items import Exercise, Item, MissingDie, ToCheck, questions_of
from exercises.worksheets.kinds import has_items, items_of
from exercises.worksheets.recipe import (
    DRILL,
    FLUENCY,
    KINDS,
    PAPERS,
    SEEDS,
    SHEET_TOPICS,
    USUAL_PLAYERS,
    Recipe,
    as_taught,
)
from exercises.yams.game import MAX_PLAYERS
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Rules
from trainer_app.computed_once import computed_once
from trainer_app.content import DEFAULT_LEVEL, find_level, rules_name, shipped_rules
from trainer_app.language.translation import DEFAULT_LANGUAGE, Words, words_in
from trainer_app.long_jobs import steps
from trainer_app.printing.compiling import Document, Page, check_length
from trainer_app.printing.exercise_pages import card, key_entry
from trainer_app.printing.game_pages import rules_page, score_sheet_page
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.school.batches import remember_batch
from trainer_app.records.school.methods import Methods
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.rule_sets import rules_of
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError

BY_NEED = "by-need"
SHARINGS = ("same", "different", "personal")
_KEYS_AT_ONCE = 48


@dataclass(frozen=True)
class Order:
    """With no level, rules or language, each pupil's own are used."""

    seed: int
    kind: str = KINDS[0]
    level: str | None = None
    rules: Rules | None = None
    language: str | None = None
    paper: str = PAPERS[0]
    large_print: bool = False
    with_key: bool = False
    players: int = USUAL_PLAYERS
    sharing: str = "personal"
    aims: tuple[Aim, ...] = ()
    topic: str = ""
    # What a group shares, for its sheets by need.
    need: str = ""
    # The written methods of sheets with no name. A pupil has their class's.
    methods: Methods = frozenset()

    def __post_init__(self) -> None:
        for value, known in (
            (self.kind, (*KINDS, BY_NEED)),
            (self.need or MIXED, (*TOPICS, Skill.RULES)),
            (self.paper, PAPERS),
            (self.sharing, SHARINGS),
        ):
            if value not in known:
                raise YamsError("error.unknown_choice", value=quoted(value), known=", ".join(known))
        if self.kind in SHEET_TOPICS and self.topic not in SHEET_TOPICS[self.kind]:
            names = (name.removeprefix(f"{FLUENCY}_") for name in SHEET_TOPICS[self.kind])
            raise YamsError("error.sheet_topic", known=", ".join(names))
        if self.topic and self.kind not in SHEET_TOPICS:
            raise YamsError("error.topic_unused")
        if not 1 <= self.players <= MAX_PLAYERS:
            raise YamsError("error.player_count", limit=MAX_PLAYERS)


@dataclass(frozen=True)
class Worksheet:
    recipe: Recipe
    pupil: Pupil | None = None

    @computed_once
    def items(self) -> list[Item]:
        items = items_of(self.recipe)
        if has_items(self.recipe.kind) and not items:
            raise YamsError("error.no_items")
        return items

    def summary(self) -> dict[str, object]:
        """What `yams worksheet --json` prints."""
        items = [
            {
                "dice": question.dice,
                "box": question.box and question.box.id,
                "answer": question.answer,
                "question": question.calculation.equation()
                if isinstance(item, Exercise)
                else question.text,
                **({"hidden": item.hidden} if isinstance(item, MissingDie) else {}),
                **({"written": item.written} if isinstance(item, ToCheck) else {}),
            }
            for item in self.items
            for question in questions_of(item)
        ]
        return {
            "code": self.recipe.code,
            "pupil": self.pupil and self.pupil.id,
            "name": self.pupil and self.pupil.name,
            "items": items,
        }


def unnamed_sheets(order: Order, count: int) -> list[Worksheet]:
    check_length(count)
    level = find_level(order.level or DEFAULT_LEVEL)
    anyone = Pupil("", "", level=level.id, language=DEFAULT_LANGUAGE).with_methods(order.methods)
    return [
        Worksheet(_recipe(order, anyone, shipped_rules()[level.rules], number))
        for number in range(count)
    ]


def without_a_sheet(pupils: Sequence[Pupil], order: Order) -> list[Pupil]:
    """Those with no × sign, for a timed check of the tables."""
    return [pupil for pupil in pupils if not can_be_set(order.topic, pupil.switches)]


def sheets_for(folder: Folder, pupils: Sequence[Pupil], order: Order) -> list[Worksheet]:
    """One for each pupil, with their name on it."""
    if not pupils:
        raise YamsError("error.no_pupils")
    skipped = without_a_sheet(pupils, order)
    pupils = [pupil for pupil in pupils if pupil not in skipped]
    if not pupils:
        raise YamsError("error.no_times_sign")
    check_length(len(pupils))
    if order.sharing == "same":
        usual = max(pupils, key=lambda one: sum(other.level == one.level for other in pupils))
        recipe = _recipe(order, usual, rules_of(folder, usual), 0)
        return [Worksheet(recipe, pupil) for pupil in pupils]
    sheets, taken = [], set[int]()
    for pupil in steps("job.reading", pupils):
        # From the pupil, not their place in the order: sheets printed one by one differ too.
        number = Stream("pupil", pupil.id).between(0, SEEDS - 1)
        while number in taken:
            number = (number + 1) % SEEDS
        taken.add(number)
        own = (
            _personal(order, learner_of(folder, pupil.id)) if order.sharing == "personal" else order
        )
        sheets.append(Worksheet(_recipe(own, pupil, rules_of(folder, pupil), number), pupil))
    return sheets


def _personal(order: Order, learner: Learner) -> Order:
    """A sheet by need is all on the order's need, or else on the child's first."""
    need = order.need
    if order.kind == BY_NEED and not need:
        need = next((one.topic for one in needs(learner)), "")
    if not need:
        return replace(order, aims=personal_aims(learner))
    if aims := aims_for_need(learner, need):
        return replace(order, aims=aims)
    return replace(order, kind=DRILL, topic=need)


def remember_printed(folder: Folder, sheets: Sequence[Worksheet]) -> None:
    """A folder that cannot be written stops no printing: a sheet can be marked by its code."""
    named = [(sheet.pupil.id, sheet.recipe.code) for sheet in sheets if sheet.pupil and sheet.items]
    if named:
        with suppress(StorageError):
            remember_batch(folder, named)


def title_of(recipe: Recipe, words: Words) -> str:
    if recipe.topic in ("", MIXED):
        return words(f"kind.{recipe.kind}")
    return words.of((CHECKS if recipe.kind == FLUENCY else TOPICS)[recipe.topic].name)


def cards_across(recipe: Recipe) -> int:
    """On paper, and on the screen where it is marked."""
    return 1 if recipe.kind == "totals" or (recipe.large_print and recipe.kind != FLUENCY) else 2


def document_of(
    sheets: Sequence[Worksheet], with_key: bool, folder: Folder | None = None
) -> Document:
    first = sheets[0].recipe
    words = words_in(first.language)
    mark = words("board.simulated") if folder and read_settings(folder).simulated else ""
    pages = [{**_page(sheet), "mark": mark if sheet.pupil else ""} for sheet in sheets]
    keys = list({sheet.recipe.code: sheet for sheet in sheets if sheet.items}.values())
    if with_key and keys:
        is_shared = len(keys) < sum(bool(sheet.items) for sheet in sheets)
        blocks = [_key(sheet, is_shared) for sheet in keys]
        pages += [
            {"page": "key", "title": words("key.title"), "keys": blocks[at : at + _KEYS_AT_ONCE]}
            for at in range(0, len(blocks), _KEYS_AT_ONCE)
        ]
    return Document(words(f"kind.{first.kind}"), first.language, first.paper, pages)


def names_on(sheets: Sequence[Worksheet]) -> list[str]:
    """What people typed, which may hold any letter."""
    names = [sheet.pupil.name for sheet in sheets if sheet.pupil]
    for sheet in sheets:
        words, rules = words_in(sheet.recipe.language), sheet.recipe.rules
        names += map(words.of, [rules_name(rules), *map(box_name, rules.boxes)])
    return names


def _recipe(order: Order, pupil: Pupil, rules: Rules, number: int) -> Recipe:
    if order.need and order.kind == BY_NEED and not order.aims:
        order = _personal(order, Learner())
    kind = kind_for(order.aims) if order.kind == BY_NEED else order.kind
    if order.level and order.level != pupil.level:
        moved = replace(pupil, level=find_level(order.level).id, changed_switches={})
        pupil = moved.with_methods(pupil.methods)
        rules = rules if pupil.rules else shipped_rules()[pupil.rules_id]
    topic = order.topic
    # Five dice make little work for the fourth year.
    if order.kind == BY_NEED and not order.aims and find_level(pupil.level).number >= CM:
        kind, topic = DRILL, MIXED
    # No two sheets of an order have the same number, so none have the same seed.
    seed = (Stream("order", order.seed).between(0, SEEDS - 1) + number) % SEEDS
    return Recipe(
        kind=kind,
        level=as_taught(find_level(pupil.level), kind, pupil.switches),
        rules=order.rules or rules,
        language=order.language or pupil.language,
        seed=seed,
        paper=order.paper,
        large_print=order.large_print,
        times_sign=Switch.TIMES_SIGN in pupil.switches,
        aims=order.aims if has_items(kind) and not order.topic else (),
        topic=topic,
        players=order.players,
    )


def _page(sheet: Worksheet) -> Page:
    recipe = sheet.recipe
    words = words_in(recipe.language)
    common = {
        "title": title_of(recipe, words),
        "footer": words("paper.footer", rules=rules_name(recipe.rules)),
        "code": recipe.code,
        "large": recipe.large_print,
    }
    if recipe.kind == "rules":
        return {**common, **rules_page(recipe.rules, words)}
    if recipe.kind == "score-sheet":
        return {**common, **score_sheet_page(recipe.rules, recipe.players, words)}
    mistakes = sum(isinstance(item, ToCheck) and bool(item.mistake) for item in sheet.items)
    count = CHECKS[recipe.topic].seconds // 60 if recipe.kind == FLUENCY else mistakes
    return {
        **common,
        "page": "exercises",
        "across": cards_across(recipe),
        "name": sheet.pupil.name if sheet.pupil else "",
        "instruction": _instruction(sheet, words, count),
        "cards": [card(item, words, _prints_sentences(recipe)) for item in sheet.items],
        "words": _labels(words),
    }


def _prints_sentences(recipe: Recipe) -> bool:
    return recipe.level.number < CE2 and recipe.level.edition > FIRST_EDITION


def _instruction(sheet: Worksheet, words: Words, count: int) -> str:
    recipe, first, last = sheet.recipe, sheet.items[0].question, sheet.items[-1].question
    if first.kind is Kind.PROBLEM:
        return words("to_do.finish_sentence" if _prints_sentences(recipe) else "to_do.problems")
    if recipe.kind != DRILL or last.form is not Form.COLUMNS:
        return words(f"instruction.{recipe.kind}", count=count)
    if first.form is not Form.COLUMNS:
        return words("to_do.mixed")
    return words("to_do.divide" if recipe.topic == Skill.SHORT_DIVISION else "to_do.columns")


def _labels(words: Words) -> dict[str, str]:
    keys = (
        "paper.name",
        "paper.date",
        "paper.example",
        "paper.right",
        "paper.wrong",
        "paper.so_far",
        "paper.answer",
        "board.total",
        "board.bonus",
    )
    return {key.partition(".")[2]: words(key) for key in keys} | {"times": words.notation.times}


def _key(sheet: Worksheet, is_shared: bool) -> Page:
    words = words_in(sheet.recipe.language)
    title = sheet.pupil.name if sheet.pupil and not is_shared else title_of(sheet.recipe, words)
    return {
        "title": title,
        "code": sheet.recipe.code,
        "entries": [key_entry(item, words) for item in sheet.items],
        "words": _labels(words),
    }
