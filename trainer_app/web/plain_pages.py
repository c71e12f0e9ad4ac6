"""Pages of plain HTML, which any browser shows at once. Each function escapes its texts."""

from functools import cache
from html import escape
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from trainer_app.language.translation import DEFAULT_LANGUAGE, Words, languages, words_in


def visitors_words(request: Request) -> Words:
    """The language in the address, or else the first of the browser's that Yams has."""
    accepted = request.headers.get("accept-language", "").lower().split(",")
    wanted = [request.query_params.get("lang"), *(one.strip()[:2] for one in accepted)]
    return words_in(next((one for one in wanted if one in languages()), DEFAULT_LANGUAGE))


def plain_page(words: Words, title: str, *parts: str, status: int = 200) -> Response:
    """`parts` are HTML."""
    heading = f"<h1>{escape(title)}</h1>" if title else ""
    markup = (
        f'<!doctype html><html lang="{words.language}"><meta charset="utf-8"><title>Yams</title>'
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        f"<style>{_style()}</style><main>{heading}{''.join(parts)}</main></html>"
    )
    return HTMLResponse(markup, status)


def paragraph(text: str, kind: str = "") -> str:
    role = ' role="alert"' if kind == "warning" else ""
    return f'<p class="yams {kind}"{role}>{escape(text)}</p>' if text else ""


def link(text: str, address: str, kind: str = "") -> str:
    return f'<a class="yams {kind}" href="{escape(address)}">{escape(text)}</a>'


def form(address: str, action: str, *fields: str) -> str:
    return (
        f'<form class="yams" method="post" action="{escape(address)}">{"".join(fields)}'
        f'<button class="yams button main">{escape(action)}</button></form>'
    )


def field(label: str, name: str, **attributes: object) -> str:
    written = "".join(f' {key}="{escape(str(value))}"' for key, value in attributes.items())
    return f'<label>{escape(label)}<input name="{name}" required{written}></label>'


@cache
def _style() -> str:
    return Path(__file__).with_suffix(".css").read_text("utf-8")
