-- The store, `yams.sqlite3`. It needs SQLite 3.37. Times and dates are ISO 8601 text.
-- What is created `IF NOT EXISTS` is added to a store that lacks it. Any other lack is damage.
PRAGMA user_version = 2;

-- The school -----------------------------------------------------------------------------------

CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;

CREATE TABLE classes (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;

-- The columns are those of `pupils.csv`. An id names a file, so it has plain letters only.
CREATE TABLE pupils (
  id TEXT PRIMARY KEY CHECK (id GLOB '[A-Za-z]*' AND id NOT GLOB '*[^A-Za-z0-9_-]*'),
  class TEXT NOT NULL REFERENCES classes,
  name TEXT NOT NULL, level TEXT NOT NULL, language TEXT NOT NULL, picture TEXT NOT NULL,
  rules TEXT NOT NULL, target TEXT NOT NULL, switches TEXT NOT NULL, read_aloud TEXT NOT NULL,
  dice TEXT NOT NULL, coach TEXT NOT NULL, listed_as TEXT NOT NULL, listings TEXT NOT NULL,
  check_time TEXT NOT NULL, comfort TEXT NOT NULL
) STRICT;

-- A merged pupil's former id, or a child's id on their family's device, leads to one pupil.
CREATE TABLE other_ids (
  id TEXT PRIMARY KEY, pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE
) STRICT;
CREATE INDEX other_ids_by_pupil ON other_ids (pupil);

-- The key is the secret of the pupil's link. An ended card is known by its key's digest.
CREATE TABLE cards (
  pupil TEXT PRIMARY KEY REFERENCES pupils ON DELETE CASCADE, key TEXT NOT NULL UNIQUE
) STRICT;
CREATE TABLE ended_cards (digest TEXT PRIMARY KEY) STRICT;

-- A merged pupil's card leads to the kept pupil, and ends with that pupil's own card.
CREATE TABLE merged_cards (
  digest TEXT PRIMARY KEY, pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE
) STRICT;
CREATE TRIGGER card_replaced AFTER UPDATE OF key ON cards BEGIN INSERT OR IGNORE INTO ended_cards
  SELECT digest FROM merged_cards WHERE pupil = new.pupil; END;

-- The digest of each id of an erased pupil keeps a backup or a file from bringing them back.
CREATE TABLE erased (digest TEXT PRIMARY KEY) STRICT;

CREATE TABLE assignments (
  id TEXT PRIMARY KEY, tasks TEXT NOT NULL, since TEXT NOT NULL, due TEXT NOT NULL
) STRICT;
CREATE TABLE assigned (
  assignment TEXT NOT NULL REFERENCES assignments ON DELETE CASCADE,
  pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE, PRIMARY KEY (assignment, pupil)
) STRICT;

CREATE TABLE challenges (
  id TEXT PRIMARY KEY, time TEXT NOT NULL, seed TEXT NOT NULL, rules_id TEXT NOT NULL,
  rules TEXT NOT NULL
) STRICT;
CREATE TABLE challenged (
  challenge TEXT NOT NULL REFERENCES challenges ON DELETE CASCADE,
  pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
  is_waiting INTEGER NOT NULL, PRIMARY KEY (challenge, pupil)
) STRICT;

-- The teacher gave another go: the pupil's first game whose id comes after `after` counts.
CREATE TABLE IF NOT EXISTS further_goes (
  challenge TEXT NOT NULL REFERENCES challenges ON DELETE CASCADE,
  pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
  after TEXT NOT NULL, PRIMARY KEY (challenge, pupil, after)
) STRICT;

CREATE TABLE saved_groups (id TEXT PRIMARY KEY, name TEXT NOT NULL) STRICT;
CREATE TABLE members (
  saved_group TEXT NOT NULL REFERENCES saved_groups ON DELETE CASCADE,
  pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE, PRIMARY KEY (saved_group, pupil)
) STRICT;

-- A batch is one printing, with each pupil's sheet by its code.
CREATE TABLE batches (id TEXT PRIMARY KEY, time TEXT NOT NULL) STRICT;
CREATE TABLE printed (
  batch TEXT NOT NULL REFERENCES batches ON DELETE CASCADE,
  pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
  code TEXT NOT NULL, PRIMARY KEY (batch, pupil, code)
) STRICT;

-- What the teacher decided for a report card. `grades` is a JSON table by skill.
CREATE TABLE grades (
  pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
  term TEXT NOT NULL, grades TEXT NOT NULL, comment TEXT NOT NULL, PRIMARY KEY (pupil, term)
) STRICT;

-- A weekly goal holds from the Monday `since`, and with 0 days there is none. A class's goal and
-- plan go by its name, so that next year's pupils find them.
CREATE TABLE IF NOT EXISTS class_goals (
  class_name TEXT NOT NULL, since TEXT NOT NULL CHECK (since IS date(since)),
  days INTEGER NOT NULL CHECK (days BETWEEN 0 AND 7),
  questions INTEGER NOT NULL CHECK (questions >= 1), PRIMARY KEY (class_name, since)
) STRICT;

-- With nulls, the pupil has the class's goal again.
CREATE TABLE IF NOT EXISTS own_goals (
  pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
  since TEXT NOT NULL CHECK (since IS date(since)),
  days INTEGER CHECK (days BETWEEN 0 AND 7), questions INTEGER CHECK (questions >= 1),
  PRIMARY KEY (pupil, since), CHECK ((days IS NULL) = (questions IS NULL))
) STRICT;

-- `changes` is the JSON of the weeks that differ from the shipped plan. A stopped plan keeps them.
CREATE TABLE IF NOT EXISTS plans (
  class_name TEXT PRIMARY KEY, shipped TEXT NOT NULL, changes TEXT NOT NULL, is_on INTEGER NOT NULL
) STRICT;

-- The switches in which a class's written methods depart from the usual. Its pupils have them too.
CREATE TABLE IF NOT EXISTS class_methods (
  class_name TEXT PRIMARY KEY, departures TEXT NOT NULL
) STRICT;

-- A new class that has no goal or plan takes those of the class that its first pupil comes from.
CREATE TRIGGER IF NOT EXISTS class_renamed AFTER UPDATE OF class ON pupils
WHEN new.class <> old.class AND (SELECT count(*) FROM pupils WHERE class = new.class) = 1 BEGIN
  INSERT INTO class_goals SELECT n.name, since, days, questions
  FROM class_goals, classes o, classes n WHERE o.id = old.class AND n.id = new.class
  AND class_name = o.name AND n.name NOT IN (SELECT class_name FROM class_goals);
  INSERT INTO plans SELECT n.name, shipped, changes, is_on
  FROM plans, classes o, classes n WHERE o.id = old.class AND n.id = new.class
  AND class_name = o.name AND n.name NOT IN (SELECT class_name FROM plans);
END;

-- The latest day of which a file from this pupil's home has told.
CREATE TABLE IF NOT EXISTS receipts (
  pupil TEXT PRIMARY KEY REFERENCES pupils ON DELETE CASCADE,
  day TEXT NOT NULL CHECK (day IS date(day))
) STRICT;

-- At home, these are the latest links from school, as they came.
CREATE TABLE links (fragment TEXT PRIMARY KEY) STRICT;

-- At home, the family has said that these two players with like names are two children.
CREATE TABLE IF NOT EXISTS told_apart (
  pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
  other TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE, PRIMARY KEY (pupil, other)
) STRICT;

-- At a school with a site for families: the name and level that a pupil had before they changed,
-- kept until that family's page is printed again. Both are empty after a merge or a new year.
CREATE TABLE IF NOT EXISTS old_pages (
  pupil TEXT PRIMARY KEY REFERENCES pupils ON DELETE CASCADE,
  name TEXT NOT NULL, level TEXT NOT NULL
) STRICT;
CREATE TRIGGER IF NOT EXISTS page_outdated AFTER UPDATE OF name, level ON pupils
  WHEN (old.name, old.level) <> (new.name, new.level)
  AND old.id NOT IN (SELECT pupil FROM old_pages)
  BEGIN INSERT INTO old_pages SELECT old.id, old.name, old.level
  FROM settings WHERE name = 'site' AND json <> '""'; END;

-- What each child did --------------------------------------------------------------------------

-- A history outlives its erased pupil until it has been deleted in small steps, and the files
-- cleared. `answers_stamp` changes unless answers only came at the end, and `games_stamp` with
-- any game or choice.
CREATE TABLE histories (
  pupil TEXT PRIMARY KEY,
  answers_stamp INTEGER NOT NULL DEFAULT 0, games_stamp INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The columns are those of the log. In this table and the next two, `sender` is the id under
-- which the row came, if that was not this pupil's.
CREATE TABLE answers (
  pupil TEXT NOT NULL REFERENCES histories ON DELETE CASCADE, id TEXT NOT NULL,
  time TEXT NOT NULL, game TEXT NOT NULL, mode TEXT NOT NULL, rules TEXT NOT NULL,
  level TEXT NOT NULL, kind TEXT NOT NULL, skill TEXT NOT NULL, dice TEXT NOT NULL,
  box TEXT NOT NULL, question TEXT NOT NULL, expected INTEGER NOT NULL CHECK (expected >= 0),
  answer INTEGER CHECK (coalesce(answer >= 0, mode = 'paper')),
  attempt INTEGER NOT NULL CHECK (attempt >= 1), correct INTEGER NOT NULL CHECK (correct IN (0, 1)),
  error TEXT NOT NULL, help INTEGER NOT NULL CHECK (help >= 0), ms INTEGER NOT NULL CHECK (ms >= 0),
  sender TEXT NOT NULL DEFAULT '', PRIMARY KEY (pupil, id)
) STRICT, WITHOUT ROWID;

-- An ended game, round, check or marked sheet. Friends' records share `game`, and `id` tells them
-- apart. `record` is all of it in JSON, and the other columns are what lists need of it.
CREATE TABLE games (
  pupil TEXT NOT NULL REFERENCES histories ON DELETE CASCADE, id TEXT NOT NULL, game TEXT NOT NULL,
  time TEXT NOT NULL, mode TEXT NOT NULL, rules_id TEXT NOT NULL, topic TEXT NOT NULL,
  challenge TEXT NOT NULL, is_complete INTEGER NOT NULL, total INTEGER NOT NULL, target INTEGER,
  scoring TEXT NOT NULL, level TEXT NOT NULL, seconds INTEGER NOT NULL, stage TEXT NOT NULL,
  stars INTEGER NOT NULL, solved INTEGER NOT NULL, sender TEXT NOT NULL DEFAULT '',
  record TEXT NOT NULL, PRIMARY KEY (pupil, id)
) STRICT;

-- A purchase, a change of clothes, stickers seen, or stars kept through a merge.
CREATE TABLE choices (
  pupil TEXT NOT NULL REFERENCES histories ON DELETE CASCADE, id TEXT NOT NULL,
  time TEXT NOT NULL, bought TEXT NOT NULL, price INTEGER NOT NULL, earned INTEGER NOT NULL,
  worn TEXT NOT NULL, stuck TEXT NOT NULL, gift INTEGER NOT NULL,
  sender TEXT NOT NULL DEFAULT '', PRIMARY KEY (pupil, id)
) STRICT, WITHOUT ROWID;

-- The journal is the set-up, then a line of JSON for each move. `pupil` began the game.
CREATE TABLE open_games (
  id TEXT PRIMARY KEY, pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
  mode TEXT NOT NULL, journal TEXT NOT NULL, UNIQUE (pupil, mode)
) STRICT;

-- The teacher's corrections --------------------------------------------------------------------

-- An answer, game or choice that was taken from this pupil. No file gives it back.
CREATE TABLE taken (
  pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE, id TEXT NOT NULL, PRIMARY KEY (pupil, id)
) STRICT, WITHOUT ROWID;

-- The teacher said that this sender's files, signed with this name, are this pupil's.
CREATE TABLE matches (
  pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
  sender TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (pupil, sender)
) STRICT;

-- A sitting that was removed, or given to `heir`. `work` holds it as a hand-in file, to undo that.
CREATE TABLE corrections (
  id TEXT PRIMARY KEY, pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
  heir TEXT REFERENCES pupils ON DELETE CASCADE, day TEXT NOT NULL, work BLOB NOT NULL
) STRICT;

-- This computer's own: no backup holds the tables below ----------------------------------------

-- On a server of many spaces, `id` is the sign-in name and `recovery` the recovery code's digest.
CREATE TABLE teachers (
  id TEXT PRIMARY KEY, password TEXT NOT NULL, recovery TEXT NOT NULL DEFAULT ''
) STRICT;

-- A class's shared tablet is known by its cookie's digest, and an enrolment by its link's.
CREATE TABLE tablets (
  digest TEXT PRIMARY KEY, class TEXT NOT NULL, number INTEGER NOT NULL, enrolled TEXT NOT NULL
) STRICT;
CREATE TABLE enrolments (digest TEXT PRIMARY KEY, class TEXT NOT NULL, ends REAL NOT NULL) STRICT;

-- The teacher who has the code with this digest may take this pupil into their own space.
-- `taker` is that space, once they have begun.
CREATE TABLE offered (
  pupil TEXT PRIMARY KEY REFERENCES pupils ON DELETE CASCADE,
  digest TEXT NOT NULL, ends REAL NOT NULL, taker TEXT NOT NULL DEFAULT ''
) STRICT;

-- A browser is known by its cookie's digest. `active` is in seconds since 1970.
CREATE TABLE sign_ins (
  digest TEXT PRIMARY KEY, pupil TEXT REFERENCES pupils ON DELETE CASCADE,
  teacher TEXT REFERENCES teachers ON DELETE CASCADE, active REAL NOT NULL,
  tablet TEXT REFERENCES tablets ON DELETE CASCADE,
  CHECK ((pupil IS NULL) <> (teacher IS NULL))
) STRICT;

-- A family's file that waits for the teacher to add it. `work` is a compressed hand-in file.
CREATE TABLE waiting_files (
  id TEXT PRIMARY KEY, file TEXT NOT NULL, sender TEXT NOT NULL, work BLOB NOT NULL
) STRICT;

-- What follows from a block of answers, by this `version` of the tutor. It can be derived again.
CREATE TABLE progress (
  pupil TEXT NOT NULL REFERENCES histories ON DELETE CASCADE, last_id TEXT NOT NULL,
  version INTEGER NOT NULL, first_day INTEGER NOT NULL, last_day INTEGER NOT NULL,
  is_milestone INTEGER NOT NULL, tries BLOB NOT NULL, state BLOB, PRIMARY KEY (pupil, last_id)
) STRICT;

-- Each CSV file as Yams left it. It lacks the changes from the id `stale_from` on, unless null.
CREATE TABLE logs (
  file TEXT PRIMARY KEY, size INTEGER NOT NULL DEFAULT 0, modified INTEGER NOT NULL DEFAULT 0,
  checksum INTEGER NOT NULL DEFAULT 0, stale_from TEXT, only_grows INTEGER NOT NULL DEFAULT 0,
  changes INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A file that a finished transaction has yet to write, or with no content, to delete.
CREATE TABLE pending_files (name TEXT PRIMARY KEY, content BLOB) STRICT;

-- What the teacher has yet to be told, as a message's key and its values in JSON.
CREATE TABLE notices (key TEXT NOT NULL, json TEXT NOT NULL, was_printed INTEGER NOT NULL) STRICT;

-- At home, the stamp says where a child's work stood when it last left for school.
CREATE TABLE sent (
  pupil TEXT PRIMARY KEY REFERENCES pupils ON DELETE CASCADE, stamp TEXT NOT NULL
) STRICT;

-- At home, a child's goal, holidays and plan, as a link or a sync brought them.
CREATE TABLE IF NOT EXISTS school_routines (
  pupil TEXT PRIMARY KEY REFERENCES pupils ON DELETE CASCADE, json TEXT NOT NULL
) STRICT;

-- The stamp of the last hand-in file that was downloaded, until a parent says that it was sent.
CREATE TABLE IF NOT EXISTS downloaded (
  pupil TEXT PRIMARY KEY REFERENCES pupils ON DELETE CASCADE, stamp TEXT NOT NULL
) STRICT;

-- With the row `password_lost`, no visitor may choose the password. With `to_compact`, an erasure
-- still waits for the store to be written again.
CREATE TABLE flags (name TEXT PRIMARY KEY) STRICT;

-- The sync (docs/sync.md): no backup holds these tables either ----------------------------------

-- A pupil who syncs, at school or on a device, and when they last did. `stars_lost` is what syncs
-- have taken from the jar since the child was last told.
CREATE TABLE feeds (
  pupil TEXT PRIMARY KEY REFERENCES pupils ON DELETE CASCADE,
  synced TEXT NOT NULL DEFAULT '', stars_lost INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The ids of such a pupil's work, in the order in which it came or was taken. `mark` tells a row
-- from one that got its number after a restore. A device keeps only the rows that the school has
-- not confirmed, and `is_dated` says there that the time agrees with the school's clock.
CREATE TABLE arrivals (
  number INTEGER PRIMARY KEY, pupil TEXT NOT NULL REFERENCES feeds ON DELETE CASCADE,
  id TEXT NOT NULL, is_dated INTEGER NOT NULL DEFAULT 1, mark INTEGER NOT NULL DEFAULT (random())
) STRICT;
CREATE INDEX arrivals_by_pupil ON arrivals (pupil);
CREATE TRIGGER answers_added AFTER INSERT ON answers BEGIN INSERT INTO arrivals (pupil, id, is_dated)
  SELECT pupil, new.id, 0 FROM feeds WHERE pupil = new.pupil; END;
CREATE TRIGGER answers_moved AFTER UPDATE OF pupil ON answers BEGIN INSERT INTO arrivals (pupil, id)
  SELECT pupil, new.id FROM feeds WHERE pupil = new.pupil; END;
CREATE TRIGGER games_added AFTER INSERT ON games BEGIN INSERT INTO arrivals (pupil, id, is_dated)
  SELECT pupil, new.id, 0 FROM feeds WHERE pupil = new.pupil; END;
CREATE TRIGGER games_moved AFTER UPDATE OF pupil ON games BEGIN INSERT INTO arrivals (pupil, id)
  SELECT pupil, new.id FROM feeds WHERE pupil = new.pupil; END;
CREATE TRIGGER choices_added AFTER INSERT ON choices BEGIN INSERT INTO arrivals (pupil, id, is_dated)
  SELECT pupil, new.id, 0 FROM feeds WHERE pupil = new.pupil; END;
CREATE TRIGGER choices_moved AFTER UPDATE OF pupil ON choices BEGIN INSERT INTO arrivals (pupil, id)
  SELECT pupil, new.id FROM feeds WHERE pupil = new.pupil; END;
CREATE TRIGGER work_taken AFTER INSERT ON taken BEGIN INSERT INTO arrivals (pupil, id)
  SELECT pupil, new.id FROM feeds WHERE pupil = new.pupil; END;

-- When each of a child's preferences was last changed, in milliseconds since 1970.
CREATE TABLE chosen (
  pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE, setting TEXT NOT NULL,
  ms INTEGER NOT NULL, is_dated INTEGER NOT NULL, PRIMARY KEY (pupil, setting)
) STRICT, WITHOUT ROWID;

-- On a device: a child's card, how far the school's record has come, the school's time zone as
-- JSON, and why the school last refused, if it did.
CREATE TABLE school_cards (
  pupil TEXT PRIMARY KEY REFERENCES pupils ON DELETE CASCADE,
  card TEXT NOT NULL, cursor TEXT NOT NULL, zone TEXT NOT NULL, refusal TEXT NOT NULL
) STRICT;

-- On a device, one row: what to add to its clock, and the school's time when that was measured.
CREATE TABLE school_clock (correction_ms INTEGER NOT NULL, measured_ms INTEGER NOT NULL) STRICT;

-- Each of these goes with its last pupil -------------------------------------------------------

CREATE TRIGGER empty_assignment AFTER DELETE ON assigned BEGIN DELETE FROM assignments
  WHERE id = old.assignment AND NOT EXISTS (SELECT 1 FROM assigned WHERE assignment = id); END;
CREATE TRIGGER empty_challenge AFTER DELETE ON challenged BEGIN DELETE FROM challenges
  WHERE id = old.challenge AND NOT EXISTS (SELECT 1 FROM challenged WHERE challenge = id); END;
CREATE TRIGGER empty_group AFTER DELETE ON members BEGIN DELETE FROM saved_groups
  WHERE id = old.saved_group AND NOT EXISTS (SELECT 1 FROM members WHERE saved_group = id); END;
CREATE TRIGGER empty_batch AFTER DELETE ON printed BEGIN DELETE FROM batches
  WHERE id = old.batch AND NOT EXISTS (SELECT 1 FROM printed WHERE batch = id); END;
