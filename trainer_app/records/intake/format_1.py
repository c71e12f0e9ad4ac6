"""The files of format 1 (docs/data.md), read into a store: a folder, a backup or a browser's.

A file that holds anything which the store cannot take, such as a teacher's remarks, is set aside.
"""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from fnmatch import filter as matching
from typing import Any

from exercises.messages import YamsError, say
from exercises.yams.rule_file import rules_from_table
from trainer_app.files import decode
from trainer_app.records.answers import rows as answer_rows
from trainer_app.records.answers.history import add_answers
from trainer_app.records.answers.log import log_name
from trainer_app.records.answers.parsing import parse_answers, row_from_cells
from trainer_app.records.games.finished_games import DAMAGE, json_text, read_games
from trainer_app.records.games.journal import replay, reseated
from trainer_app.records.games.open_games import end_game
from trainer_app.records.games.work import AMONG, WORK_TABLES, add_entries, read_entry
from trainer_app.records.intake.sent import note_sent, stamp_of
from trainer_app.records.school import pupils
from trainer_app.records.school.assignments import read_work, store_work
from trainer_app.records.school.batches import Batch, store_batch
from trainer_app.records.school.challenges import Challenge, store_challenge
from trainer_app.records.school.grades import Decision, decision_of, store_decision
from trainer_app.records.school.groups import Group, store_group
from trainer_app.records.school.password import note_password_lost, store_password
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.storage.folder import Scratch
from trainer_app.records.storage.logs import mark_replaceable
from trainer_app.records.storage.side_files import add_notice, aside_name, stage_file
from trainer_app.spreadsheets.csv_files import find_table

# By its path in the folder, a way to read each file.
Files = Mapping[str, Callable[[], bytes]]
_LIST = pupils.PUPILS_FILE


def read_format_1(files: Files, names_strangers: bool = False) -> Scratch:
    """With `names_strangers`, a log whose pupil is on no list gets a pupil named by its id."""
    reader = _Reader(before_any_restore(files))
    reader.read_pupils(names_strangers)
    reader.read_work()
    reader.read_school()
    return reader.store


def before_any_restore(files: Files) -> Files:
    """A restore that was cut short had moved some of the files aside, and others in."""
    plan = json.loads(files["unpacking/plan.json"]()) if "unpacking/plan.json" in files else {}
    found = dict(files)
    if plan and f"unpacking/new/{plan['last']}" in files:

        def under(name: str) -> list[str]:
            return [one for one in files if f"{one}/".startswith(f"{name}/")]

        for name, arrives in plan["arrives"].items():
            if arrives and not under(f"unpacking/new/{name}"):
                found = {one: read for one, read in found.items() if one not in under(name)}
            old = under(f"unpacking/old/{name}")
            found |= {one.removeprefix("unpacking/old/"): files[one] for one in old}
    return found


