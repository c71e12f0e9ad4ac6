"""A table as the fragment of a link: `#yams1-`, letters and digits, and a closing `0`."""

import json
import re
import zlib
from base64 import b32decode, b32encode
from typing import Any
from urllib.parse import unquote

from exercises.messages import YamsError

LINK_FORMAT = 1
LONGEST_FRAGMENT = 4000
# A link may be pasted with the message around it.
LONGEST_TEXT = 20_000
LARGEST_TABLE = 64_000

Table = dict[str, Any]

# Base 32 has no 0, and nothing that a message app takes for punctuation or for italics.
# A mail may break the line.
_FRAGMENT = re.compile(r"(?:^|#)yams([0-9]{1,6})-([a-z2-7\s>]*)(0?)")
# Compression refers to this text, which keeps a QR code small. Part of format 1: never edit it.
_USUAL_TEXT = (
    b'{"id":"high","figure":"high","count":"all"},{"id":"low","figure":"low","count":"all"},'
    b'"figure":"exactly","dice":[1,2,3,4,5],"count":"figure","count":"matching","plus_excess":true'
    b'"faces":[1,2,3,4,5,6],"target":185,"bonus":{"threshold":63,"points":35,"plus_excess":false},'
    b'"box":[{"id":"ones","figure":"face","face":1},{"id":"twos","figure":"face","face":2},'
    b'{"id":"threes","figure":"face","face":3},{"id":"fours","figure":"face","face":4},'
    b'{"id":"fives","figure":"face","face":5},{"id":"sixes","figure":"face","face":6},'
    b'{"id":"three_of_a_kind","figure":"alike","count":"all","size":3},'
    b'{"id":"four_of_a_kind","figure":"alike","count":"all","size":4},'
    b'{"id":"full_house","figure":"full_house","count":"none","points":25},'
    b'{"id":"small_straight","figure":"run","count":"none","points":30,"size":4},'
    b'{"id":"large_straight","figure":"run","count":"none","points":40,"size":5},'
    b'{"id":"yams","figure":"alike","count":"none","points":50,"size":5},'
    b'{"id":"chance","figure":"any","count":"all"}]'
    b"step_sums times_sign subtotals columns bonus_distance comparisons target_gap long_addition "
    b"dice_only missing_factors addition_facts multiplication_facts mental_sums complements "
    b'{"kind":"homework","made":17,"class":"","work":[{"tasks":[{"count":2,"topic":"table_"}],'
    b'"since":"2027-01-01T00:00:00+01:00","due":"2027-","for":[]}],"challenges":[{"id":"c","time":'
    b'"seed":"","after":{},"house_rules":[{"rules_id":"house-","rules":{"name":"'
    b'{"kind":"child","made":18,"id":"p","name":"","picture":"","level":"ce1","language":"fr",'
    b'"rules_id":"yams-","switches":{},"read_aloud":null,"coach":true,"also":"","weakest":[["x",'
)


def pack(table: Table) -> str:
    raw = json.dumps(table, ensure_ascii=False, separators=(",", ":")).encode()
    packer = zlib.compressobj(9, wbits=-zlib.MAX_WBITS, zdict=_USUAL_TEXT)
    letters = _spelled(packer.compress(raw) + packer.flush())
    if len(raw) > LARGEST_TABLE or len(letters) > LONGEST_FRAGMENT:
        raise YamsError("error.link_holds_too_much")
    return f"#yams{LINK_FORMAT}-{letters}0"


def fragment_in(text: str) -> str:
    """The first link's fragment, without what a message has put around it or into it."""
    if len(text) > LONGEST_TEXT:
        raise YamsError("error.link_too_large")
    found = _FRAGMENT.search(unquote(text).strip().lower())
    if not found:
        raise YamsError("error.link_missing")
    if int(found[1]) > LINK_FORMAT:
        raise YamsError("error.link_newer")
    letters = re.sub(r"[\s>]", "", found[2])
    if len(letters) > LONGEST_FRAGMENT:
        raise YamsError("error.link_too_large")
    if int(found[1]) != LINK_FORMAT or not found[3]:
        raise YamsError("error.link_damaged")
    return f"#yams{LINK_FORMAT}-{letters}0"


def unpack(text: str) -> Table:
    letters = fragment_in(text).partition("-")[2][:-1]
    try:
        packed = b32decode(letters + "=" * (-len(letters) % 8), casefold=True)[:-4]
        if _spelled(packed) != letters:
            raise ValueError("checksum")
        unpacker = zlib.decompressobj(-zlib.MAX_WBITS, zdict=_USUAL_TEXT)
        raw = unpacker.decompress(packed, LARGEST_TABLE + 1)
        if len(raw) > LARGEST_TABLE:
            raise YamsError("error.link_too_large")
        return {**json.loads(raw)}
    except (ValueError, TypeError, RecursionError, zlib.error) as error:
        raise YamsError("error.link_damaged") from error


def _spelled(packed: bytes) -> str:
    """With its checksum."""
    return b32encode(packed + zlib.crc32(packed).to_bytes(4)).decode().rstrip("=").lower()
