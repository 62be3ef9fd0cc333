"""Decides whose each submission is, over every download so far: by the instructor's word, the roster, or its own id."""

import filecmp
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from shlex import quote

from grader.errors import InputError, did_you_mean
from grader.results import Receipt
from grader.submissions.choosing import listed
from grader.submissions.identity import INTERNAL, is_anonymous, known_name, label, system_of
from grader.submissions.joining import Match, match
from grader.submissions.names import differ
from grader.submissions.roster import Person, Roster
from grader.submissions.submission import Submission

Assigned = Mapping[str, tuple[str, ...]]
"""Whose work is, as the instructor has said, by its label. Work with no students stays under its own id."""

BY_HAND = "as --assign says"
MERGED = "with other files that have the same id"
APART = "to no one, as --assign says"
ANONYMOUS_ADVICE = (
    "The download is of a Canvas assignment that is marked anonymously, and no sheet from Canvas holds its ids. "
    "Mark it with no roster (--reset roster forgets one). Once Canvas shows the names, download the submissions "
    "again and mark them into the same folder, with the gradebook as --roster: tutors' marks follow the work."
)


@dataclass(frozen=True)
class Owners:
    """A match for each submission. Each has people: work that is no one's on the roster gets a person of its own."""

    download: list[Match]
    earlier: list[Match]
    standing: set[int]
    """The earlier submissions that the roster says nothing of, and that stay as they were recorded."""


def find_owners(
    download: Sequence[Submission], earlier: Sequence[Submission], roster: Roster | None, assigned: Assigned
) -> Owners:
    """`earlier` has the recorded work of each student, as it was joined."""
    again = same_work(download, earlier)
    kept = {at: work for at, work in enumerate(earlier) if at not in again}
    works = [*download, *map(evidence, kept.values())]
    recorded = dict(enumerate(kept.values(), len(download)))
    said = {
        at: assigned[label(work.receipt)] for at, work in enumerate(works) if label(work.receipt) in assigned
    }
    found = dict.fromkeys(range(len(works)), Match())
    if roster:
        unsaid = [at for at in found if at not in said]
        found |= zip(unsaid, match([works[at] for at in unsaid], roster.people), strict=True)
        if download and not any(at in said or found[at] != Match() for at in range(len(download))):
            raise _no_one(download, roster)

    others = _Others(roster)
    left = [at for at in found if at not in said and found[at] == Match()]
    standing = {at for at in left if at in recorded and others.can_keep(recorded[at])}
    for at in sorted(standing):
        found[at] = Match((others.add(recorded[at], recorded[at].student),))
    known = {new: earlier[old] for old, new in again.items() if not earlier[old].receipt.doubt}
    for at in (at for at in left if at in known):
        is_told_apart = known[at].student.startswith(f"{works[at].student} (")
        found[at] = Match((others.add(works[at], known[at].student if is_told_apart else ""),))
    for has_ids in True, False:  # A folder may be named for someone who first appears in this download.
        batch = [at for at in left if not found[at].people and bool(works[at].receipt.ids) == has_ids]
        found |= zip(batch, match([works[at] for at in batch], others.people, exactly=True), strict=True)
        found |= {at: Match((others.add(works[at]),)) for at in batch if found[at] == Match()}
    students = {work.student for work in earlier}
    for at, names in said.items():
        people = tuple(others.named(name, works[at], students) for name in names)
        team = label(works[at].receipt) if len(people) > 1 else ""
        found[at] = Match(people, BY_HAND, team=team) if people else Match((others.add(works[at]),), APART)
    for at in (at for at in found if not found[at].people):
        found[at] = replace(found[at], people=(others.add(works[at]),))

    places = dict(zip(kept, recorded, strict=True)) | again
    return Owners(
        [found[at] for at in range(len(download))],
        [found[places[at]] for at in range(len(earlier))],
        {at for at in kept if places[at] in standing},
    )


