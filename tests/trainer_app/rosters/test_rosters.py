import io
import zipfile

import pytest
from xlsxwriter import Workbook

from trainer_app.records.school.pupils import all_pupils, renamed, save_pupil

SCHOOL = """Nom élève;Nom d'usage élève;Prénom élève;Date naissance;Niveau;Libellé classe;Identifiant classe
MARTIN;;Léa;2019-01-02;CE1;A;7
ROUX;MERCIER;Léa;2019-01-03;CM2;A;7
MARCHAND;;Léa;2019-01-04;COURS PREPARATOIRE;A;7
PETIT;;Zoé;2019-01-05;CE2;B;8
"""


def xlsx(cells):
    file = io.BytesIO()
    with Workbook(file) as book:
        book.add_worksheet("Notes").write(0, 0, "À ne pas oublier")
        sheet = book.add_worksheet()
        for (row, column), text in cells.items():
            sheet.write(row, column, text)
    return file.getvalue()


def ods(rows, merged=""):
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
    )
    body = body.replace(
        f"><text:p>{merged}<", f' table:number-rows-spanned="2"><text:p>{merged}<', bool(merged)
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {namespaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="A">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


ROWS = [line.split(";") for line in SCHOOL.splitlines()]
SAVED = {
    "windows": SCHOOL.encode("cp1252"),
    "mac": SCHOOL.replace("\n", "\r").encode("mac_roman"),
    "unicode text": SCHOOL.replace(";", "\t").encode("utf-16"),
    "title and total": f"Élèves\n\n{SCHOOL.replace(';', ',')},,,\nTotal : 4".encode(),
    "shouting": SCHOOL.upper().replace("'", "’").replace("PRÉNOM ÉLÈVE", "PRENOM *").encode(),
    "accents apart": SCHOOL.replace("é", "e\u0301").encode(),
    "xlsx": xlsx(
        {(r + 2, c + 1): cell for r, row in enumerate(ROWS) for c, cell in enumerate(row)}
    ),
    "ods": ods(ROWS),
    "html": f"<table><tr><td>{SCHOOL.replace(';', '</td><td>').replace(chr(10), '<tr><td>')}".encode(),
}


@pytest.fixture
def imported(yams, folder, tmp_path):
    def run(content, *options, run=yams.json):
        (tmp_path / "list").write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("pupil", "import", tmp_path / "list", "--data", folder.root, *options)

    return run


def names(result):
    return [pupil["name"] for pupil in result["pupils"]]


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_school_list_is_read_however_it_was_saved(imported, folder, content):
    found = imported(content, "--class", "a", "--dry-run")["pupils"]
    assert [tuple(pupil.values()) for pupil in found] == [
        ("Léa Mart.", "ce1", "A"),
        ("Léa Me.", "cm", "A"),
        ("Léa Marc.", "cp", "A"),
    ]
    assert not folder.root.exists()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Nan\n\n Null \n明\nMarie Lou", ["Nan", "Null", "明", "Marie Lou"]),
        ("=1+1\n<b>Léa</b>\n**Tom**", ["=1+1", "<b>Léa</b>", "**Tom**"]),
        ("CE1 2026-2027\nLéa\nTom", ["Léa", "Tom"]),
        ("Léa, Tom, Zoé", ["Léa", "Tom", "Zoé"]),
        ("Liste des CE1\n1. Léa\n2. Léa", ["Léa", "Léa 2"]),
        (
            "Élèves;Sexe\nDE LA TOUR Marie Lou;F\nN'DIAYE Aïssatou;F\nÉdité le 01/09/2026",
            ["Marie Lou", "Aïssatou"],
        ),
        ("Léa de MARTIN\nJean-Noël DIALLO", ["Léa", "Jean-Noël"]),
        ("Müller, Jörg\nYilmaz, Çağla", ["Jörg", "Çağla"]),
        ("Name;Vorname;Vorname der Mutter\nMüller;Jörg;Eva", ["Jörg"]),
        ("Prénom et nom\nLéa Martin\nTom Le Gall", ["Léa", "Tom"]),
    ],
)
def test_first_names_are_found_in_lists_typed_by_hand(imported, content, expected):
    assert names(imported(content)) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Date;Montant\n01/09/2026;12,50", "no column of first names"),
        ("Léa,Martin\nTom,Diallo", "no column of first names"),
        ("12\n13", "no column of first names"),
        ("Martin Léa\nDiallo Tom", "which is the first name"),
        ("Nom\nMARTIN\nDIALLO", "which is the first name"),
        ("Prénom;Prénom\nLéa;Anne", "two columns"),
        (SCHOOL.encode().decode("cp1252"), "CSV UTF-8"),
        (SCHOOL.encode("cp850"), "CSV UTF-8"),
        (SCHOOL.encode("utf-16")[:-1], "cut short"),
        ("", "no pupil"),
        (b"%PDF-1.7", "neither text nor"),
        (b"PK\x03\x04 cut short", "not a readable workbook"),
        (b"x" * 6_000_000, "5 MB"),
        ("Prénom\n" + "Léa\n" * 5001, "5,000"),
        (xlsx({(0, 0): "Prénom", (1_000_000, 16_000): "Léa"}), "grows too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cause(
    imported, yams, folder, content, cause
):
    assert cause in imported(content, run=yams.error)
    assert not folder.root.exists()


