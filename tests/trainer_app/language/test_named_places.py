"""A message that sends the teacher somewhere names a page, tab or button that is there."""

import re

import pytest

from tests.trainer_app.language.test_grammar import forms
from trainer_app.language.translation import languages, words_in
from trainer_app.teacher.shell.menu import MENU

THEN = " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} "
QUOTED = re.compile(r"[«„“]\s*([^{«„“»”]+?)\s*[»“”]")
# The groups of messages whose quotations are the product's own labels, or else listed below.
DIRECTIONS = ("error.", "problem.", "store.", "room.", "enrol.", "all_year.", "at_home.")
NOT_LABELS = re.compile(r"yams |Yams-password|CSV UTF-8")


@pytest.mark.parametrize("language", languages())
def test_a_message_names_only_pages_tabs_and_buttons_that_exist(language):
    words = words_in(language)
    labels = {form for _, form in forms(language)}
    labels |= {re.split(r"\s?:", words.templates["cli.serving"])[0]}
    pages = {words(f"menu.{page}") for page in MENU}
    for key, form in forms(language):
        quotations = QUOTED.findall(form)
        ways = [one.split(THEN) for one in quotations if THEN in one]
        assert len(ways) == form.count(THEN), key
        assert all(page in pages and tab in labels for page, tab in ways), key
        if key.startswith(DIRECTIONS):
            named = {one for one in quotations if THEN not in one and not NOT_LABELS.match(one)}
            assert named <= labels, key
