"""The class challenge: starting one, and a page to project. It never shows a mistake."""

from base64 import b64encode
from html import escape

import streamlit as st

from exercises.yams.dice import Dice
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Box
from trainer_app.content import pips
from trainer_app.language import formats
from trainer_app.records.school.challenges import (
    Challenge,
    challenges_of,
    close_challenge,
    give_a_go,
    start_challenge,
    usual_rules,
)
from trainer_app.records.school.rule_sets import playable_rules
from trainer_app.reports.challenge_results import (
    Result,
    Standing,
    choices_from_one_hand,
    has_replayed,
    results_of,
    standing_of,
)
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.option_names import rule_set_names
from trainer_app.teacher.components.pupil_picker import pick_among, pick_pupils
from trainer_app.teacher.pages.work.form import folded_names
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    context.refresh_on_play()
    words = context.words
    found = challenges_of(context.folder, set(context.names))
    with st.expander(words("challenge.new"), expanded=not found):
        widgets.text(words("challenge.note"))
        with folded_names(context):
            players = pick_pupils(context, widgets.fresh(f"players_{context.class_name}"))
        playable = playable_rules(context.folder)
        names = rule_set_names(playable, words)
        chosen = widgets.select(words("board.game"), names, usual_rules(context.folder, players).id)
        if widgets.button(words("challenge.start"), "start_challenge", True):
            start_challenge(context.folder, players, playable[chosen])
            context.done(words("challenge.started"))
    if not found:
        return
    titles = {
        at: f"{formats.long_day(one.time.date(), words)}, {one.time:%H:%M:%S}"
        for at, one in enumerate(found)
    }
    challenge = found[widgets.select(words("challenge.which"), titles) if len(found) > 1 else 0]
    results = results_of(context.folder, challenge, list(context.names))
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.text(words("challenge.finished", done=len(results), all=len(challenge.pupils)))
        st.button(words("challenge.refresh"))
        if challenge.waiting and widgets.button(words("challenge.close"), "close_challenge"):
            close_challenge(context.folder, challenge.id)
            context.done(words("room.saved"))
    totals, choices, pupils = st.tabs(
        [words("challenge.results"), words("challenge.choices"), words("challenge.pupils")]
    )
    with totals:
        _totals(context, results)
    with choices:
        if results:
            _choices(context, challenge, results)
    with pupils:
        _pupils(context, challenge)


def _totals(context: PageContext, results: list[Result]) -> None:
    def line(result: Result) -> str:
        name = escape(context.names[result.pupil])
        go = escape(context.words("challenge.go", number=result.go)) if result.go > 1 else ""
        return f"<li value={result.place}>{name} <b>{result.total}</b> <small>{go}</small></li>"

    st.html(f'<ol class="yams projected">{"".join(map(line, results))}</ol>')


def _pupils(context: PageContext, challenge: Challenge) -> None:
    words = context.words
    standings = {
        pupil: standing_of(context.site.games, challenge, pupil) for pupil in context.names
    }
    lines = []
    for standing in Standing:
        if names := [context.names[pupil] for pupil in standings if standings[pupil] is standing]:
            lines.append((words(f"standing.{standing}", number=len(names)), ", ".join(names)))
    if again := [one for one in context.names if has_replayed(context.folder, challenge, one)]:
        lead = words("challenge.replayed", number=len(again))
        lines.append((lead, ", ".join(context.names[pupil] for pupil in again)))
    widgets.points(lines)
    offered = [pupil for pupil in context.pupils if not standings[pupil.id].has_a_go]
    if not offered:
        return
    widgets.heading(words("challenge.another_go"), words("challenge.another_go_note"))
    chosen = pick_among(context, offered, words("challenge.to_whom"), widgets.fresh(challenge.id))
    if st.button(words("challenge.give"), widgets.fresh("give_a_go"), disabled=not chosen):
        give_a_go(context.folder, challenge.id, [pupil.id for pupil in chosen])
        context.done(words("challenge.given"))


def _choices(context: PageContext, challenge: Challenge, results: list[Result]) -> None:
    words = context.words
    rounds = {at: str(at + 1) for at in range(len(challenge.rules.boxes))}
    hand, choices = choices_from_one_hand(results, widgets.select(words("column.turn"), rounds))
    lines = [f"<p>{escape(words('challenge.hand'))} {_dice(hand)}</p>"]
    for choice, count in choices:
        if isinstance(choice, Box):
            what = escape(words("challenge.wrote", count=count, box=box_name(choice)))
        else:
            key = "challenge.kept" if choice else "challenge.kept_none"
            what = f"{escape(words(key, count=count))} {_dice(choice)}"
        lines.append(f"<p>{what}</p>")
    st.html(f'<div class="yams projected">{"".join(lines)}</div>')


def _dice(dice: Dice) -> str:
    def die(face: int) -> str:
        spots = "".join(f'<circle cx="{x}" cy="{y}" r="9"/>' for x, y in pips()[str(face)])
        body = '<rect x="2" y="2" width="96" height="96" rx="18" fill="#fff" stroke="#000"/>'
        start = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" stroke-width="4">'
        picture = b64encode(f"{start}{body}{spots}</svg>".encode()).decode()
        return f'<img alt="{face}" src="data:image/svg+xml;base64,{picture}">'

    return "".join(map(die, dice))
