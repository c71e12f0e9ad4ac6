"""Runs in Pyodide at the build: `/sources.zip` in, `/app.zip` and `/library.zip` out.

Most of Pyodide's start goes on compiling its library. The modules that the app loads are packed
as bytecode, and the others stay as source, which is smaller.
"""

import marshal
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile, ZipInfo

NEVER_USED = (
    *("_pyrepl/", "ctypes/", "http/", "multiprocessing/", "unittest/", "wsgiref/"),
    *("xmlrpc/", "_pydatetime.", "_pyio.", "doctest.", "imaplib.", "mailbox.", "optparse."),
    *("pdb.", "pickletools.", "pydoc.", "smtplib.", "argparse.", "tarfile."),
    # A device reads only what Yams wrote. The one code page that ZIP files need is loaded below.
    *("encodings/cp", "encodings/iso", "encodings/mac_", "encodings/koi8", "encodings/euc_"),
)


def repack(source: str, root: str, target: str, is_compiled: Callable[[str], bool]) -> None:
    """The archive is not compressed: the whole of it will be, which gives less."""
    with ZipFile(source) as before, ZipFile(target, "w") as after:
        for name in sorted(before.namelist()):
            content, path = before.read(name), f"{root}/{name}"
            if name.endswith(".py") and is_compiled(path):
                # Pyodide reads its own docstrings, and the app keeps its assertions.
                level = 0 if "pyodide/" in name or name.startswith(("exercises", "trainer")) else 2
                code = compile(content, path, "exec", dont_inherit=True, optimize=level)
                after.writestr(ZipInfo(f"{name}c"), MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
            elif not name.startswith(NEVER_USED):
                after.writestr(ZipInfo(name), content)


def main() -> None:
    repack("/sources.zip", "/app", "/app.zip", lambda _: True)
    with ZipFile("/app.zip") as app:
        app.extractall("/app")
    sys.path.insert(0, "/app")
    for name in ("trainer_app.pocket.device", "encodings.utf_8_sig", "encodings.cp437"):
        import_module(name)
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    library = next(path for path in sys.path if path.endswith(".zip"))
    repack(library, library, "/library.zip", loaded.__contains__)


if __name__ == "__main__":
    main()
