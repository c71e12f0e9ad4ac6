-- A server's directory, `directory.sqlite3`. It says which space to look in, and holds no pupil.

-- The password is in the space's own store, under `id`: the name without capitals or accents.
-- `invitation` is the digest of the one that they came by. The oldest row looks after its space.
CREATE TABLE IF NOT EXISTS teachers (
  id TEXT PRIMARY KEY, name TEXT NOT NULL, space TEXT NOT NULL, invitation TEXT NOT NULL
) STRICT;
CREATE INDEX IF NOT EXISTS teachers_by_space ON teachers (space);

-- With no `host`, each use makes a space. Otherwise it leads into that teacher's.
-- `ends` is in seconds since 1970.
CREATE TABLE IF NOT EXISTS invitations (
  digest TEXT PRIMARY KEY, host TEXT REFERENCES teachers ON DELETE CASCADE,
  uses_left INTEGER NOT NULL CHECK (uses_left >= 0), ends REAL NOT NULL
) STRICT;

PRAGMA user_version = 2;
