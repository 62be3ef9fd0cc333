-- Marks are exact fractions, stored as text: '3/2'.

CREATE TABLE run (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL            -- JSON
);

CREATE TABLE students (
    student TEXT PRIMARY KEY,
    name    TEXT NOT NULL,
    report  TEXT NOT NULL UNIQUE,  -- the file under reports/
    files   TEXT NOT NULL          -- JSON: what was marked, its source and its load messages
);

CREATE TABLE results (
    student  TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    position INTEGER NOT NULL,
    check_id TEXT NOT NULL,
    question TEXT NOT NULL,
    outcome  TEXT NOT NULL CHECK (outcome IN ('passed', 'failed', 'pending')),
    marks    TEXT NOT NULL,
    earned   TEXT NOT NULL,
    details  TEXT NOT NULL,        -- JSON: title, failures, notes and the like
    PRIMARY KEY (student, position)
) WITHOUT ROWID;

PRAGMA user_version = 1;
