import io
import sys

import pytest
from pypdf import PdfReader

from exercises.worksheets.recipe import KINDS, SHEET_TOPICS
from trainer_app import long_jobs
from trainer_app.content import DATA, levels, notation_of
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.printing import worksheets
from trainer_app.printing.cards import cards
from trainer_app.printing.compiling import unprintable
from trainer_app.printing.for_families import home_packs, parents_reports
from trainer_app.printing.worksheets import BY_NEED, Order, sheets_for, title_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.school.set_up import SetUp


def texts(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


@pytest.fixture
def printed(yams, folder, tmp_path):
    def run(*options):
        sheets = yams.json("worksheet", *options, "-o", tmp_path / "out.pdf", "--data", folder.root)
        return sheets["sheets"], texts((tmp_path / "out.pdf").read_bytes())

    return run


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in SHEET_TOPICS])
def test_each_sheet_is_one_page_and_its_key_follows_with_every_answer(printed, kind):
    for level, options in zip(
        levels(),
        ("--lang en", "--lang fr", "--lang de --paper letter", "--large-print"),
        strict=True,
    ):
        sheets, pages = printed(
            "--kind",
            kind,
            "--level",
            level,
            *options.split(),
            "--pages",
            2,
            "--answers",
            "--seed",
            1,
        )
        notation = notation_of("de" if "--lang de" in options else "fr")
        assert len(pages) == 2 + bool(sheets[0]["items"])
        for sheet, page in zip(sheets, pages, strict=False):
            assert sheet["code"] in page
            key = pages[-1].partition(sheet["code"])[2]
            for item in sheet["items"]:
                solved = item["question"].replace("?", str(item["answer"]))
                is_written_out = item["question"][0].isdigit() and "hidden" not in item
                is_written_out &= kind != "totals"
                wanted = notation.write(solved) if is_written_out else str(item["answer"])
                found = "".join(wanted.split()) in "".join(key.split())
                assert found, (item, key)


def test_a_code_prints_the_same_sheet_and_house_rules_need_their_file(printed, yams, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text((DATA / "rules/yams.toml").read_text().replace("= 25", "= 30"))
    first = printed("--rules", house, "--level", "cm", "--lang", "de", "--answers")
    code = first[0][0]["code"]
    assert printed("--code", code, "--rules", house, "--answers") == first
    assert "other rules" in yams.error("worksheet", "--code", code, "-o", tmp_path / "x.pdf")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--pages 501", "500"),
        ("--pages 501 --answers", "500"),
        ("--pages 0", "one page"),
        ("--kind maze", "maze"),
        ("--code 1234", "mistyped"),
        ("--players 11", "10"),
    ],
)
def test_a_refused_order_leaves_the_existing_file(yams, tmp_path, options, cause):
    (tmp_path / "out.pdf").write_bytes(b"before")
    assert cause in yams.error("worksheet", *options.split(), "-o", tmp_path / "out.pdf")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"before"]


def test_names_print_as_text_whatever_they_hold(printed, folder):
    names = ["#panic() *a* $b$ \\ <c>", "W" * 40, "Ελένη", "Çağla"]
    for name in names:
        add_pupil(folder, Pupil("", name))
    sheets, pages = printed("--all-pupils")
    assert len({sheet["code"] for sheet in sheets}) == len(pages) == 4
    assert all(sheet["name"] in page for sheet, page in zip(sheets, pages, strict=True))
    assert unprintable([*names, "\U000e0041\U00016fe0\U00018aff"]) == [
        "\U000e0041\U00016fe0\U00018aff"
    ]


def test_families_get_a_one_page_report_and_a_pack(folder):
    fill_with_demo(folder, words_in("fr"), 3, 300)
    pupils = all_pupils(folder)
    reports = texts(parents_reports(folder, pupils).pdf())
    assert [pupil.name in page for pupil, page in zip(pupils, reports, strict=True)] == [True] * 3
    assert "retenue oubliée" in reports[1]
    pack = texts(home_packs(folder, pupils[2:], 1).pdf())
    [own] = sheets_for(folder, pupils[2:], Order(1, BY_NEED))
    titles = [
        "Les règles",
        "Feuille de score",
        "Feuille de score",
        title_of(own.recipe, words_in("fr")),
        "Compte les",
        "La meilleure",
        "Corrigé",
    ]
    assert all(title in page for title, page in zip(titles, pack, strict=True))


def test_a_long_order_is_joined_in_order_and_a_terminal_sees_it_advance(
    yams, tmp_path, monkeypatch
):
    monkeypatch.setattr(long_jobs, "QUIET_SECONDS", 0)
    monkeypatch.setattr(worksheets, "_KEYS_AT_ONCE", 4)
    command = ("worksheet", "--pages", 9, "--answers", "-o", tmp_path / "out.pdf")
    assert yams.run(*command)[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, err = yams.run(*command)
    assert "Laying out the pages… 50%" in err
    assert err.endswith(" \r")
    codes, pages = out.split()[:9], texts((tmp_path / "out.pdf").read_bytes())
    assert all(code in page for code, page in zip(codes, pages[:9], strict=True))
    assert all(code in " ".join(pages[9:]) for code in codes)
    assert PdfReader(tmp_path / "out.pdf").metadata.title == words_in("fr")("kind.hands")


@pytest.mark.parametrize("name", ["Léa 🎲", "Léa 😀", "Léa ⚀", "தமிழ்", "Léa \U00018aff"])
def test_a_name_is_warned_of_exactly_when_it_prints_a_box(folder, name):
    document = cards(folder, [add_pupil(folder, Pupil("", name))], "http://school", SetUp.HOME)
    [page] = PdfReader(io.BytesIO(document.pdf())).pages
    operations = page.get_contents().operations
    shown = [values for values, operator in operations if operator == b"Tj"]
    shown += [values[0] for values, operator in operations if operator == b"TJ"]
    runs = [run.original_bytes for line in shown for run in line if hasattr(run, "original_bytes")]
    has_box = any(run[at : at + 2] == b"\0\0" for run in runs for at in range(0, len(run), 2))
    assert unprintable([name]) == [name] * has_box
