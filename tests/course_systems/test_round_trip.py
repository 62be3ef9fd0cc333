"""From download to import, every student gets their own mark and their own feedback, or the run names the doubt."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from random import Random

import pytest

from grader import api

TOML = """
title = "Doubling"
files.work.names = ["double.pl"]
deadline = { due = 2021-04-23T22:00:00, zone = "Australia/Sydney", rule = "subtract", percent_per_day = 10 }
questions = [{ id = "Q1", title = "Double", marks = 8, file = "work" }]
"""
CHECKS = "".join(
    f'''
@check("Q1", marks={marks}, cases=[({case},)], probe=double)
def case_{case}(answers, expected):
    """It doubles {case}."""
    assert list(answers) == list(expected)
'''
    for case, marks in enumerate([1, 2, 4, 1])
)
NAMES = [
    (
        "Ann Bo Cy Di Eve Jo Sam Mina Anne-Marie Jean-Luc Zoë José Mary_Jo",
        "Lee O'Brien Díaz Okoro Müller Late Anon van_Dijk",
    ),
    ("Minh Anh Thảo Dũng Hương", "Nguyễn Trần Phạm Đặng"),
    ("राहुल प्रिया अमित सीमा", "शर्मा वर्मा गुप्ता सिंह"),
    ("小明 伟 芳 秀英", "王 李 张 陈"),
    ("민준 서연 지호", "김 이 박"),
    ("Иван Ольга Пётр", "Петров Смирнова Соловьёв"),
    ("محمد فاطمة علي", "حسن الخطيب"),
    ("สมชาย มาลี", "ใจดี ศรีสุข"),
    ("İpek Işıl Çağrı", "Yılmaz Öztürk"),
]
GROUPS = ["Team {}", "team_{}", "Lab-{}", "R&D <{}>", "O'Neil's {}", "组 {}", "{}"]
FILES = [
    *["double.pl"] * 6,
    "Double.PL",
    "double (1).pl",
    "double.pl.txt",
    "{number}_double.pl",
    "2021_04_double.pl",
    "link.pl",
    "Lab_{number}_attempt_2026-04-01-10-00-00_double.pl",
    "x_{other}_assignsubmission_file_double.pl",
    "work.zip",
]
KINDS = [
    ("Canvas", ""),
    ("Canvas", "plain"),
    ("Canvas", "teams"),
    ("Canvas", "anonymous"),
    ("Moodle", ""),
    ("Moodle", "plain"),
    ("Moodle", "teams"),
    ("Moodle", "anonymous"),
    ("Moodle", "anonymous teams"),
    ("Moodle3", "teams"),
    ("Moodle3", "anonymous teams"),
    ("Blackboard", ""),
    ("Gradescope", "teams"),
]


def plain(name):
    return sorted(re.sub(r"[\W_\d]", "", unicodedata.normalize("NFKD", name)).casefold())


def make_students(models, random, size, *, teams, namesakes):
    """Student numbers, the system's numbers and groups' numbers are drawn from one range, so they collide."""
    students, seen = [], set()
    numbers, internal = random.sample(range(1, 2 * size), size), random.sample(range(1, 2 * size), size)
    while len(students) < size:
        given, family = (random.choice(names.split()) for names in random.choice(NAMES))
        if namesakes and len(students) % 10 == 1:
            given, family = (twin := random.choice(students)).given, twin.family
        elif (letters := tuple(plain(given + family))) in seen:
            family += " " + "".join(random.choices("bdfgklmnprst", k=6)).title()
        else:
            seen.add(letters)
        number = str(numbers.pop()).zfill(random.choice([0, 7]))
        students.append(models["Student"](given, family, number, internal.pop()))
    form, ids, left = random.choice(GROUPS), random.sample(range(1, 2 * size), size), students[:]
    while teams and left:
        group = models["Group"](form.format(len(ids)), ids.pop(), left[: random.randint(1, 4)])
        for member in group.members:
            member.group = group
        left = left[len(group.members) :]
    return students


def as_text(name, content):
    """Feedback, opened as its name says."""
    if name.endswith(".zip"):
        return zipfile.ZipFile(io.BytesIO(content)).read("feedback.html").decode()
    if name.lower().endswith(".pl"):
        assert all(line.startswith("%") for line in content.decode().splitlines() if line.strip())
    return content.decode()


@pytest.fixture
def round_trip(models, make_assignment, zipped, tmp_path):
    assignment = make_assignment(CHECKS, toml=TOML)

    def run(model, kind, seed, size):
        """Returns how many students were in doubt. Even seeds give an ordinary class, with no two names alike."""
        random, folder = Random(f"{model} {kind} {seed}"), tmp_path / str(seed)
        folder.mkdir()
        students = make_students(models, random, size, teams="teams" in kind, namesakes=seed % 2)
        system, due = models[model](students, anonymous="anonymous" in kind), {}

        def hand_in(student):
            """The work earns a random mark, and its one answer that is always wrong shows whose it is."""
            mark, sign = random.randrange(8), f"sign{random.randrange(10**12)}x"
            text = (
                "".join(f"double({n}, {2 * n}).\n" for n in range(3) if mark >> n & 1) + f"double(3, {sign})."
            )
            name = random.choice(FILES).format(number=student.number, other=random.choice(students).internal)
            system.hand_in(student, {name: zipped({"a/double.pl": text}) if name.endswith(".zip") else text})
            due.update(dict.fromkeys(student.group.members if student.group else [student], (mark, sign)))

        def grade(name, only=None, *, with_roster=True, **arguments):
            (folder / name).write_bytes(zipped(system.download(only)))
            roster = folder / "roster.csv"
            roster.write_text(system.sheet())
            if kind == "plain" or (model, kind) == ("Canvas", "teams"):
                rows = ([s.number, s.name, s.group.name if s.group else ""] for s in students)
                with roster.open("w", newline="") as file:
                    csv.writer(file).writerows([["student", "name", "group"], *rows])
            roster = roster if with_roster else None
            return api.grade(assignment, folder / name, folder / "marks", roster=roster, jobs=1, **arguments)

        senders = [
            student for student in students if not student.group or student is student.group.members[0]
        ]
        for student in senders:
            if student is senders[0] or random.random() < 0.9:
                hand_in(student)
        if (model, kind) == ("Canvas", "anonymous"):
            grade("anonymous.zip", with_roster=False)
            system.anonymous = False
        grade("first.zip")
        again = random.sample(senders, max(1, len(senders) // 8))
        for student in again:
            hand_in(student)
        summary = grade("late.zip", [m for s in again for m in (s.group.members if s.group else [s])])

        doubts = [
            found[1] for cause in summary.pending if (found := re.match("Whose is `(.*?)`", cause.name))
        ]
        counts = Counter(tuple(plain(student.name)) for student in students)
        by_number = {str(student.internal): student for student in students}
        owners = {work: by_number[work.rpartition("_")[2]] for work in doubts}
        assert all(kind == "plain" and counts[tuple(plain(owner.name))] > 1 for owner in owners.values())
        assert len(doubts) == len(summary.pending)
        if owners:
            totals = {row.student: row for row in summary.rows}
            assert all(totals[owner.number].status == "missing" for owner in owners.values())
            summary = grade("late.zip", assign={work: owner.number for work, owner in owners.items()})
        assert len(summary.rows) == size
        assert [
            words for words in summary.warnings if not words.startswith("Joined to the roster by name")
        ] == []

        (folder / "sheet.csv").write_text(system.sheet())
        template = None if system.to == "gradescope" else folder / "sheet.csv"
        done = api.export(folder / "marks", system.to, folder / "upload", template=template)
        assert [words for words in done.warnings if "with no work" not in words] == []
        system.upload(folder / "upload", done.feedback)
        for student in students:
            signs = {s for pair in student.feedback.items() for s in re.findall(r"sign\d+x", as_text(*pair))}
            mark, sign = due.get(student, (None, None))
            assert (student.mark, signs) == (("", set()) if mark is None else (f"{mark}.00", {sign})), student
        return len(doubts)

    return run


@pytest.mark.parametrize(("model", "kind"), [("Canvas", "teams"), ("Moodle", "plain"), ("Moodle", "teams")])
def test_a_small_class(round_trip, model, kind):
    assert (round_trip(model, kind, 1, 24) > 0) == (kind == "plain")


@pytest.mark.slow
@pytest.mark.parametrize(("model", "kind"), KINDS)
def test_ten_thousand_students_in_all(round_trip, model, kind):
    assert round_trip(model, kind, 0, 385) == 0
    assert (round_trip(model, kind, 1, 385) > 0) == (kind == "plain")
