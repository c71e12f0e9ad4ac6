"""The field for sending files. With `st.file_uploader` alone, the server would refuse them."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from exercises.messages import say
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext
from trainer_app.web.uploads import NO_ROOM, TOO_LARGE, UPLOADS, Upload


def pick_files(
    context: PageContext, label: str, key: str, largest_mb: int, takes_several: bool = False
) -> list[Upload]:
    """A file that was refused is among them, and says why when it is read."""
    limit = UPLOADS.expect(session := _session(), context.folder.space, largest_mb)
    picked = st.file_uploader(label, accept_multiple_files=takes_several, key=widgets.fresh(key))
    widgets.expect_a_job()
    uploads = []
    for file in picked if isinstance(picked, list) else filter(None, [picked]):
        refusal = {
            TOO_LARGE: say("upload.too_large", file=file.name, limit=limit),
            NO_ROOM: say("upload.no_room", file=file.name),
        }.get(file.type)
        uploads.append(
            Upload(file.name, refusal, file.file_id)
            if refusal
            else UPLOADS.find(session, file.file_id, file.name)
        )
    return uploads


def let_go(upload: Upload) -> None:
    """For a file that has been read, and is still shown."""
    UPLOADS.drop_files(_session(), upload.id)


def _session() -> str:
    run = get_script_run_ctx()
    return run.session_id if run else ""
