import io
import random
import subprocess
import sys

import pytest
from xlsxwriter import Workbook

from exercises.messages import YamsError
from trainer_app.rosters.entries import read_lines
from trainer_app.rosters.lines import Why
from trainer_app.rosters.names import looks_misread
from trainer_app.rosters.sheets import read_sheets


def lines_of(content):
    raw = content if isinstance(content, bytes) else content.encode()
    return read_lines(read_sheets(raw, "list"), "list")


def summary(content):
    def told(line):
        if line.why:
            return f"{line.number} {line.why}"
        parts = line.entry.first_name, line.entry.level, line.entry.class_name
        return " ".join(filter(None, parts))

    return ", ".join(told(line) for line in lines_of(content) if not line.is_header)


LISTS = {
    "Ugo ROY\nLou REY (PAI)\nEve LE BON *": "Ugo, Lou, Eve",
    "Vorname;Klasse\nUte;3a\nKai;dto.\nUwe;//": "Ute ce2 3a, Kai ce2 3a, Uwe ce2 3a",
    "Grade:,3\nFirst name\nIvy": "1 title, Ivy ce2",
    "Name;Vorname\nAlt;Ute\nLehrerin:;Alt\nSchule;Liste der Kinder": "Ute, 3 note, 4 title",
    "Élève;Test\nROY Ugo;9\nNote max;9\nAbsents;0": "Ugo, 3 note, 4 total",
    "Prénom;Classe\nUgo;PIES.\nLou;Pies\nEve;Pies": "Ugo Pies, Lou Pies, Eve Pies",
    "ROY Ugo\nLISTE Lou\nListe des absents": "Ugo, Lou, 3 title",
    "Student;Quiz\nDue date;9/12\nNg, Ivy;9": "2 note, Ivy",
    "Vorname\n4. Klasse (Frau Alt)\nUte": "2 title, Ute cm",
    "Nom;Prénom;Né le\nTOTAL;Ugo;2019\nCLASSE;Lou;2019\nTotal;2;": "Ugo, Lou, 4 total",
    "Classe;Prénom\nClasse 7;Ugo\nClasse 7;Max": "Ugo Classe 7, Max Classe 7",
    'Student,Test\nMax Points,20\n"Fox, Max",9\nClass average,9': "2 total, Max, 4 total",
    'Nom;Prénom;Niveau;Classe\nROY;Ugo;CP;A\n";Lou;";"\nREY;Eve;idem;B': "Ugo cp A, Lou cp A, Eve cp B",
    'Prénom;Note\nUgo;"lent\nLou;\nEve;vif"\nKai;': "Ugo, Lou, Eve, Kai",
    'Nom;Prénom;Adresse\nROY;Ugo;"1 rue Haute\nLille"\nREY;Lou;': "Ugo, Lou",
    '"Ugo\nLou\nEve"': "Ugo, Lou, Eve",
    "Klasse;Vorname\n1b;Ute\n;Kai\n3a;Uwe": "Ute cp 1b, Kai cp 1b, Uwe ce2 3a",
    "Vorname;Klasse\nUte;1b\nKai;": "Ute cp 1b, Kai",
    "username,firstname,lastname,cohort1\nu1,Ute,Alt,2c": "Ute ce1 2c",
    "name;foreName;longName;klasse.name\nAltUte;Ute;Alt;3a": "Ute ce2 3a",
    "Vorname;Jahrgangsstufe\nUte;04": "Ute cm",
    "sep=,\nROY,Ugo\nREY,Lou": "1 title, Ugo, Lou",
    "Nom;Prénom\nROY;Ugo\nLes CM2\nPrénom;Nom\nLou;REY": "Ugo, 3 title, Lou cm",
    "CP\nPrénom\nUgo\nLou\nPrénom\nEve": "1 title, Ugo cp, Lou cp, Eve cp",
    "Nom;Prénom;;Nom;Prénom\nROY;Ugo;;REY;Lou\nRAY;Eve": "Ugo, Eve, Lou",
    "Élève\nd'ORS Ugo\nvan DAM Lou\nEve McLEAN": "Ugo, Lou, Eve",
    "Ugo (CP)\nLou - CE2\n2 élèves": "Ugo cp, Lou ce2, 3 total",
    "Prénom;Né le\nUgo;2019\n#REF!;2019\nÉdité le 01/09/2026": "Ugo, 3 no_name, 4 note",
    "<table><tr><td>Prénom<td>Classe<tr><td>Ugo<td rowspan=2>A<tr><td>Lou": "Ugo A, Lou A",
}


