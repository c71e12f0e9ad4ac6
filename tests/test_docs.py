"""The docs quote the screens' real words, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

from trainer_app.language.translation import words_in

ROOT = Path(__file__).resolve().parent.parent
MENU_ARROW = "\u203a"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
# In these pages, bold type is kept for what a screen says.
QUOTING_SCREENS = [page for page in PAGES if page.name.startswith(("guide", "set-ups", "CHANGE"))]


def as_quoted(message):
    """A page writes "…" for a message's value, and leaves out its arrow and its closing count."""
    label = re.sub(r" \(\{\w+\}\)\s?:?$", "", message).strip("\u2039\u203a ")
    return " ".join(re.sub(r"\{\w+\}", "…", label).split())


def labels_in(language):
    return {
        as_quoted(form)
        for template in words_in(language).templates.values()
        for form in (template.values() if isinstance(template, dict) else [template])
    }


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", QUOTING_SCREENS, ids=lambda page: page.name)
def test_each_bold_label_is_a_message_in_the_language_of_its_page(page):
    language = Path(page.stem).suffix.removeprefix(".") or "en"
    bold = re.findall(r"\*\*([^*]+)\*\*", prose_of(page))
    quoted = {" ".join(label.split()) for path in bold for label in path.split(MENU_ARROW)}
    assert quoted
    assert quoted - labels_in(language) == set()


def test_each_relative_link_anchor_and_picture_exists():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []
