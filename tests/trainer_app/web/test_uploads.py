import io

from trainer_app.web.uploads import MB_OF_ONE_SPACE, TOTAL_MB, Upload, Uploads

MB = 2**20


def send(uploads, space, name, megabytes):
    if is_taken := uploads.reserve((space, name), space, megabytes * MB):
        uploads.keep((space, name), Upload(name, io.BytesIO(b"text")))
    return is_taken


def held(uploads):
    return sorted(name for _, name in uploads._held)


def test_a_space_makes_room_among_its_own_files():
    uploads = Uploads()
    for space, name in (("b", "theirs"), ("a", "first"), ("a", "second"), ("a", "third")):
        assert send(uploads, space, name, MB_OF_ONE_SPACE // 2)
    assert held(uploads) == ["second", "theirs", "third"]


def test_when_all_is_taken_the_space_that_holds_most_gives_way():
    uploads = Uploads()
    send(uploads, "small", "list", 1)
    for space in "abcd":
        send(uploads, space, space, MB_OF_ONE_SPACE - (space != "c"))
    assert send(uploads, "e", "e", TOTAL_MB // 10)
    assert held(uploads) == ["a", "b", "d", "e", "list"]


def test_files_on_their_way_count_and_are_never_dropped():
    uploads = Uploads()
    assert uploads.reserve(("a", "slow"), "a", MB_OF_ONE_SPACE * MB)
    uploads.drop_idle(0)
    uploads.drop_files("a")
    assert (send(uploads, "a", "more", 1), held(uploads)) == (False, ["slow"])


def test_a_file_that_nobody_uses_is_closed():
    uploads, content = Uploads(), io.BytesIO(b"text")
    uploads.reserve(("a", "list"), "a", 4)
    uploads.keep(("a", "list"), Upload("list", content))
    uploads.drop_idle()
    assert uploads.find("a", "list", "list").read() == b"text"
    uploads.drop_idle(0)
    assert content.closed
