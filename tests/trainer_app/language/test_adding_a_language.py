import json
import shutil
import subprocess
import sys
from pathlib import Path

from pypdf import PdfReader

ROOT = Path(__file__).parents[3]


def test_a_copied_and_translated_folder_is_a_language_that_a_worksheet_code_keeps(tmp_path):
    for name in ("exercises", "trainer_app", "data"):
        shutil.copytree(ROOT / name, tmp_path / name)
    messages = tmp_path / "data/messages"
    shutil.copytree(messages / "en", messages / "es", dirs_exist_ok=True)
    paper = messages / "es/paper.toml"
    paper.write_text(paper.read_text("utf-8").replace("Date", "Fecha"), "utf-8")

    def printed(*options):
        command = ["worksheet", *options, "-o", "out.pdf", "--data", "school", "--json"]
        out = subprocess.check_output([sys.executable, "-m", "trainer_app", *command], cwd=tmp_path)
        return json.loads(out)["sheets"][0], PdfReader(tmp_path / "out.pdf").pages[0].extract_text()

    sheet, text = printed("--lang", "es")
    assert "Fecha" in text
    assert printed("--code", sheet["code"]) == (sheet, text)
