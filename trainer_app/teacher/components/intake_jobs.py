"""What a worker does with families' files. Nothing here may load Streamlit."""

from collections.abc import Sequence

from exercises.messages import Message, YamsError
from trainer_app.long_jobs import long_job, steps
from trainer_app.records.intake.waiting_files import Taken, add_known, add_waiting
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.dropped_files import receive_dropped
from trainer_app.web.uploads import Upload


@long_job
def receive(folder: Folder, upload: Upload) -> list[Message]:
    try:
        return receive_dropped(folder, upload.read(), upload.name)
    except YamsError as error:
        return [error.message]


@long_job
def add_files(folder: Folder, matched: Sequence[tuple[str, str]]) -> list[tuple[int, int]]:
    return [add_waiting(folder, *one) for one in steps("job.adding", matched)]


@long_job
def add_known_files(folder: Folder) -> list[Taken]:
    return add_known(folder)
