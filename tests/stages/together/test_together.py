from playwright.sync_api import expect

from benchmarks.harness import Server
from tests.browser.board import LAPTOP, PHONE, SIDEWAYS, Board
from tests.browser.teacher_pages import PASSWORD, TeacherPages
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school.access import picture_code
from trainer_app.records.school.password import set_password
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.rule_sets import house_rules, playable_rules

ONE_BOX = b'box=[{id="chance",figure="any",count="all"}]\nfaces=[1,2,3,4,5,6]'
NEVER_CATCH_UP = """async () => {
  const { App } = await import(document.querySelector("link[href$='/board/core/app.js']").href);
  App.prototype.refresh = () => {};
}"""


def set_up(board, *choices):
    for test_id in ("together", *choices):
        board[test_id].click()
    assert board.faults_at_every_size() == []
    board["start-together"].click()
    expect(board["board"]).to_have_attribute("data-move", "0")


def finish_turn(board):
    while (phase := board.phase()) in ("question", "continue"):
        if board["skip"].count():
            board.move("skip")
        elif phase == "question":
            board.answer(board.right_answer())
        else:
            board.move(phase)


def test_three_players_each_in_their_own_way_and_two_share_the_win(new_board, folder):
    tom = add_pupil(folder, Pupil("", "Tom", level="cp", language="de"))
    board = new_board(Pupil("", "Léa", rules="yams-mini"))
    set_up(board, f"friend-{tom.id}", "guests-plus", "real-true")
    for number, box in enumerate(board.rules.boxes):
        face = box.face or 6
        for name, language, count in (("Léa", "fr", 3), ("Tom", "de", 3), ("Invité 1", "fr", 2)):
            expect(board["player"]).to_have_text(name)
            expect(board.page.locator("html")).to_have_attribute("lang", language)
            board.tap_in([face] * count + [face % 6 + 1] * (5 - count))
            if number == 3:
                board.page.reload()
            board.move(f"box-{box.id}")
            finish_turn(board)
    expect(board["game-over"]).to_contain_text("Égalité : Léa et Tom gagnent")
    assert board.page.locator("[data-place]").evaluate_all(
        "all => all.map(one => +one.dataset.place)"
    ) == [1, 1, 3]
    assert board["game-over"].get_attribute("data-total") == "83"
    toms = read_answers(folder, tom.id)
    assert (
        "4 × 3 = ?" in [row["question"] for row in board.rows()],
        "4 + 4 + 4 = ?" in [row.question for row in toms],
    ) == (True, True)
    assert len(board.rows()) + len(toms) == len(board.typed)
    assert len(list(folder.root.glob("answers/*"))) == 2


def test_a_real_die_can_be_corrected_until_its_box_is_written(new_board):
    board = new_board(Pupil("", "Léa", rules="yams-mini"))
    set_up(board, "real-true")
    expect(board["roll"]).to_have_count(0)
    assert board.faults_at_every_size() == []
    board.tap_in([5, 4, 4, 1, 6])
    expect(board["mend"]).to_contain_text("Un dé est faux")
    board.move("box-fours")
    board.answer(12)
    expect(board.page.locator(".mend.urgent")).to_be_visible()
    assert board.faults_at_every_size() == []
    board["key-7"].click()
    board["die"].nth(3).click()
    board.move("face-4")
    expect(board["question"]).to_contain_text("4 × 3")
    expect(board["entry"]).to_have_text("")
    finish_turn(board)
    expect(board["mend"]).to_have_text("")
    while board.phase() != "game-over":
        board.tap_in([1, 2, 3, 5, 6])
        board.move(f"box-{board.best_box()}")
        finish_turn(board)
    assert (board.sheet.written["fours"], board.sheet.total) == (12, 46)


def test_any_sheet_can_be_read_on_a_phone_during_and_after_a_game(new_board, folder):
    folder.replace(folder.root / "rules/short.toml", ONE_BOX)
    board = new_board(Pupil("", "Léa", rules="short"), size=PHONE)
    set_up(board, "guests-plus", "real-true")
    written = board.page.get_by_role("dialog").locator(".written .points")
    board.tap_in([2, 2, 2, 2, 1])
    board.move("box-chance")
    finish_turn(board)
    board.page.locator("[data-seat]").first.click()
    expect(written).to_have_text("9")
    board["sheet-1"].click()
    expect(written).to_have_count(0)
    board["close"].click()
    board.tap_in([1, 1, 1, 1, 2])
    board.move("box-chance")
    finish_turn(board)
    board["sheets"].click()
    board["sheet-1"].click()
    expect(written).to_have_text("6")
    assert board.faults_at_every_size() + board.serious_accessibility_faults() == []


