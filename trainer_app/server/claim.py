"""One server for a folder. This loads no Streamlit, so a second start is answered at once."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from exercises.messages import YamsError, quoted
from trainer_app.records.school.password import has_password
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError
from trainer_app.server.listener import Listener
from trainer_app.web.address import Address

USUAL_PORTS = range(8501, 8551)
URL_FILE = "server.url"


class AlreadyServingError(YamsError):
    def __init__(self, folder: Folder) -> None:
        super().__init__("error.already_serving", folder=str(folder.root))
        # Empty if that server could not write it.
        self.url = folder.read_bytes(folder.root / URL_FILE).decode("utf-8", "replace")


@contextmanager
def claim(folder: Folder, address: Address, any_port: bool) -> Iterator[tuple[Listener, Address]]:
    """Hold the folder and a port, and leave word of the address for a second start."""
    if address.is_beyond_loopback and not has_password(folder):
        raise YamsError("error.needs_password", host=quoted(address.host))
    with ExitStack() as held:
        with folder.writing(is_flushed=False):
            try:
                held.enter_context(FileLock(folder.root / "server.lock", timeout=0))
            except Timeout as error:
                raise AlreadyServingError(folder) from error
            listener = Listener(address.host, USUAL_PORTS if any_port else [address.port])
            held.callback(listener.close)
            address = replace(address, port=listener.port)
            with suppress(StorageError):  # A full disk must not keep the teacher from a backup.
                folder.replace(folder.root / URL_FILE, None)
                folder.replace(folder.root / URL_FILE, address.own_url.encode())
        yield listener, address


@contextmanager
def claim_root(root: Path, address: Address, any_port: bool) -> Iterator[tuple[Listener, Address]]:
    """Hold a root of many spaces, and a port."""
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(root / "server.lock", timeout=0))
        except Timeout as error:
            raise YamsError("error.already_serving", folder=str(root)) from error
        listener = Listener(address.host, USUAL_PORTS if any_port else [address.port])
        held.callback(listener.close)
        own_url = replace(address, port=listener.port).own_url
        yield listener, replace(address, port=listener.port, public_url=own_url)