class _Reader:
    def __init__(self, files: Files) -> None:
        self.files, self.store = files, Scratch()
        self.ids: set[str] = set()
        self._set_aside: set[str] = set()

    def raw(self, name: str) -> bytes:
        return self.files[name]() if name in self.files else b""

    def named(self, *patterns: str) -> list[str]:
        return [name for pattern in patterns for name in sorted(matching(self.files, pattern))]

    def set_aside(self, name: str) -> None:
        if name not in self._set_aside and not name.startswith("written/"):
            self._set_aside.add(name)
            stage_file(self.store, kept := aside_name(name), self.raw(name))
            add_notice(self.store, say("store.not_all_read", file=name, kept=kept))

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        """One entry of a file goes in whole, or is left out."""
        try:
            with self.store.writing():
                yield
        except DAMAGE:
            self.set_aside(name)

    def read_pupils(self, names_strangers: bool) -> None:
        """The list wins over the app's own copy, which wins over a sync tool's."""
        logs = {name.removeprefix("answers/")[:-4] for name in self.named("answers/*.csv")}
        found: dict[str, pupils.Pupil] = {}
        unread: dict[str, pupils.Pupil] = {}
        for name in self.named(_LIST, "written/pupils.copy", "pupils?*.csv"):
            for line, is_cut in self._lines(name):
                if name in (_LIST, "written/pupils.copy") or line["id"] in logs:
                    try:
                        pupil = pupils.pupil_from_cells(
                            tuple(line.get(c, "") for c in pupils.COLUMNS)
                        )
                        (unread if is_cut else found).setdefault(pupil.id, pupil)
                    except DAMAGE:
                        self.set_aside(name)
                        with suppress(YamsError):
                            plain = pupils.Pupil(line["id"], line.get("name") or line["id"])
                            unread.setdefault(plain.id, pupils.checked(plain))
        for one in sorted(logs if names_strangers else ()):
            if not _owner(f"{one}.", {*found, *unread}):
                unread[one] = pupils.Pupil(one, one[: pupils.MAX_NAME])
        found |= {one: unread[one] for one in unread if one not in found}
        self.ids = {one for one in found if pupils.PUPIL_ID.fullmatch(one)}
        if not self.ids and _LIST in self._set_aside and not names_strangers:
            raise YamsError("problem.no_header", file=_LIST, columns="id, name")
        pupils.store_pupils(self.store, (found[one] for one in found if one in self.ids))
        self.store.run("DELETE FROM other_ids WHERE id IN (SELECT id FROM pupils)")
        mark_replaceable(self.store, _LIST, self.raw(_LIST))

    def _lines(self, name: str) -> Iterator[tuple[dict[str, str], bool]]:
        """Each line's cells by column, and whether the file ends in the middle of it."""
        text = decode(self.raw(name))
        table = find_table(text, ("id", "name"))
        if text.strip() and (not table or set(table.names) - {"", *pupils.COLUMNS}):
            self.set_aside(name)
        for row in table.rows if table else ():
            assert table
            is_cut = row == table.rows[-1] and len(row[1]) < len(table.names) and text[-1] != "\n"
            yield {"id": "", **dict(zip(table.names, row[1], strict=False))}, is_cut

    def read_work(self) -> None:
        files = defaultdict(list)
        for name in self.named("answers/*.csv", "written/*.answers.copy", "games/*.jsonl"):
            files[_owner(name.partition("/")[2], self.ids)].append(name)
        for name in files.pop("", []):
            self.set_aside(name)
        for pupil_id, names in files.items():
            # The log has the corrections made by hand, so its rows win.
            names.sort(key=lambda name: (name != log_name(pupil_id), "written/" not in name))
            self._read_answers(pupil_id, [name for name in names if "games/" not in name])
            for name in sorted((one for one in names if "games/" in one), key=len):
                for line in filter(bytes.strip, self.raw(name).splitlines()):
                    with self.reading(name):
                        add_entries(self.store, pupil_id, [read_entry(line)[1]])
        for name in self.named("ended/*.jsonl", "open/*.jsonl"):
            self._read_journal(name)
        for name in self.named("matches/*.json"):
            with suppress(*DAMAGE):  # It only serves to undo, which the family's file does too.
                self._read_match(name)

    def _read_answers(self, pupil_id: str, names: list[str]) -> None:
        rows: dict[str, answer_rows.Row] = {}
        log, lost = self.raw(log_name(pupil_id)), list[str]()
        for name in names:
            if (raw := self.raw(name)) == log and rows:
                continue
            answers = parse_answers(decode(raw), name)
            if answers.problems or answers.has_remarks:
                self.set_aside(name)
            for row in answers.rows.values():
                own = rows.setdefault(row.id, row)
                if lost and name.startswith("written/"):
                    rows[row.id] = own._replace(**{one: getattr(row, one) for one in lost})
            lost = answers.lost_columns if name == log_name(pupil_id) else lost
        add_answers(self.store, pupil_id, rows.values())
        mark_replaceable(self.store, log_name(pupil_id), log)

    def _read_journal(self, name: str) -> None:
        """A last line that was cut short is a move that nobody saw accepted, and is left out."""
        lines = []
        for line in self.raw(name).split(b"\n")[:-1]:
            with self.reading(name):
                entry = json.loads(line)
                logged, doubted = entry.pop("row", None), entry.pop("row_in_doubt", None)
                for row in map(
                    row_from_cells, filter(None, [*entry.pop("settled_rows", []), logged])
                ):
                    add_answers(self.store, row.pupil, [row] * (row.pupil in self.ids))
                if logged or doubted:
                    row = row_from_cells(logged or doubted)
                    entry |= {"expected": row.expected, **({"in_doubt": row.ms} if doubted else {})}
                entry.pop("number", None)
                lines.append(json_text(entry))
        journal = None if name in self._set_aside else replay("\n".join(lines))
        if journal and (gone := set(journal.pupils) - self.ids):
            journal = reseated(journal, dict.fromkeys(gone))
        starter = _owner(name.partition("/")[2], self.ids)
        if journal and journal.state.is_over:
            end_game(self.store, journal)
        elif (
            not journal
            or not starter
            or not self.store.add(
                "open_games", [(journal.id, starter, journal.setup.mode.value, journal.text)]
            )
        ):
            self.set_aside(name)

    def _read_match(self, name: str) -> None:
        pupil_id, sender, _ = name.removeprefix("matches/").split(".")
        table = json.loads(self.raw(name))
        ids = [*table["answers"], *(read_entry(json.dumps(one))[0] for one in table["games"])]
        self.store.add("matches", [(pupil_id, sender, str(table["name"]))])
        for work in WORK_TABLES:
            change = f"UPDATE {work} SET sender = ? WHERE pupil = ? AND id {AMONG}"
            self.store.run(change, sender, pupil_id, json.dumps(ids))

    def read_school(self) -> None:
        for stem, read in _ENTRY_READERS.items():
            table = {}
            with self.reading(name := f"{stem}.json"):
                table = {**json.loads(decode(self.raw(name)) or "{}")}
            for key, stored in table.items():
                with self.reading(name):
                    read(self, key, stored)
        if "secrets.json" in self._set_aside:
            note_password_lost(self.store)

    def listed(self, ids: list[str]) -> list[str]:
        return [one for one in ids if one in self.ids]

    def _setting(self, name: str, value: object) -> None:
        change_settings(self.store, **{name: value})
        read_settings(self.store)

    def _assignment(self, key: str, stored: Any) -> None:
        if whose := self.listed(stored["pupils"]):
            store_work(
                self.store, read_work(key, whose, stored["tasks"], stored["since"], stored["due"])
            )

    def _challenge(self, key: str, stored: Any) -> None:
        rules = rules_from_table(stored["rules"], stored["rules_id"], key)
        whose, time = (
            map(self.listed, (stored["pupils"], stored["waiting"])),
            datetime.fromisoformat(stored["time"]),
        )
        store_challenge(self.store, Challenge(key, time, stored["seed"], rules, *whose))

    def _group(self, key: str, stored: Any) -> None:
        if whose := self.listed(stored["pupils"]):
            store_group(self.store, Group(key, stored["name"], tuple(whose)))

    def _batch(self, key: str, stored: Any) -> None:
        sheets = [(one, code) for one, code in stored["sheets"] if one in self.ids]
        store_batch(self.store, Batch(key, datetime.fromisoformat(stored["time"]), sheets))

    def _grades(self, pupil_id: str, terms: Any) -> None:
        for term, stored in terms.items():
            store_decision(self.store, pupil_id, term, Decision(**stored))
            decision_of(self.store, pupil_id, term)

    def _secret(self, name: str, stored: Any) -> None:
        if name == "password":
            store_password(self.store, {one: stored[one] for one in ("cost", "salt", "scrypt")})
        elif name == "links":
            self.store.run_each(
                "UPDATE cards SET key = ? WHERE pupil = ?",
                zip(stored.values(), stored, strict=True),
            )
        elif name == "replaced":
            self.store.add("ended_cards", list(zip(stored)))

    def _browser(self, cookie_digest: str, who: object) -> None:
        if isinstance(who, str) and who in self.ids:
            self.store.add("sign_ins", [(cookie_digest, who, None, 0)])

    def _links(self, _: str, fragments: list[str]) -> None:
        self.store.add("links", list(zip(fragments)))

    def _sent(self, pupil_id: str, stamp: str) -> None:
        checksum = zlib.crc32(self.raw(log_name(pupil_id)))
        if stamp == f"{checksum:08x}-{len(read_games(self.store, pupil_id))}":
            note_sent(self.store, pupil_id, stamp_of(self.store, pupil_id))


_ENTRY_READERS: dict[str, Callable[[_Reader, str, Any], None]] = {
    "settings": _Reader._setting,
    "assignments": _Reader._assignment,
    "challenges": _Reader._challenge,
    "groups": _Reader._group,
    "batches": _Reader._batch,
    "grades": _Reader._grades,
    "secrets": _Reader._secret,
    "browsers": _Reader._browser,
    "links": _Reader._links,
    "sent": _Reader._sent,
}
OLD_FILES = [f"{stem}.json" for stem in _ENTRY_READERS]


def _owner(file: str, ids: set[str]) -> str:
    """Sync tools add to a name: `p1 (conflicted copy).csv`, `p1.sync-conflict-…`, `p1-LAPTOP`."""
    starts = [file[: mark.start()] for mark in re.finditer(r"[\W_]", file)]
    return next((start for start in reversed(starts) if start in ids), "")
