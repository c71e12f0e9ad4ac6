import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from exercises.topics.catalogue import TOPICS
from exercises.worksheets.kinds import items_of
from exercises.worksheets.recipe import SHEET_TOPICS, Recipe, recipe_from_code
from trainer_app.content import levels, notation_of, shipped_rules
from trainer_app.printing.worksheets import Worksheet

AS_PYTHON = str.maketrans({"−": "-", "×": "*", "÷": "/", "=": "=="})
PINNED = json.loads(Path(__file__).with_name("topic-sheet-codes.json").read_text("utf-8"))


def test_every_topic_has_a_sheet_of_true_equations_that_its_code_gives_back():
    rules = shipped_rules()["yams"]
    for kind, topics in SHEET_TOPICS.items():
        for topic in topics:
            for level in levels().values():
                recipe = Recipe(kind, level, rules, "fr", 7, topic=topic)
                assert recipe_from_code(recipe.code, [level], [rules]) == recipe
                for item in Worksheet(recipe).summary()["items"]:
                    assert re.fullmatch(r"[0-9 +−×÷=]*\?[0-9 +−×÷=]*", item["question"])
                    solved = item["question"].replace("?", str(item["answer"]))
                    assert eval(solved.translate(AS_PYTHON))
                if kind == "drill":
                    assert all(TOPICS[topic].fits(i.question.calculation) for i in items_of(recipe))


@pytest.mark.parametrize(
    "options",
    [
        "drill --topic add_9",
        "drill --topic two_step_problems --large-print --lang de",
        "drill --topic column_addition --level cm --lang fr",
        "drill --topic short_division --level cm --lang de",
        "drill --topic mixed --level cm --lang fr --large-print --paper letter",
        "fluency --topic addition --large-print --paper letter",
        "fluency --topic procedures --level cp",
    ],
)
def test_a_sheet_is_one_page_and_its_key_has_every_answer(yams, tmp_path, options):
    where = "--data", tmp_path / "data", "-o", tmp_path / "a.pdf"
    [sheet] = yams.json("worksheet", "--kind", *options.split(), "--answers", *where)["sheets"]
    page, key = (page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages)
    assert sheet["code"] in page
    notation = notation_of("de" if "--lang de" in options else "fr")
    for item in sheet["items"]:
        solved = item["question"].replace("?", str(item["answer"]))
        # A problem's key has its steps, then a sentence.
        wanted = f"= {item['answer']}." if "problems" in options else notation.write(solved)
        assert "".join(wanted.split()) in "".join(key.split())
    assert yams.json("worksheet", "--code", sheet["code"], *where)["sheets"] == [sheet]


def test_a_missing_or_useless_topic_is_refused(yams, tmp_path):
    command = "worksheet", "--data", tmp_path / "data", "-o", tmp_path / "a.pdf", "--kind"
    assert "add_9" in yams.error(*command, "drill")
    assert "addition, multiplication" in yams.error(*command, "fluency", "--topic", "add_9")
    assert "Only drill" in yams.error(*command, "hands", "--topic", "add_9")


def test_a_topic_sheets_code_gives_the_same_items_in_every_release():
    """If this fails, printed sheets would be marked against other items: keep the old draws."""
    for code, items in PINNED.items():
        recipe = recipe_from_code(code, levels().values(), shipped_rules().values())
        assert " ".join(i.question.calculation.expression for i in items_of(recipe)) == items, code
