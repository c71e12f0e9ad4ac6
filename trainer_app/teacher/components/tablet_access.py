"""The switch that opens the app to the tablets, the code to scan, and who has connected."""

from html import escape

import streamlit as st

from exercises.messages import YamsError
from trainer_app.printing.cards import qr_code
from trainer_app.records.school import access
from trainer_app.records.school.pupils import find_pupil
from trainer_app.records.school.set_up import SetUp
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.enrolled_tablets import show_enrolled_tablets
from trainer_app.teacher.shell.page_context import PageContext
from trainer_app.web.devices import Device
from trainer_app.web.hosting import COOKIE

WATCH_SECONDS = 3


def show_tablets(context: PageContext) -> int:
    """Returns which of this computer's addresses is shown, for the cards to carry the same."""
    words, address = context.words, context.site.address
    if address.has_switch:
        _switch(context)
    widgets.text(words(f"set_up.{address.set_up}"))
    if address.set_up is SetUp.HOSTED:
        show_enrolled_tablets(context)
    if address.set_up is not SetUp.CLASSROOM:
        return 0
    urls = dict(enumerate(address.pupils_urls()))
    at = (
        widgets.select(words("connect.network"), urls, chosen_network(), "networks")
        if len(urls) > 1
        else 0
    )
    st.session_state["network"] = at
    if not address.is_beyond_loopback:
        _code(context, urls[at])
    elif address.has_switch and urls[at] == address.own_url:
        widgets.text(words("tablets.no_network"), "warning")
        st.button(words("tablets.look_again"))
        _offer_pocket_edition(context)
    else:
        left, right = st.columns(2, gap="medium")
        with left:
            _code(context, urls[at])
        with right:
            _devices(context, st.context.cookies.get(COOKIE, ""))
    return at


def chosen_network() -> int:
    """The address last shown, for the cards on another page."""
    return int(st.session_state.get("network", 0))


def _switch(context: PageContext) -> None:
    words, is_open = context.words, context.site.address.is_beyond_loopback
    # The key follows the server, so that a tab left open never undoes another's choice.
    wanted = st.toggle(words("tablets.switch"), is_open, key=widgets.fresh(f"tablets_{is_open}"))
    if refusal := st.session_state.pop("tablets_refusal", ""):
        widgets.text(refusal, "warning")
    if wanted != is_open:
        try:
            context.site.open_to_tablets(wanted)
        except YamsError as error:
            st.session_state["tablets_refusal"] = words.of(error.message)
        widgets.done("")
    widgets.text(words("tablets.open" if is_open else "tablets.closed"), "note")


def _code(context: PageContext, url: str) -> None:
    picture = qr_code(f"{url}/play").png_data_uri(scale=12)
    label = escape(context.words("connect.qr"))
    st.html(
        f'<div class="yams address"><img alt="{label}" src="{picture}">'
        f'<p style="font-size: 1.7rem">{escape(url)}/play</p></div>'
    )


@st.fragment(run_every=WATCH_SECONDS)
def _devices(context: PageContext, cookie: str) -> None:
    """A fragment runs without the frame's check of who is there, so it makes its own."""
    words = context.words
    if not access.is_teacher(context.folder, cookie):
        return
    if devices := context.site.devices.seen():
        widgets.text(words("tablets.connected", count=len(devices)), "success")
        with widgets.explaining(words):
            widgets.points([_device_line(context, device) for device in devices])
    else:
        widgets.text(words("tablets.none"), "warning")
    with st.expander(words("tablets.trouble"), expanded=not devices):
        widgets.points(
            [
                (words("tablets.firewall"), words("tablets.firewall_cure")),
                (words("tablets.other_network"), words("tablets.other_network_cure")),
                (words("tablets.kept_apart"), words("tablets.kept_apart_cure")),
            ]
        )
        _offer_pocket_edition(context)


def _device_line(context: PageContext, device: Device) -> tuple[str, str]:
    pupil = find_pupil(context.folder, access.pupil_of_cookie(context.folder, device.cookie) or "")
    details = " · ".join(filter(None, (device.kind, device.address)))
    return pupil.name if pupil else "", details


def _offer_pocket_edition(context: PageContext) -> None:
    widgets.text(context.words("tablets.pocket"))
    context.link(context.words("tablets.to_pocket"), "settings", "home", tab="home")
