import gzip
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from trainer_app.board_files import board_files, release_of
from trainer_app.server.light_page import files_path


def test_any_change_to_a_file_makes_another_release():
    files = board_files()
    changed = {release_of({**files, path: files[path] + b" "}) for path in files}
    assert len(changed - {release_of(files)}) == len(files)


def test_files_are_compressed_and_kept_only_under_their_own_release(server):
    def get(path, **headers):
        with urlopen(Request(f"{server.url}/{path}", headers=headers)) as response:
            return response.headers["cache-control"], response.read()

    path, styles = f"{files_path()}/board.css", board_files()["board.css"]
    assert get(path) == ("public, max-age=31536000, immutable", styles)
    assert gzip.decompress(get(path, **{"accept-encoding": "gzip"})[1]) == styles
    assert get("yams/files/older/board.css") == ("no-store", styles)
    keeping, page = get("play")
    assert keeping == "no-store"
    assert path.encode() in page
    with pytest.raises(HTTPError, match="404"):
        get(f"{files_path()}/board/hosts/plain-page.html")