def test_only_first_name_level_and_class_are_stored(imported, folder):
    imported(SCHOOL)
    files = [path for path in folder.root.rglob("*") if path.is_file()]
    stored = b"".join(path.read_bytes() for path in files).decode("utf-8", "replace").upper()
    assert "ZOÉ" in stored
    assert not any(private in stored for private in ("MARTIN", "PETIT", "2019"))


def test_a_second_import_adds_newcomers_and_neither_doubles_nor_renames(imported, folder):
    imported(SCHOOL)
    save_pupil(folder, renamed(all_pupils(folder)[-1], "Zozo", {}))
    before = all_pupils(folder)
    imported(SCHOOL + "MARIE;;Léa;;CE1;A;7\nDUBOIS;;Tom;;CE1;A;7\n")
    assert [pupil.name for pupil in all_pupils(folder) if pupil not in before] == [
        "Léa Mari.",
        "Tom",
    ]
    assert len(all_pupils(folder)) == 6


@pytest.mark.parametrize(("encoding", "end"), [("cp1252", "\r\n"), ("mac_roman", "\r")])
def test_an_old_encoding_is_read_with_its_own_line_ends(imported, encoding, end):
    written = ["Zoé", "Björn", "Anaïs", "Éloïse", "François", "Inès", "Gül", "N’Golo"]
    assert names(imported(end.join(written).encode(encoding), "--dry-run")) == written


def test_a_misread_list_is_refused_whole_with_the_remedy(imported, yams, folder):
    error = imported("Tom\nZoé\n".encode("cp850"), run=yams.error)
    assert all(part in error for part in ("line 2", "Zo\u201a", "encoding", "CSV UTF-8"))
    assert not folder.root.exists()


def test_the_command_prints_each_line_that_it_leaves_out(imported, yams):
    content = "Sortie au musée\n\nNom;Prénom\nROY;Ugo\nREY;\nTotal;2"
    skipped = imported(content, "--dry-run")["skipped"]
    assert [(one["line"], one["why"]) for one in skipped] == [
        (1, "a title"),
        (5, "no first name"),
        (6, "a total or a mean"),
    ]
    assert "Line 5 left out, “REY”: no first name" in imported(content, run=yams.run)[1]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Vorname;Klasse\nUte;1b\nKai;02a\nUwe;Klasse 3\nPia;4 c", "Ute cp Kai ce1 Uwe ce2 Pia cm"),
        ("Classe de CP\nPrénom\nUgo\n\nCE2\nPrénom\nLou", "Ugo cp Lou ce2"),
        ("CP\nUgo\nCM1\nLou", "Ugo cp Lou cm"),
        ("CP,CE2\nUgo,Lou\n,Max", "Ugo cp Lou ce2 Max ce2"),
        ("CP;;CE2;\nNom;Prénom;Nom;Prénom\nROY;Ugo;REY;Lou", "Ugo cp Lou ce2"),
        ("1;Ugo;ROY;CP;M\n2;Lou;LE REY;CE2;F", "Ugo cp Lou ce2"),
        ("Ugo;CP\nLou;CE2", "Ugo cp Lou ce2"),
        ("CE2 2026-2027\nUgo\nLou", "Ugo ce2 Lou ce2"),
        ("Nom;Prénom\nROY;Ugo\nROY;Ugo", "Ugo R. ce1 Ugo R. 2 ce1"),
        ("Nom;Prénom;Né le\nROY;Ugo;2019-01-02\nROY;Ugo;2019-01-02", "Ugo ce1"),
    ],
)
def test_lists_laid_out_for_the_eye_keep_each_child_and_level(imported, content, expected):
    assert " ".join(f"{p['name']} {p['level']}" for p in imported(content)["pupils"]) == expected


def test_a_level_that_is_only_the_default_is_marked(imported, yams):
    lines = imported("Prénom;Niveau\nUgo;CE1\nLou;", run=yams.run)[1].splitlines()
    assert ["default level" in line for line in lines[:2]] == [False, True]


def test_a_merged_cell_of_an_ods_file_holds_for_its_rows_alone(imported):
    rows = [["Prénom", "Classe"], ["Ugo", "Pies"], ["Lou", ""], ["Eve", ""]]
    assert [p["class"] for p in imported(ods(rows, "Pies"))["pupils"]] == ["Pies", "Pies", ""]
