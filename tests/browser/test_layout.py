"""The longest questions and the largest pictures, which random dice would rarely bring."""

from dataclasses import replace

import pytest

from exercises.play.practice import practice_question
from exercises.questions.asking import Asking, HelpStep
from exercises.questions.calculations import add, multiply
from exercises.questions.question import Form, drill_question
from exercises.randomness import Stream
from exercises.topics.syllabus import SYLLABUS
from exercises.topics.wording import topic_question
from exercises.tutor.diagnosis import predicted_answers
from exercises.yams.rule_file import rules_to_toml
from tests.browser.board import LAYOUT_FAULTS, LOW_SIZES, SIZES
from tests.exercises.tutor.test_help import many_questions
from trainer_app.content import levels, shipped_rules
from trainer_app.language.translation import languages, words_in
from trainer_app.pupil.play.question_view import question_view
from trainer_app.records.school.pupils import Pupil

CATCH_THE_APP = """async () => {
  const { App } = await import(document.querySelector("link[href$='/board/core/app.js']").href);
  const address = document.querySelector("link[href$='/board/core/lazy-loading.js']").href;
  await (await import(address)).loadLazyPart(document.getElementById("board").shadowRoot, "grid");
  const { show } = App.prototype;
  App.prototype.show = function (view) { window.app = this; show.call(this, view); };
}"""
# On a low screen the card may scroll, but hides nothing and leaves the keypad in view.
LOW_FAULTS = """(table) => {
  const [card, keypad] = [".card", ".keypad"].map((name) => table.querySelector(name));
  const [a, b] = [card, keypad].map((part) => part.getBoundingClientRect());
  return [
    (b.bottom > innerHeight || b.right > innerWidth) && "the keypad is off the screen",
    a.bottom > b.top && a.right > b.left && "the card is under the keypad",
    card.scrollHeight > card.clientHeight + 4 && getComputedStyle(card).overflowY !== "auto" && "the card overflows",
  ].filter(Boolean);
}"""
FAULTS_OF_EACH = f"""([views, isLow]) => views.flatMap((view) => {{
  app.show({{...app.view, ...view, move: app.view.move + 1}});
  const faults = (isLow ? {LOW_FAULTS} : {LAYOUT_FAULTS})(app.root.querySelector(".table"));
  return faults.length ? [`${{innerWidth}}: ${{faults[0]}} with ${{view.question.help?.text}} at ${{view.question.prompt}}`] : [];
}})"""


def longest_views(questions):
    longest = {}
    for question in questions:
        for language in languages():
            for step in HelpStep:
                for typed in [question.answer + 77, *list(predicted_answers(question))[:2]][
                    : 3 if step is HelpStep.NUDGE else 1
                ]:
                    view = question_view(Asking(question, step, step, typed), words_in(language))
                    shape = (
                        question.kind,
                        question.form,
                        question.calculation.operation,
                        step,
                        language,
                        view["grid"] and len(view["grid"]["heights"]),
                        bool(view["drawing"]),
                    )
                    size = len(str([view["prompt"], view["rule"], view["help"]]))
                    if size > longest.get(shape, (0,))[0]:
                        longest[shape] = (
                            size,
                            {
                                "language": language,
                                "question": view,
                                "dice": question.dice,
                                "mayGoBack": not step,
                            },
                        )
    return [view for _, view in longest.values()]


def faults_with(board, first_steps, questions):
    board["new-game"].wait_for()
    board.page.evaluate(CATCH_THE_APP)
    for step in first_steps:
        board[step].click()
    board["board"].wait_for()
    views, faults = longest_views(questions), []
    for width, height in SIZES + LOW_SIZES:
        board.page.set_viewport_size({"width": width, "height": height})
        faults += board.page.evaluate(FAULTS_OF_EACH, [views, (width, height) in LOW_SIZES])
    return faults


@pytest.mark.sweep
def test_every_kind_of_question_and_help_fits_in_a_game(new_board):
    tallest = [
        drill_question(add(*terms), Form.COLUMNS)
        for terms in ((29, 28, 25, 30, 40, 50, 29), (199, 35, 299))
    ]
    questions = [*(question for question in many_questions() if question.kind != "drill"), *tallest]
    assert (
        faults_with(
            new_board(Pupil("", "Léa")), ["together", "guests-plus", "start-together"], questions
        )
        == []
    )


def test_ten_dice_and_their_help_fit_in_practice(new_board):
    drills = [multiply(10, 10), add(9, 8, 7, 10, 9, 8), add(10, 10), add(499, 489)]
    questions = [practice_question(drill, frozenset()) for drill in drills]
    assert faults_with(new_board(Pupil("", "Léa")), ["practice", "topic-mixed"], questions) == []


@pytest.mark.sweep
def test_each_kind_of_topic_opens_from_its_shelf_and_fits_with_its_help(new_board):
    questions = [
        topic_question(calculation, level.switches, topic.id)
        for level in (levels()["cm"], levels()["ce2"], levels()["cp"])
        for topic in SYLLABUS
        for calculation in topic.make_several(6, level, Stream(0))
    ]
    board = new_board(Pupil("", "Léa"))
    board["practice"].click()
    board["shelf"].last.click()
    assert faults_with(board, ["topic-parts_problems"], questions) == []


def test_a_sheet_with_high_and_low_in_place_of_chance_fits(new_board, folder):
    yams, yam = shipped_rules()["yams"], shipped_rules()["yam"]
    rules = replace(yams, boxes=(*yams.boxes[:-1], yam.box("high"), yam.box("low")))
    folder.replace(folder.root / "rules/long.toml", rules_to_toml(rules).encode())
    board = new_board(Pupil("", "Léa", language="de", rules="long", coach=False)).start()
    board.move("roll")
    assert board.faults_at_every_size() == []
    board["rules"].click()
    assert board.faults_at_every_size() == []
