-- Marks are exact fractions, stored as text: '3/2'. Times are ISO 8601, in UTC.
-- JSON holds a typed record of this package or of results.py, less the fields that have their defaults. So a record
-- can gain a field, such as a check's score or its bonus marks, with no change of format.

-- The records of facts.py, and the marking scheme.
CREATE TABLE facts (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL                 -- JSON
);

-- The class is those who are `present` and not `dropped`. The others keep all that they had.
CREATE TABLE students (
    key      INTEGER PRIMARY KEY,
    student  TEXT NOT NULL,
    origin   TEXT NOT NULL,             -- the download's own id
    present  INTEGER NOT NULL,          -- 0 for one whom a run has set aside, until a download has them again
    dropped  INTEGER NOT NULL DEFAULT 0,-- 1 for one whom the instructor has dropped
    report   TEXT NOT NULL,             -- the file under reports/
    scheme   TEXT NOT NULL,             -- JSON: digests of the questions and of the deadline, when last recorded
    marks    TEXT NOT NULL DEFAULT '{}',-- JSON: the last line of history for each subject
    revision INTEGER NOT NULL DEFAULT 0 -- rises with every change
);

-- Each set of files that a student has handed in. The last one counts. A missing student has one with no files.
CREATE TABLE attempts (
    id         INTEGER PRIMARY KEY,
    student    INTEGER NOT NULL REFERENCES students,
    submission TEXT NOT NULL,           -- JSON: who handed in what, and when
    source     TEXT NOT NULL,           -- the download that it came in, from the folder of marks
    at         TEXT NOT NULL            -- when it was first recorded
);
CREATE INDEX attempts_by_student ON attempts (student);

-- What the grader found for one role of an attempt, with the file that was taken for it.
CREATE TABLE results (
    attempt INTEGER NOT NULL REFERENCES attempts,
    role    TEXT NOT NULL,
    inputs  TEXT NOT NULL,              -- JSON: what it depends on
    settled INTEGER NOT NULL,           -- 0 if another run might end otherwise
    checks  TEXT NOT NULL,              -- JSON
    files   TEXT NOT NULL,              -- JSON, without the source and the cells
    whole   TEXT NOT NULL,              -- JSON: the files again, with them
    PRIMARY KEY (attempt, role)
);

-- Reusable comments, which are also the items of a rubric that grows while marking.
CREATE TABLE comments (
    id       INTEGER PRIMARY KEY,
    question TEXT NOT NULL
);

-- Rows are only ever added. The last for a comment holds.
CREATE TABLE comment_versions (
    id      INTEGER PRIMARY KEY,
    comment INTEGER NOT NULL REFERENCES comments,
    text    TEXT NOT NULL,
    marks   TEXT NOT NULL DEFAULT '0',  -- what it adds to the question's mark
    deleted INTEGER NOT NULL DEFAULT 0,
    who     TEXT NOT NULL,
    at      TEXT NOT NULL
);
CREATE INDEX comment_versions_by_comment ON comment_versions (comment);

-- What people decided. Rows are only ever added. The last for an item holds, and a NULL value withdraws it.
CREATE TABLE decisions (
    id      INTEGER PRIMARY KEY,
    student INTEGER NOT NULL REFERENCES students,
    kind    TEXT NOT NULL,              -- 'mark', 'comment', 'file' or 'late'
    subject TEXT NOT NULL,              -- for those: a check, a question, a role, or nothing
    comment INTEGER REFERENCES comments,
    value   TEXT,                       -- for those: marks, nothing, a file's name, or days
    pin     TEXT,                       -- JSON: the line or the cell that a comment is pinned to
    batch   INTEGER,                    -- shared by decisions that were made in one step
    reason  TEXT NOT NULL,
    work    TEXT NOT NULL,              -- a digest of the files that the person saw
    found   TEXT NOT NULL,              -- what the grader had found
    who     TEXT NOT NULL,
    at      TEXT NOT NULL
);
CREATE INDEX decisions_by_student ON decisions (student);
CREATE INDEX decisions_by_batch ON decisions (batch) WHERE batch IS NOT NULL;

-- What the marking page has been asked to change, by the id that the browser gave each request.
CREATE TABLE requests (
    id    TEXT PRIMARY KEY,
    reply TEXT NOT NULL                 -- JSON
);

CREATE TABLE history (
    id      INTEGER PRIMARY KEY,
    student INTEGER NOT NULL REFERENCES students,
    subject TEXT NOT NULL,              -- a question's id, 'total' or 'days late'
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

PRAGMA user_version = 2;