def same_work(download: Sequence[Submission], earlier: Sequence[Submission]) -> dict[int, int]:
    """For each earlier submission that the download has again, perhaps with new files, its place in the download."""
    places = {key: at for at, work in enumerate(download) for key in _keys(work)}
    found = {}
    for old, work in enumerate(earlier):
        for new in (places[key] for key in _keys(work) if key in places):
            names = (known_name(as_downloaded(its).receipt.name) for its in (work, download[new]))
            if system_of(work.receipt) or not differ(*names):
                found[old] = new
    return found


def as_downloaded(work: Submission) -> Submission:
    """A recorded submission, without what was added when it was joined."""
    receipt = replace(work.receipt.as_downloaded or work.receipt, joined="", doubt="")
    return replace(work, student=receipt.origin or work.student, receipt=receipt)


def evidence(work: Submission) -> Submission:
    """A recorded submission, to be joined again. The ids that a roster added count only if they came by an exact id."""
    return work if _is_exact(work.receipt) else as_downloaded(work)


def by_label(given: Mapping[str, str | Iterable[str]], works: Sequence[Submission]) -> Assigned:
    """What `--assign` says. Work may be named by its label, or by an id that only it has."""
    assigned, labels = {}, {label(work.receipt) for work in works}
    for name, students in given.items():
        fitting = {name} & labels or {
            label(work.receipt) for work in works if name in (work.student, work.receipt.origin)
        }
        if len(fitting) > 1:
            raise InputError(f"--assign {name} could mean {listed(sorted(fitting))}. Give one of those.")
        if not fitting:
            raise InputError(
                f"--assign names '{name}', and there is no such submission.{did_you_mean(name, labels)} "
                "Name it as the summary does."
            )
        ids = students.split(",") if isinstance(students, str) else students
        assigned[fitting.pop()] = tuple(dict.fromkeys(filter(None, map(str.strip, ids))))
    return assigned


def in_doubt(work: Submission, doubt: str) -> Submission:
    """A submission that is pending until the instructor says whose it is."""
    name = label(work.receipt)
    words = f"Whose is `{name}`? It is no one's yet, as {doubt}. Mark again with `--assign {quote(f'{name}=STUDENT')}`."
    return replace(work, receipt=replace(work.receipt, doubt=words))


def merged(works: Sequence[Submission]) -> Submission:
    """One person's submissions in one download. Neither of two different files of one name is put first."""
    if len(works) == 1:
        return works[0]
    main = max(works, key=lambda work: (bool(work.receipt.return_as), bool(as_downloaded(work).receipt.ids)))
    files: dict[str, Path] = {}
    for number, work in enumerate(works, 1):
        for name, path in work.files.items():
            differs = any(name in its.files and not _same(its.files[name], path) for its in works)
            files[f"copy {number}/{name}" if differs else name] = path
    receipt = replace(
        main.receipt,
        most_days_late=None,
        joined=next(filter(None, (work.receipt.joined for work in works)), MERGED),
    )
    refused = tuple(chain.from_iterable(work.refused for work in works))
    aside = {name: path for work in works for name, path in work.aside.items()}
    return Submission(main.student, files, refused, aside, receipt)


def remarks(works: Sequence[Submission], roster: Roster | None) -> Iterator[str]:
    """What the instructor should know of how the class was joined."""
    listed_ids = {person.student for person in roster.people} if roster else set()
    handed_in = [work for work in works if work.is_handed_in]
    doubtful = [work for work in handed_in if work.receipt.doubt]
    groups = {
        "It is not known whose these are, and each is pending until you give --assign": [
            label(work.receipt) for work in doubtful
        ],
        "Marked under the download's ids, as they are not on the roster": [
            work.student
            for work in handed_in
            if roster and work.student not in listed_ids and not work.receipt.doubt
        ],
        "Work came in two ways and was put together, so check which files were marked, for": [
            work.student for work in handed_in if work.receipt.joined == MERGED
        ],
        "Joined to the roster by name, for want of a shared id": [
            work.student for work in handed_in if work.receipt.joined == "by name"
        ],
    }
    yield from (f"{words}: {listed(names)}." for words, names in groups.items() if names)
    if (teams := [label(work.receipt) for work in handed_in if is_one_of_a_group(work.receipt)]) and len(
        handed_in
    ) < len(works):
        yield (
            f"Canvas gives a group's work under one member, and these seem to be groups': {listed(teams)}. The other "
            "members are shown as missing. Add a column `group` to the roster, or name the members with "
            f"`--assign {quote(f'{teams[0]}=STUDENT,STUDENT')}`."
        )