def test_after_a_restart_a_friend_gives_their_code_again_or_sits_out(new_page, folder):
    folder.replace(folder.root / "rules/short.toml", ONE_BOX)
    set_password(folder, PASSWORD)
    tom, zoe = (add_pupil(folder, Pupil("", name, "A")) for name in ("Tom", "Zoé"))

    def give_code(pupil):
        expect(board.page.get_by_role("dialog")).to_contain_text(pupil.name)
        for symbol in picture_code(folder, pupil.id):
            board[f"symbol-{symbol}"].click()

    with Server(folder.root, "--classroom") as server:
        board = Board.of(Pupil("", "Léa", "A", rules="short"), folder, server, new_page(SIDEWAYS))
        board["together"].click()
        for friend in (tom, zoe):
            board[f"friend-{friend.id}"].click()
            assert board.layout_faults() == []
            give_code(friend)
        board["start-together"].click()
        board.play()
        # Too short an outage for the board to notice: the end screen stays.
        board.page.evaluate(NEVER_CATCH_UP)
        server.kill()
        server.start()
        board["play-again"].click()
        give_code(tom)
        expect(board.page.get_by_role("dialog")).to_contain_text("Zoé")
        board["close"].click()
        board["play-without"].click()
        expect(board["board"]).to_have_attribute("data-move", "0")
        expect(board.page.locator("[data-seat]")).to_have_count(2)


def test_ten_players_fit_on_every_screen(new_board, folder):
    friends = [add_pupil(folder, Pupil("", f"Jean-Baptiste {n}")) for n in range(8)]
    folder.replace(folder.root / "rules/short.toml", ONE_BOX)
    board = new_board(Pupil("", "Léa", rules="short"))
    set_up(board, *(f"friend-{friend.id}" for friend in friends), "robot-beginner")
    board.play()
    expect(board.page.locator("[data-place]")).to_have_count(10)
    assert board.faults_at_every_size() == []
    other = new_board(Pupil("", "Zoé"))
    set_up(other, *(f"friend-{friend.id}" for friend in friends), "guests-plus")
    for step in ("roll", "box-chance", "help", "help", "help"):
        other.move(step)
        assert other.faults_at_every_size() == []
    assert other.serious_accessibility_faults() == []


def test_the_child_checks_a_robot_and_asks_the_coach(new_board):
    board = new_board(Pupil("", "Léa", rules="yams-mini"))
    set_up(board, "robot-perfect")
    board.move("roll")
    board["coach"].click()
    expect(board.page.locator(".coached")).to_be_visible()
    assert (board.moves, board.faults_at_every_size()) == (1, [])
    board.play()
    checks = [int(row["expected"]) for row in board.rows() if row["kind"] == "robot_check"]
    assert len(checks) == 7
    expect(board.page.locator("[data-place]", has_text="Robot")).to_contain_text(str(sum(checks)))
    board["coach"].click()
    expect(board["moment-costly"]).to_have_count(2)
    assert board.faults_at_every_size() == []


def test_a_challenge_gives_two_browsers_the_same_dice_once(new_page, new_board, server, folder):
    pupils = [add_pupil(folder, Pupil("", name, "A", rules="yams-mini")) for name in ("Léa", "Tom")]
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Travail", tab="Défi de la classe")
    teacher.press("Lancer le défi")
    teacher.shows("0 sur 2")
    rolls, totals = [], []
    for kept, pupil in enumerate(pupils):
        board = new_board(pupil)
        board["challenge"].click()
        board.move("roll")
        board["pause"].click()
        board["give-up"].click()
        expect(board.page.get_by_role("dialog")).to_contain_text("défi")
        board["close"].click()
        first = board.dice
        for place in range(kept + 1):
            board["die"].nth(place).click()
        board.move("roll")
        rolls.append((first, board.dice[2:]))
        board.move("box-chance")
        board.answer(98765)
        totals.append(board.play())
        board["pause"].click()
        expect(board["new-game"]).to_be_visible()
        expect(board["practice"]).to_be_visible()
        expect(board["challenge"]).to_have_count(0)
    assert rolls[0] == rolls[1]
    teacher.press("Actualiser")
    teacher.shows(f"Tom {totals[1]}")
    teacher.main.get_by_role("tab", name="Comparer les choix").click()
    expect(teacher.main.get_by_text("1 élève a gardé")).to_have_count(2)
    assert "98765" not in teacher.main.inner_html()


def test_the_form_makes_house_rules(new_page, server, folder):
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Réglages", tab="Règles du jeu")
    teacher.main.get_by_role("textbox", name="Nom de vos règles").fill("Chez nous")
    teacher.choose("Petite suite : il faut", "Les dés 1 2 3 4 5")
    teacher.main.get_by_text("Plus", exact=True).click()
    teacher.main.get_by_role("spinbutton", name="Full : points").fill("30")
    teacher.press("Enregistrer ces règles")
    teacher.shows("vont ensemble")
    teacher.main.get_by_text("Moins", exact=True).click()
    teacher.shows("Moins que dans la case")
    teacher.press("Enregistrer ces règles")
    teacher.shows("C’est enregistré")
    rules = list(playable_rules(folder).values())[-1]
    assert (rules.name, len(rules.boxes), rules.box("full_house").points) == ("Chez nous", 15, 30)
    assert rules.box("small_straight").dice == (1, 2, 3, 4, 5)
    teacher.choose("Jeu de départ", "Chez nous")
    teacher.shows("Enregistrer une copie")
    teacher.main.get_by_role("textbox", name="Nom de vos règles").fill("À nous")
    teacher.press("Enregistrer ces règles")
    expect(teacher.main.get_by_text("Enregistrer une copie")).to_have_count(0)
    assert {one.id: one.name for one in house_rules(folder).values()} == {rules.id: "À nous"}
