import pytest

from exercises.messages import say
from trainer_app.language.translation import words_in
from trainer_app.pupil.unspoken import told


@pytest.mark.parametrize(
    ("message", "is_withheld"),
    [
        (say("link.child_ready", name="Léa"), True),
        (say("link.work_for", names="Léa, Tom"), True),
        (say("error.not_a_backup", file="Léa.zip"), True),
        (say("error.cannot_save", cause=say("error.name_taken", name="Léa")), True),
        (say("journey.rivals_turn", name=say("board.robot")), False),
        (say("error.unexpected"), False),
    ],
)
def test_only_a_notice_that_may_name_a_child_is_kept_from_the_voice(message, is_withheld):
    reply = told("notice", message, words_in("fr"))
    assert reply.get("unspoken") == (reply["notice"] if is_withheld else None)