def is_one_of_a_group(receipt: Receipt) -> bool:
    """Whether Canvas named work for a group, and only one member is known."""
    original = receipt.as_downloaded or receipt
    return system_of(receipt) == "canvas" and _is_exact(receipt) and differ(original.name, receipt.name)


class _Others:
    """The students who are not on the roster. No two have one id."""

    def __init__(self, roster: Roster | None) -> None:
        self.people: list[Person] = []
        self._roster = roster
        self._by_id = {person.student: person for person in roster.people} if roster else {}
        self._listed = {student.casefold() for student in self._by_id}
        self._by_work: dict[tuple[str, str, str], Person] = {}

    def can_keep(self, work: Submission) -> bool:
        return not (
            work.receipt.doubt or work.student.casefold() in self._listed or work.student in self._by_id
        )

    def add(self, work: Submission, student: str = "") -> Person:
        """A person for a submission. The recorded copies of a team's work share one."""
        key = label(work.receipt), work.receipt.name, student
        if key not in self._by_work:
            first = student or work.receipt.origin or work.student
            reason = "not on the roster" if first.casefold() in self._listed else "another student"
            ids = chain(
                [first, f"{first} ({reason})"], (f"{first} ({reason}, {number})" for number in count(2))
            )
            free = next(id_ for id_ in ids if id_ not in self._by_id and id_.casefold() not in self._listed)
            own = work.receipt
            receipt = Receipt(own.name, own.ids, return_as=own.return_as, origin=own.origin)
            system = "a download" if own.ids else ""
            self._by_work[key] = self._by_id[free] = Person(
                free, receipt, system=system, has_any_kind=not own.ids
            )
            self.people.append(self._by_id[free])
        return self._by_work[key]

    def named(self, student: str, work: Submission, recorded: set[str]) -> Person:
        """The person whom the instructor has named. With no roster, any id will do."""
        student = next(
            (
                id_
                for id_ in (student, *self._by_id)
                if id_ in self._by_id and id_.casefold() == student.casefold()
            ),
            student,
        )
        if student not in self._by_id and self._roster and student not in recorded:
            raise InputError(
                f"--assign gives `{label(work.receipt)}` to '{student}', who is not on the roster {self._roster.table.path}."
                f"{did_you_mean(student, self._by_id)} Give an id as marks.csv has it, or give --reset assign."
            )
        return self._by_id.setdefault(student, Person(student, Receipt()))


def _is_exact(receipt: Receipt) -> bool:
    return receipt.joined in ("", MERGED) and not receipt.doubt


def _keys(work: Submission) -> list[str]:
    """Canvas's files keep their numbers when an anonymous assignment's names are shown."""
    return [f"label {label(work.receipt)}", *(f"file {number}" for number in work.receipt.uploads)]


def _same(one: Path, other: Path) -> bool:
    try:
        return filecmp.cmp(one, other, shallow=False)
    except OSError:
        return False


def _no_one(download: Sequence[Submission], roster: Roster) -> InputError:
    start = f"No one in the download is on the roster {roster.table.path}."
    if any(is_anonymous(work.receipt) for work in download):
        return InputError(f"{start} {ANONYMOUS_ADVICE}")
    is_numbered = any(work.receipt.ids.keys() & set(INTERNAL) for work in download)
    sheet = (
        "the course system's own sheet for this assignment, or one"
        if is_numbered and not roster.system
        else "a roster"
    )
    return InputError(
        f"{start} The download has {listed([label(work.receipt) for work in download])}, and the roster has "
        f"{listed([person.student for person in roster.people])}. Give {sheet} with the same ids or names, "
        "or say whose the work is with --assign WORK=STUDENT."
    )
