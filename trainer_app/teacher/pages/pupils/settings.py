"""One pupil's settings or a whole class's. Only the level and the × sign are not folded away."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st

from exercises.play.fluency import CheckTime
from exercises.questions.levels import Switch
from trainer_app.language.translation import Words
from trainer_app.records.school.comfort import Comfort, switched
from trainer_app.records.school.methods import DEPARTURES
from trainer_app.records.school.pupils import MAX_NAME, Pupil, editing_pupils, renamed
from trainer_app.records.school.rule_sets import playable_rules
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.option_names import language_names, level_names, rule_set_names
from trainer_app.teacher.components.pupil_picker import pick_pupils
from trainer_app.teacher.pages.pupils.removing_pupils import erase_form, merge_form
from trainer_app.teacher.pages.pupils.written_methods import methods_form
from trainer_app.teacher.shell.page_context import PageContext

T = TypeVar("T")
_UNCHANGED = object()


def show(context: PageContext) -> None:
    words = context.words
    key, asked = f"whose_{context.class_name}", st.query_params.get("pupil", "")
    if asked in context.names:  # Their own page leads here.
        st.session_state.setdefault(key, [asked])
    pupils = pick_pupils(context, key)
    with st.container(border=True), widgets.explaining(words):
        _change(context, pupils)
    with st.expander(words("methods.title")), widgets.explaining(words):
        methods_form(context)
    with st.expander(words("pupils.merging")), widgets.explaining(words):
        merge_form(context)
    with st.expander(words("pupils.erasing")), widgets.explaining(words):
        erase_form(context)


def _change(context: PageContext, pupils: list[Pupil]) -> None:
    words, changes = context.words, dict[str, Any]()
    scope = widgets.fresh("-".join(pupil.id for pupil in pupils))
    pupils = widgets.as_first_drawn(pupils, f"class_{scope}")
    last_stored = widgets.as_first_drawn({one.id: one for one in pupils}, f"name_{scope}")

    def setting(name: str, label: str, options: dict[Any, str]) -> None:
        """Where the pupils differ, each keeps their own until a value is picked."""
        values = {getattr(pupil, name) for pupil in pupils}
        now = values.pop() if len(values) == 1 and values <= set(options) else _UNCHANGED
        if now is _UNCHANGED:
            options = {_UNCHANGED: words("settings.varies"), **options}
        if (value := widgets.select(label, options, now, f"{name}_{scope}")) != now:
            changes[name] = value

    def switch_ticks(shown: list[Switch]) -> dict[Switch, bool]:
        owned = [replace(pupil, **changes).switches for pupil in pupils]
        return _ticks(words, {switch: words(f"switch.{switch}") for switch in shown}, owned, scope)

    with st.columns(2)[0]:
        setting("level", words("column.level"), level_names(words))
    switches = switch_ticks([Switch.TIMES_SIGN])
    name, by_level = pupils[0].name, words("settings.by_level")
    with st.expander(words("settings.more")):
        left, right = st.columns(2)
        with left:
            if len(pupils) == 1:
                name = st.text_input(words("column.first_name"), name, MAX_NAME, f"name_{scope}")
            label = words("column.class")
            class_name = st.text_input(label, context.class_name, MAX_NAME, f"class_{scope}")
            changes |= {} if class_name == context.class_name else {"class_name": class_name}
            setting("language", words("board.language_choice"), language_names())
        with right:
            rule_sets = rule_set_names(playable_rules(context.folder), words)
            setting("rules", words("board.game"), {"": by_level, **rule_sets})
            voices = {None: by_level, True: words("board.always")}
            voices[False] = words("settings.on_request")
            setting("read_aloud", words("board.read_aloud"), voices)
            coaching = {True: words("settings.on"), False: words("settings.off")}
            setting("coach", words("board.coach"), coaching)
        widgets.text(words("settings.switches"), tag="h3")
        widgets.text(words("settings.adapting"), "note")
        switches |= switch_ticks(
            [one for one in Switch if one not in (*DEPARTURES, Switch.TIMES_SIGN)]
        )
        widgets.text(words("comfort.title"), tag="h3")
        comforts = _ticks(
            words,
            {one: words(f"comfort.{one}") for one in Comfort},
            [one.comfort for one in pupils],
            scope,
            # One child's comfort must not look like everybody's.
            needed=max(1, len(pupils)),
        )
        with st.columns(2)[0]:
            times = {time: words(f"check_time.{time}") for time in CheckTime}
            setting("check_time", words("board.check.time"), times)
        widgets.text(words("comfort.note"), "note")
        if len({(frozenset(pupil.switches), frozenset(pupil.comfort)) for pupil in pupils}) > 1:
            widgets.text(words("settings.some_have_it"), "note")
    changes |= {} if name == pupils[0].name else {"name": name}
    if len(pupils) == 1:
        wanted = _edited(pupils[0], changes, switches, comforts)
        _store_at_once(context, wanted, last_stored)
        widgets.text(words("card.automatic"), "note")
    # One slip would wipe out several pupils' own settings, so these wait for a button.
    elif widgets.button(words("settings.save", count=len(pupils)), "save", is_main=True):
        _store(context, pupils, changes, switches, comforts)
        widgets.done(words("room.saved"))
    elif changes or switches or comforts:
        widgets.text(words("settings.unsaved"), "warning")


def _edited(
    pupil: Pupil,
    changes: Mapping[str, Any],
    switches: Mapping[Switch, bool],
    comforts: Mapping[Comfort, bool],
) -> Pupil:
    comfort = switched(pupil.comfort, comforts)
    return replace(pupil, **changes, comfort=comfort).with_switches(switches)


def _store(
    context: PageContext,
    pupils: Sequence[Pupil],
    changes: Mapping[str, Any],
    switches: Mapping[Switch, bool],
    comforts: Mapping[Comfort, bool],
) -> None:
    with editing_pupils(context.folder) as stored:
        for pupil in (stored[one.id] for one in pupils if one.id in stored):
            edited = _edited(pupil, changes, switches, comforts)
            stored[pupil.id] = renamed(replace(edited, name=pupil.name), edited.name, stored)


def _store_at_once(context: PageContext, wanted: Pupil, last_stored: dict[str, Pupil]) -> None:
    """Store what has changed in the form since it last stored, and so undo no colleague's change.

    The form keeps its widgets, because new ones would miss a tick that follows quickly.
    """
    last = last_stored[wanted.id]
    if wanted == last:
        return
    changes = {
        name: value
        for name, value in vars(wanted).items()
        if value != getattr(last, name) and name not in ("changed_switches", "comfort")
    }
    switches = {
        one: one in wanted.switches
        for one in Switch
        if wanted.changed_switches.get(one) != last.changed_switches.get(one)
    }
    comforts = {one: one in wanted.comfort for one in wanted.comfort ^ last.comfort}
    _store(context, [wanted], changes, switches, comforts)
    last_stored[wanted.id] = wanted
    if "class_name" in changes:
        widgets.done(context.words("room.saved"))
    if changes.keys() & {"name", "level"}:  # The picker above the form shows both.
        st.rerun()


def _ticks(
    words: Words,
    labels: Mapping[T, str],
    owned: Sequence[Collection[T]],
    scope: str,
    needed: int = 1,
) -> dict[T, bool]:
    """Draw a box for each label, and return those that the teacher has changed.

    `owned` is what each pupil has now. A box starts ticked if `needed` pupils have it.
    """
    changed, columns = {}, st.columns(2)
    for place, (name, label) in enumerate(labels.items()):
        having = sum(name in own for own in owned)
        count = words("settings.having", count=having, all=len(owned))
        label = f"{label} ({count})" if 0 < having < len(owned) else label
        column, key = columns[2 * place >= len(labels)], f"{name}_{having}_{scope}"
        is_on = column.checkbox(widgets.plain(label), having >= needed, key)
        if is_on != (having >= needed):
            changed[name] = is_on
    return changed
