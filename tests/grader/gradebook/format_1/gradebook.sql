-- Written by ilp-grader at 4d30cba, and dumped. It must never be edited.
BEGIN TRANSACTION;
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
INSERT INTO "decisions" VALUES(1,2,'mark:Q2-rubric-1','2','','9c0bcb80f1f94f2883bb7f7d18ad00df','It argues. None of 3','Kim','2027-01-02T09:44:49+00:00');
INSERT INTO "decisions" VALUES(2,2,'mark:Q2-rubric-1','5/2','','9c0bcb80f1f94f2883bb7f7d18ad00df','It argues. None of 3','Lee','2027-01-02T09:44:49+00:00');
INSERT INTO "decisions" VALUES(3,3,'mark:Q2-rubric-1','1/3','','8bb79650630a84d99d0f48c51845d92d','It argues. None of 3','Kim','2027-01-02T09:44:49+00:00');
INSERT INTO "decisions" VALUES(4,5,'mark:Q2-rubric-1','3','','d6151a3ea17538efc1ab1ee37cac7314','It argues. None of 3','Kim','2027-01-02T09:44:49+00:00');
INSERT INTO "decisions" VALUES(5,3,'mark:Q1-doubles','1','Nearly right.','01bda14e3f4d51eac57ddb2f07abb9c5','It doubles. 0 of 2','Kim','2027-01-02T09:44:49+00:00');
INSERT INTO "decisions" VALUES(6,4,'late','1','She was ill.','585aff102bb748665e63b864e4d43bc1','Handed in Sun 25 Apr 2027 09:00 AEST. It was due Fri 23 Apr 2027 22:00 AEST.','Kim','2027-01-02T09:44:49+00:00');
INSERT INTO "decisions" VALUES(7,4,'file:work','double-2.pl','','585aff102bb748665e63b864e4d43bc1','','Kim','2027-01-02T09:44:49+00:00');
INSERT INTO "decisions" VALUES(8,2,'comment:Q2:77b2b7fb8da6','Good: it argues <well>.','','9c0bcb80f1f94f2883bb7f7d18ad00df','','Kim','2027-01-02T09:44:49+00:00');
INSERT INTO "decisions" VALUES(9,3,'comment:Q2:77b2b7fb8da6','Good: it argues <well>.','','8bb79650630a84d99d0f48c51845d92d','','Kim','2027-01-02T09:44:49+00:00');
INSERT INTO "decisions" VALUES(10,3,'comment:Q1:4ef408e0cfb7','Mind the sign.','','01bda14e3f4d51eac57ddb2f07abb9c5','','Kim','2027-01-02T09:44:49+00:00');
INSERT INTO "decisions" VALUES(11,2,'comment:Q1:8641aac5df9f','Withdrawn.','','2ade36c69bfea34314e26488f3a2bd59','','Kim','2027-01-02T09:44:49+00:00');
INSERT INTO "decisions" VALUES(12,2,'comment:Q1:8641aac5df9f',NULL,'','2ade36c69bfea34314e26488f3a2bd59','','Kim','2027-01-02T09:44:49+00:00');
CREATE TABLE facts (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL                 -- JSON
);
INSERT INTO "facts" VALUES('run_began','24');
INSERT INTO "facts" VALUES('scheme','{"title": "Doubling", "files": {"work": {"names": ["double.pl"]}, "essay": {"names": ["essay.docx"]}}, "questions": [{"id": "Q1", "title": "Double", "marks": 2.0, "file": "work"}, {"id": "Q2", "title": "Essay", "marks": 3.0, "file": "essay"}], "deadline": {"due": "2027-04-23T22:00:00", "zone": "Australia/Sydney", "rule": "subtract", "percent_per_day": 10.0}}');
INSERT INTO "facts" VALUES('assignment','"doubling"');
INSERT INTO "facts" VALUES('folder','"/old/place/course/doubling"');
INSERT INTO "facts" VALUES('options','{"strict": true, "spare": 3}');
INSERT INTO "facts" VALUES('versions','{"ilp-grader": "0.1.0", "Python": "3.11.7", "SWI-Prolog": "9.2.9"}');
INSERT INTO "facts" VALUES('sandbox','"Landlock (ABI 11) and seccomp"');
INSERT INTO "facts" VALUES('download','"a folder or a file for each student"');
INSERT INTO "facts" VALUES('roster','"/old/place/course/roster.csv"');
INSERT INTO "facts" VALUES('warnings','[]');
INSERT INTO "facts" VALUES('finished','true');
INSERT INTO "facts" VALUES('sheets','["2e2b61ca0b95d2f47d7a5d75b9dbbce180c0651a38d47471cbd509536e919e8b", "2e2b61ca0b95d2f47d7a5d75b9dbbce180c0651a38d47471cbd509536e919e8b"]');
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
INSERT INTO "history" VALUES(1,1,'Q1',NULL,'',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','the questions changed');
INSERT INTO "history" VALUES(2,1,'Q2',NULL,'',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','the questions changed');
INSERT INTO "history" VALUES(3,1,'total',NULL,'',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','the questions changed');
INSERT INTO "history" VALUES(4,2,'Q1',NULL,'2',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','handed in');
INSERT INTO "history" VALUES(5,2,'Q2',NULL,'0 (3 pending)',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','handed in');
INSERT INTO "history" VALUES(6,2,'total',NULL,'2',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','handed in');
INSERT INTO "history" VALUES(7,3,'Q1',NULL,'0',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','handed in');
INSERT INTO "history" VALUES(8,3,'Q2',NULL,'0 (3 pending)',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','handed in');
INSERT INTO "history" VALUES(9,3,'total',NULL,'0',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','handed in');
INSERT INTO "history" VALUES(10,4,'Q1',NULL,'0 (2 pending)',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','handed in');
INSERT INTO "history" VALUES(11,4,'Q2',NULL,'0 (3 pending)',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','handed in');
INSERT INTO "history" VALUES(12,4,'total',NULL,'0',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','handed in');
INSERT INTO "history" VALUES(13,5,'Q1',NULL,'2',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','handed in');
INSERT INTO "history" VALUES(14,5,'Q2',NULL,'0 (3 pending)',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','handed in');
INSERT INTO "history" VALUES(15,5,'total',NULL,'2',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','handed in');
INSERT INTO "history" VALUES(16,2,'Q2','0 (3 pending)','2',1,'Kim','2027-01-02T09:44:49+00:00','marked by hand');
INSERT INTO "history" VALUES(17,2,'total','2','4',1,'Kim','2027-01-02T09:44:49+00:00','marked by hand');
INSERT INTO "history" VALUES(18,2,'Q2','2','2.5',1,'Lee','2027-01-02T09:44:49+00:00','marked by hand');
INSERT INTO "history" VALUES(19,2,'total','4','4.5',1,'Lee','2027-01-02T09:44:49+00:00','marked by hand');
INSERT INTO "history" VALUES(20,3,'Q2','0 (3 pending)','0.33',1,'Kim','2027-01-02T09:44:49+00:00','marked by hand');
INSERT INTO "history" VALUES(21,5,'Q2','0 (3 pending)','3',1,'Kim','2027-01-02T09:44:49+00:00','marked by hand');
INSERT INTO "history" VALUES(22,5,'total','2','5',1,'Kim','2027-01-02T09:44:49+00:00','marked by hand');
INSERT INTO "history" VALUES(23,3,'Q1','0','1',1,'Kim','2027-01-02T09:44:49+00:00','Nearly right.');
INSERT INTO "history" VALUES(24,3,'total','0','0.83',1,'Kim','2027-01-02T09:44:49+00:00','Nearly right.');
INSERT INTO "history" VALUES(25,5,'Q1','2','',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','no longer in the download');
INSERT INTO "history" VALUES(26,5,'Q2','3','',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','no longer in the download');
INSERT INTO "history" VALUES(27,5,'total','5','',0,'grader grade, run by lecturer','2027-01-02T09:44:49+00:00','no longer in the download');
INSERT INTO "history" VALUES(28,4,'Q1','0 (2 pending)','2',0,'grader grade, run by lecturer','2027-01-02T09:44:50+00:00','double.pl changed');
INSERT INTO "history" VALUES(29,4,'total','0','1.5',0,'grader grade, run by lecturer','2027-01-02T09:44:50+00:00','double.pl changed');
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
INSERT INTO "parts" VALUES(2,'work','{"work": "17ff729409744eae5d6cbf7a9982dc51", "checks": "94822a92be6af641316b5f18fdd72b87", "options": {"strict": true}, "data": "cf1cbb66a638b4860a516671fb74850e", "software": "dd13df273ceb1ab656fff121c8f236c9", "hints": false}',1,'[{"id":"Q1-doubles","question":"Q1","title":"It doubles.","public":false,"marks":"2","outcome":"passed","earned":"2","cases":3}]','[{"name":"double.pl","taken":"double.pl","language":"prolog","command":"swipl double.pl","role":"work"}]','[{"name":"double.pl","taken":"double.pl","language":"prolog","source":"double(X, Y) :- Y is X + X.\n","command":"swipl double.pl","role":"work"}]');
INSERT INTO "parts" VALUES(2,'essay','{"work": "ee77b6dc00084f2cc3a3a619d4e02556", "checks": "8ae69aa6f763b142f699eb6344fec2f2", "options": {}, "data": "cf1cbb66a638b4860a516671fb74850e", "software": "579d8a81941d43adc9bcdad1eab5203b", "hints": false}',1,'[{"id":"Q2-rubric-1","question":"Q2","title":"It argues.","public":false,"marks":"3","outcome":"pending","reason":"A person marks this."}]','[{"name":"essay.docx","taken":"essay.docx","role":"essay"}]','[{"name":"essay.docx","taken":"essay.docx","role":"essay"}]');
INSERT INTO "parts" VALUES(3,'work','{"work": "03c01224eb76e7a1b872c5b53b8d1cd4", "checks": "94822a92be6af641316b5f18fdd72b87", "options": {"strict": true}, "data": "cf1cbb66a638b4860a516671fb74850e", "software": "dd13df273ceb1ab656fff121c8f236c9", "hints": false}',1,'[{"id":"Q1-doubles","question":"Q1","title":"It doubles.","public":false,"marks":"2","outcome":"failed","failures":[{"why":"The answer is not right.","query":"double(-1, X).","answer":"X = 2.","right_answer":"X = -2.","mistake":{"name":"wrong answer"}}],"cases":3,"wrong_cases":1}]','[{"name":"double.pl","taken":"double.pl","language":"prolog","command":"swipl double.pl","role":"work"}]','[{"name":"double.pl","taken":"double.pl","language":"prolog","source":"double(X, Y) :- Y is abs(X + X).\n","command":"swipl double.pl","role":"work"}]');
INSERT INTO "parts" VALUES(3,'essay','{"work": "ed37517ee576281fe65eb60787a61ac6", "checks": "8ae69aa6f763b142f699eb6344fec2f2", "options": {}, "data": "cf1cbb66a638b4860a516671fb74850e", "software": "579d8a81941d43adc9bcdad1eab5203b", "hints": false}',1,'[{"id":"Q2-rubric-1","question":"Q2","title":"It argues.","public":false,"marks":"3","outcome":"pending","reason":"A person marks this."}]','[{"name":"essay.docx","taken":"essay.docx","role":"essay"}]','[{"name":"essay.docx","taken":"essay.docx","role":"essay"}]');
INSERT INTO "parts" VALUES(4,'essay','{"work": "f4928f48c357f755003b754cd16428f0", "checks": "8ae69aa6f763b142f699eb6344fec2f2", "options": {}, "data": "cf1cbb66a638b4860a516671fb74850e", "software": "579d8a81941d43adc9bcdad1eab5203b", "hints": false}',1,'[{"id":"Q2-rubric-1","question":"Q2","title":"It argues.","public":false,"marks":"3","outcome":"pending","reason":"A person marks this."}]','[{"name":"essay.docx","taken":"essay.docx","role":"essay"}]','[{"name":"essay.docx","taken":"essay.docx","role":"essay"}]');
INSERT INTO "parts" VALUES(5,'work','{"work": "b684dcb646c845e15e0e2a2b39481c64", "checks": "94822a92be6af641316b5f18fdd72b87", "options": {"strict": true}, "data": "cf1cbb66a638b4860a516671fb74850e", "software": "dd13df273ceb1ab656fff121c8f236c9", "hints": false}',1,'[{"id":"Q1-doubles","question":"Q1","title":"It doubles.","public":false,"marks":"2","outcome":"passed","earned":"2","cases":3}]','[{"name":"double.pl","taken":"double.pl","language":"prolog","command":"swipl double.pl","role":"work"}]','[{"name":"double.pl","taken":"double.pl","language":"prolog","source":"double(X, Y) :- Y is X * 2.\n","command":"swipl double.pl","role":"work"}]');
INSERT INTO "parts" VALUES(5,'essay','{"work": "3bbd904cbca6af0bb8be71e45b20d299", "checks": "8ae69aa6f763b142f699eb6344fec2f2", "options": {}, "data": "cf1cbb66a638b4860a516671fb74850e", "software": "579d8a81941d43adc9bcdad1eab5203b", "hints": false}',1,'[{"id":"Q2-rubric-1","question":"Q2","title":"It argues.","public":false,"marks":"3","outcome":"pending","reason":"A person marks this."}]','[{"name":"essay.docx","taken":"essay.docx","role":"essay"}]','[{"name":"essay.docx","taken":"essay.docx","role":"essay"}]');
INSERT INTO "parts" VALUES(4,'work','{"work": "b2497e8737e5ac3f47b9bbd87acdb76b", "checks": "94822a92be6af641316b5f18fdd72b87", "options": {"strict": true}, "data": "cf1cbb66a638b4860a516671fb74850e", "software": "dd13df273ceb1ab656fff121c8f236c9", "hints": false}',1,'[{"id":"Q1-doubles","question":"Q1","title":"It doubles.","public":false,"marks":"2","outcome":"passed","earned":"2","cases":3}]','[{"name":"double.pl","taken":"double-2.pl","language":"prolog","command":"swipl double.pl","notes":["`double-2.pl` was marked. It should be called double.pl."],"role":"work"}]','[{"name":"double.pl","taken":"double-2.pl","language":"prolog","source":"double(X, Y) :- Y is X + X.\n","command":"swipl double.pl","notes":["`double-2.pl` was marked. It should be called double.pl."],"role":"work"}]');
CREATE TABLE reports (
    name     TEXT PRIMARY KEY,
    student  INTEGER NOT NULL REFERENCES students,
    revision INTEGER NOT NULL
);
INSERT INTO "reports" VALUES('eve.html',1,1);
INSERT INTO "reports" VALUES('cy.html',4,4);
INSERT INTO "reports" VALUES('ada.html',2,6);
INSERT INTO "reports" VALUES('bo.html',3,5);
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
INSERT INTO "students" VALUES(1,'eve','',1,'eve.html','{"receipt":{"name":"Eve Example","ids":{"student":"eve"}}}','["e369d8fc351cf1fdfcee2ea07f9f60d0", "11aadf3aca888890518a02aa1d7ef9b0"]','{"Q1": "", "Q2": "", "total": ""}',1);
INSERT INTO "students" VALUES(2,'ada','ada',1,'ada.html','{"receipt":{"name":"Ada Example","ids":{"student":"ada"},"submitted":["2027-04-23T20:00:00"],"origin":"ada"},"files":{"double.pl":"9191c01a3dbd93e27bbed0d5e773279a.txt","essay.docx":"bafde0a25e69e8fccf02f21a3d75fdb7.docx"}}','["e369d8fc351cf1fdfcee2ea07f9f60d0", "11aadf3aca888890518a02aa1d7ef9b0"]','{"Q1": "2", "Q2": "2.5", "total": "4.5"}',6);
INSERT INTO "students" VALUES(3,'bo','bo',1,'bo.html','{"receipt":{"name":"Bo Example","ids":{"student":"bo"},"submitted":["2027-04-24T09:00:00"],"origin":"bo"},"files":{"double.pl":"01dd09e408709829cf29729a278884d4.txt","essay.docx":"f0ede2d315863efb35003acb2f369679.docx"}}','["e369d8fc351cf1fdfcee2ea07f9f60d0", "11aadf3aca888890518a02aa1d7ef9b0"]','{"Q1": "1", "Q2": "0.33", "total": "0.83"}',5);
INSERT INTO "students" VALUES(4,'cy','cy',1,'cy.html','{"receipt":{"name":"Cy Example","ids":{"student":"cy"},"submitted":["2027-04-25T09:00:00"],"origin":"cy"},"files":{"double-1.pl":"b45931977df48b49e100fab4fb521818.txt","double-2.pl":"9191c01a3dbd93e27bbed0d5e773279a.txt","essay.docx":"b4803c0dbc8f0f2bc78746a0b597aa31.docx"}}','["e369d8fc351cf1fdfcee2ea07f9f60d0", "11aadf3aca888890518a02aa1d7ef9b0"]','{"Q1": "2", "Q2": "0 (3 pending)", "total": "1.5"}',4);
INSERT INTO "students" VALUES(5,'di','di',0,'di.html','{"receipt":{"origin":"di"},"files":{"double.pl":"9f4a17964dc0e46e2a5f14b3a19c79eb.txt","essay.docx":"deb91f9d8a3bc92851844adda154beec.docx"}}','["e369d8fc351cf1fdfcee2ea07f9f60d0", "11aadf3aca888890518a02aa1d7ef9b0"]','{"Q1": "", "Q2": "", "total": ""}',3);
CREATE INDEX decisions_by_student ON decisions (student);
CREATE INDEX history_by_student ON history (student);
COMMIT;
PRAGMA user_version = 1;