@pytest.mark.parametrize("content", LISTS, ids=range(len(LISTS)))
def test_the_columns_say_who_is_a_pupil_before_the_words_do(content):
    assert summary(content) == LISTS[content]


def test_a_workbook_is_read_as_it_is_shown():
    file = io.BytesIO()
    with Workbook(file) as book:
        old, notes, sheet = map(book.add_worksheet, ("Avant", "Notes", "Liste"))
        old.write_column(0, 0, ["Prénom", "Kai"])
        notes.write(0, 0, "Piscine")
        sheet.write_column(1, 1, ["Prénom", "Ugo", "Lou", "Eve"])
        sheet.write(1, 2, "Classe")
        sheet.merge_range(2, 2, 3, 2, "Pies")
        sheet.activate()
        old.hide()
    assert summary(file.getvalue()) == (
        "Ugo Pies, Lou Pies, Eve, 1 hidden_sheet, 2 hidden_sheet, 1 other_sheet"
    )
    hidden = [line for line in lines_of(file.getvalue()) if line.why is Why.HIDDEN_SHEET]
    assert hidden[-1].entry.first_name == "Kai"


ACCENTED = "Léa Zoé Inès Noël Anaïs François Jérôme Émile Björn Käte Jürgen".split()  # noqa: SIM905


@pytest.mark.parametrize(
    ("saved", "read"),
    [(one, "sloppy-windows-1252") for one in ("cp850", "mac_roman", "utf-8")]
    + [("cp1252", "mac_roman")],
)
def test_a_misread_name_does_not_look_like_a_name(saved, read):
    import ftfy.bad_codecs  # noqa: F401

    seen = [name.encode(saved).decode(read) for name in ACCENTED]
    assert [name for name in seen if not looks_misread(name)] == []


def test_real_names_do_not_look_misread():
    others = ["Saša", "Miloš", "Çağla", "Šimon", "N’Golo", "Marie-Ève", "ZOÉ", "d'ÉON", "João"]
    others += ["WEIß", "GRÖßER", "Gal·la", "Nguyễn", "明", "Lou “Lili”", "JOÃO", "Ștefan"]
    assert [name for name in ACCENTED + others if looks_misread(name)] == []


def test_no_line_disappears_unseen():
    headers = ["Nom;Prénom;Classe", "Prénom", "Classe;Élève", "CP;CE2", "Nom;Prénom;;Nom;Prénom"]
    cells = [
        "ROY",
        "Ugo",
        "Lou",
        "REY Eve",
        "CE1",
        "Total",
        "12",
        "",
        "",
        '"',
        "Liste",
        "-",
        "L\u201aa",
    ]
    read = 0
    for seed in range(400):
        dice = random.Random(seed)
        rows = [";".join(dice.choices(cells, k=dice.randint(1, 5))) for _ in range(8)]
        for _ in range(dice.randint(1, 2)):
            rows.insert(dice.randint(0, 3), dice.choice(headers))
        try:
            lines = lines_of("\n".join(rows))
        except YamsError:
            continue
        read += 1
        filled = {number for number, row in enumerate(rows, 1) if row.strip(";")}
        assert {line.number for line in lines} == filled, rows
        assert len({line.place for line in lines}) == len(lines), rows
        assert all(line.entry.first_name for line in lines if line.is_pupil), rows
    assert read > 200


def test_no_child_in_a_full_row_is_left_out():
    surnames = ["LIST", "TOTAL", "CLASSE", "Klasse", "NOMBRE", "ÉCOLE", "Mean", '"', "O'NEIL"]
    remarks = ["", '"', '"lent', 'vif"', "Total", "12/20", "CE1", "Liste 2026"]
    for seed in range(200):
        dice = random.Random(seed)
        firsts = dice.choices(["Ugo", "Max", "Min", "Nan", "Marie Lou"], k=6)
        order, separator = dice.sample(range(4), 4), dice.choice(";,\t")
        rows = [("Nom", "Prénom", "Classe", "Remarque")] + [
            (dice.choice(surnames), first, f"Classe {at}", dice.choice(remarks))
            for at, first in enumerate(firsts)
        ]
        text = "\n".join(separator.join(row[at] for at in order) for row in rows)
        found = [line.entry.first_name for line in lines_of(text) if line.is_pupil]
        assert found == firsts, text


def test_a_command_that_reads_no_text_of_a_person_does_not_load_ftfy(tmp_path):
    script = (
        "import sys; from trainer_app.cli.main import main;"
        "from trainer_app.content import shipped_rules; shipped_rules();"
        "main(['pupil', 'add', 'Ugo', '--data', sys.argv[1]]);"
        "main(['pupil', 'list', '--data', sys.argv[1]]); sys.exit('ftfy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True, capture_output=True)
