import re
import tomllib
from xml.etree import ElementTree

import pytest

from trainer_app.content import DATA, pictures
from trainer_app.language.translation import languages, words_in

LISTED = tomllib.loads((DATA / "things.toml").read_text("utf-8"))
IDS = {"thing": [thing["id"] for thing in LISTED["thing"]], "sticker": LISTED["stickers"]}
SHAPES = {"svg", "g", "path", "circle", "ellipse", "rect"}
INK = "#2b2118"
READABLE = 4.5


def of_kind(kind):
    return [thing for thing in LISTED["thing"] if thing["kind"] == kind]


def colours_of(thing):
    drawing = (DATA / "pictures" / "things" / f"{thing['id']}.svg").read_text("utf-8")
    return re.findall(r"#[0-9a-f]+", drawing)


def luminance(colour):
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (byte / 255 for byte in bytes.fromhex(digits))
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    """The ratio of WCAG 2, from 1 to 21."""
    dark, light = sorted([luminance(one), luminance(other)])
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("group", IDS)
def test_all_that_is_listed_is_drawn_once_and_no_picture_is_unused(group):
    drawn = [path.stem for path in (DATA / "pictures" / f"{group}s").iterdir()]
    assert sorted(drawn) == sorted(IDS[group])


@pytest.mark.parametrize("group", IDS)
@pytest.mark.parametrize("language", languages())
def test_all_that_is_listed_has_a_name_of_its_own(language, group):
    names = {words_in(language).templates[f"{group}.{name}"] for name in IDS[group]}
    assert len(names) == len(IDS[group])


def test_things_are_fitted_to_animals_that_exist():
    assert set(LISTED["fit"]) <= set(pictures())


def test_pips_stand_out_from_every_colour_of_their_die():
    faint = [
        (dice["id"], colour)
        for dice in of_kind("dice")
        for colour in [dice["face"], *colours_of(dice)]
        if contrast(dice["pip"], colour) < READABLE
    ]
    assert faint == []


def test_dark_text_can_be_read_on_every_colour_of_a_table():
    faint = [
        (table["id"], colour)
        for table in of_kind("table")
        for colour in [table["colour"], *colours_of(table)]
        if contrast(INK, colour) < READABLE
    ]
    assert faint == []


def test_pictures_are_small_and_hold_plain_shapes_alone():
    for path in DATA.glob("pictures/*/*.svg"):
        assert path.stat().st_size < 5000, path.name
        for element in ElementTree.parse(path).iter():
            assert element.tag.partition("}")[2] in SHAPES, path.name
            assert not re.search(r"href|url\(|'style'", str(element.attrib)), path.name
