-- Marks are exact fractions, stored as text: '3/2'. Times are ISO 8601, in UTC.

CREATE TABLE facts (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL                 -- JSON
);

-- A student who is no longer in the download is kept, but is not `present`.
CREATE TABLE students (
    key      INTEGER PRIMARY KEY,
    student  TEXT NOT NULL,
    origin   TEXT NOT NULL,             -- the download's own id
    present  INTEGER NOT NULL,
    report   TEXT NOT NULL,             -- the file under reports/
    hand_in  TEXT NOT NULL,             -- JSON: who handed in what, and when
    scheme   TEXT NOT NULL,             -- JSON: digests of the questions and of the deadline, when last recorded
    marks    TEXT NOT NULL DEFAULT '{}',-- JSON: the last line of history for each subject
    revision INTEGER NOT NULL DEFAULT 0 -- rises with every change
);

-- What the grader found in one of a student's files.
CREATE TABLE parts (
    student INTEGER NOT NULL REFERENCES students,
    role    TEXT NOT NULL,
    inputs  TEXT NOT NULL,              -- JSON: what it depends on
    settled INTEGER NOT NULL,           -- 0 if another run might end otherwise
    checks  TEXT NOT NULL,              -- JSON
    files   TEXT NOT NULL,              -- JSON, without the source and the cells
    whole   TEXT NOT NULL,              -- JSON: the files again, with them
    PRIMARY KEY (student, role)
);

-- What people decided. Rows are only ever added; the last for an item holds, and a NULL value withdraws it.
CREATE TABLE decisions (
    id      INTEGER PRIMARY KEY,
    student INTEGER NOT NULL REFERENCES students,
    item    TEXT NOT NULL,              -- 'mark:CHECK', 'comment:QUESTION:DIGEST', 'file:ROLE' or 'late'
    value   TEXT,
    reason  TEXT NOT NULL,
    work    TEXT NOT NULL,              -- a digest of the files that the person saw
    basis   TEXT NOT NULL,              -- what the grader had found
    who     TEXT NOT NULL,
    at      TEXT NOT NULL
);
CREATE INDEX decisions_by_student ON decisions (student);

CREATE TABLE history (
    id      INTEGER PRIMARY KEY,
    student INTEGER NOT NULL REFERENCES students,
    subject TEXT NOT NULL,              -- a question's id, or 'total'
    before  TEXT,                       -- as shown: '1.5 (1 pending)'. NULL at first, '' while there is no work
    after   TEXT NOT NULL,
    by_hand INTEGER NOT NULL,
    who     TEXT NOT NULL,
    at      TEXT NOT NULL,
    why     TEXT NOT NULL
);
CREATE INDEX history_by_student ON history (student);

-- The files under reports/, each with the revision that it shows.
CREATE TABLE reports (
    name     TEXT PRIMARY KEY,
    student  INTEGER NOT NULL REFERENCES students,
    revision INTEGER NOT NULL
);

PRAGMA user_version = 1;
