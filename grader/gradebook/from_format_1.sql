-- Fills the tables of schema.sql from those of format 1, which have been given the prefix `old_`.

INSERT INTO facts SELECT key, value FROM old_facts WHERE key = 'scheme';

INSERT INTO students (key, student, origin, present, report, scheme, marks, revision)
    SELECT key, student, origin, present, report, scheme, marks, revision FROM old_students;

INSERT INTO attempts (id, student, submission, source, at)
    SELECT key, key, hand_in, '', coalesce((SELECT min(at) FROM old_history WHERE student = key), '') FROM old_students;

INSERT INTO results (attempt, role, inputs, settled, checks, files, whole)
    SELECT student, role, inputs, settled, checks, files, whole FROM old_parts;

-- An item was 'mark:CHECK', 'comment:QUESTION:DIGEST', 'file:ROLE' or 'late'. A comment's value was its text.
CREATE TEMPORARY TABLE items AS
    SELECT item,
           substr(item, 1, instr(item || ':', ':') - 1) AS kind,
           substr(item, instr(item || ':', ':') + 1) AS rest,
           min(id) AS first
    FROM old_decisions GROUP BY item;

INSERT INTO comments (id, question)
    SELECT first, substr(rest, 1, instr(rest || ':', ':') - 1) FROM items WHERE kind = 'comment';

INSERT INTO comment_versions (comment, text, who, at)
    SELECT first, value, who, at FROM items JOIN old_decisions ON id = first WHERE kind = 'comment';

INSERT INTO decisions (id, student, kind, subject, comment, value, reason, work, found, who, at)
    SELECT old_decisions.id, student, kind, coalesce(question, rest), comments.id,
           CASE WHEN kind = 'comment' AND value IS NOT NULL THEN '' ELSE value END,
           reason, work, basis, who, at
    FROM old_decisions JOIN items USING (item) LEFT JOIN comments ON comments.id = first;

INSERT INTO history (id, student, subject, before, after, by_hand, who, at, why) SELECT * FROM old_history;

INSERT INTO reports (name, student, revision) SELECT * FROM old_reports;

DROP TABLE items;
