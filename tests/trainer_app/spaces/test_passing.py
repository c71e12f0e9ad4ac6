import pytest
from streamlit.testing.v1 import AppTest

from exercises.messages import YamsError
from tests.trainer_app.records.playing import Table, logged
from tests.trainer_app.spaces.hosted import PASSWORD
from tests.trainer_app.teacher.conftest import signed_in  # noqa: F401
from tests.trainer_app.teacher.sign_in.test_access import one_page
from tests.trainer_app.teacher.using import press
from trainer_app.records.school import access
from trainer_app.records.school.grades import Decision, decision_of, store_decision
from trainer_app.records.school.groups import add_group, all_groups
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.spaces import passing
from trainer_app.records.spaces.accounts import add_account
from trainer_app.records.spaces.directory import directory_of
from trainer_app.records.spaces.passing import accept_offer, offer_pupils, read_offer
from trainer_app.records.storage.side_files import stage_file, take_notices
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.teacher.shell.page_context import PageContext
from trainer_app.web.address import Address
from trainer_app.web.hosting import Shared, Site


@pytest.fixture
def spaces(directory):
    return [directory.open(add_account(directory, name, PASSWORD).space) for name in "abc"]


@pytest.fixture
def table(spaces):
    table = Table(spaces[0], add_pupil(spaces[0], Pupil("", "Léa", "CE1", "ce1")))
    table.finish()
    return table


def everything_in(folder):
    folder.close()
    return b"".join(path.read_bytes() for path in folder.root.rglob("*") if path.is_file())


def test_a_pupil_arrives_whole_with_a_new_card_and_nothing_of_a_classmate(spaces, table, yams):
    (giver, taker, third), lea = spaces, table.pupil
    tom = add_pupil(giver, Pupil("", "Zéphyrin", "CE1"))
    Table(giver, tom).finish()
    add_group(giver, "Les fragiles", [lea.id, tom.id])
    stage_file(giver, "set-aside/remarks.csv", b"private remarks")
    store_decision(giver, lea.id, "2026-1", comment := Decision({}, "Bravo."))
    change_settings(giver, language="de", zone="Europe/Berlin")
    [before] = [
        one for one in yams.json("report", "--data", giver.root)["pupils"] if one["id"] == lea.id
    ]
    rows, old_card, key = table.stored, access.card_of(giver, lea.id), offer_pupils(giver, [lea.id])
    assert read_offer(taker, key) == (["a"], [lea])
    assert all_pupils(taker) == []

    accept_offer(taker, key, "b", "CE2 B", moves_up=True)
    [arrived] = all_pupils(taker)
    assert (arrived.id, arrived.class_name, arrived.level) == (lea.id, "CE2 B", "ce2")
    [after] = yams.json("report", "--data", taker.root)["pupils"]
    assert before.pop("topics").items() < after.pop("topics").items()
    assert after == before
    assert tuple(logged(taker, lea.id)) == rows
    assert decision_of(taker, lea.id, "2026-1") == comment
    assert (all_groups(taker), read_settings(taker).language) == ([], "fr")
    assert access.pupil_of_link(taker, taker.marked(old_card.partition(".")[2])) is None
    assert all_pupils(giver) == [tom]
    assert [notice.key for notice in take_notices(giver)] == ["passing.accepted"]
    for again in (taker, third):
        with pytest.raises(YamsError, match="ended"):
            accept_offer(again, key, "b", "CE2 B", moves_up=True)
    for private in (tom.id, tom.name, "private remarks", "Les fragiles"):
        assert private.encode() not in everything_in(taker)
    assert lea.name.encode() not in everything_in(giver)


def test_an_answer_given_during_the_passing_arrives_too(spaces, table, monkeypatch):
    (giver, taker, _), take_in, seen = spaces, passing._take_in, []
    table.start()

    def while_playing(*arguments):
        take_in(*arguments)
        if not seen:
            table.answer(3)
            seen.extend(table.stored)

    monkeypatch.setattr(passing, "_take_in", while_playing)
    accept_offer(taker, offer_pupils(giver, [table.pupil.id]), "b", "CE2", moves_up=True)
    assert tuple(logged(taker, table.pupil.id)) == tuple(seen)
    assert all_pupils(taker)[0].level == "ce2"


def test_a_passing_that_is_cut_short_loses_nothing_and_only_its_taker_can_finish(
    spaces, table, monkeypatch
):
    (giver, taker, third), rows = spaces, table.stored
    key = offer_pupils(giver, [table.pupil.id])
    with monkeypatch.context() as killed:
        killed.setattr(passing, "erase_pupils", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            accept_offer(taker, key, "b", "CE2", moves_up=True)
    assert table.stored == rows
    with pytest.raises(YamsError, match="ended"):
        read_offer(third, key)
    accept_offer(taker, key, "b", "CE2", moves_up=True)
    assert (tuple(logged(taker, table.pupil.id)), all_pupils(giver)) == (rows, [])


def test_a_pupil_can_be_passed_to_a_space_that_once_erased_them(spaces, table):
    (first, second, _), lea, rows = spaces, table.pupil.id, table.stored
    passing._take_in(second, passing._records_of(first, [table.pupil]))
    erase_pupils(second, [lea])
    for giver, taker in ((first, second), (second, first)):
        accept_offer(taker, offer_pupils(giver, [lea]), "x", "CE1", moves_up=False)
        assert tuple(logged(taker, lea)) == rows


def test_an_offer_ends_with_a_withdrawal_a_newer_one_or_an_erasure(spaces, table):
    (giver, taker, _), ids = spaces, [table.pupil.id]
    endings = (
        passing.withdraw_offers,
        lambda _: offer_pupils(giver, ids),
        lambda _: erase_pupils(giver, ids),
    )
    for end in endings:
        key = offer_pupils(giver, ids)
        with pytest.raises(YamsError, match="own"):
            read_offer(giver, key)
        end(giver)
        with pytest.raises(YamsError, match="ended"):
            read_offer(taker, key)


@pytest.mark.usefixtures("signed_in")
def test_accepting_pupils_leads_to_their_own_class_for_the_new_cards(spaces, table, monkeypatch):
    giver, taker, _ = spaces
    add_pupil(taker, Pupil("", "Emma", "A"))
    monkeypatch.setattr(PageContext, "teacher", "b")
    site = Site(taker, Address(), shared=Shared(taker.root, directory_of(taker)))
    page = AppTest.from_function(one_page, args=(site, "settings"), default_timeout=60)
    page.query_params.update(tab="passing", key=offer_pupils(giver, [table.pupil.id]))
    press(page.run(), "Accepter")
    assert [pupil.name for pupil in all_pupils(taker)] == ["Emma", "Léa"]
    assert page.session_state["class"] == "CE1"
