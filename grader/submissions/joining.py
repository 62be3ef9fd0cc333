"""Finds the person of a roster whose work a submission is. Work that could be two people's is neither's."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from grader.submissions.identity import INTERNAL, Identity, known_name, label, typed_ids
from grader.submissions.names import agree, as_moodle_writes, differ, spellings, words
from grader.submissions.roster import Person
from grader.submissions.submission import Submission

SHOWN_PEOPLE = 4


@dataclass(frozen=True)
class Match:
    """Whose a submission is. It has no people if it is no one's, or is in doubt."""

    people: tuple[Person, ...] = ()
    how: str = ""
    """How it was joined, unless that was by an exact id."""
    doubt: str = ""
    """Why it cannot be joined, as a clause."""
    team: str = ""


def match(works: Sequence[Submission], people: Sequence[Person], *, exactly: bool = False) -> list[Match]:
    """A match for each submission. With `exactly`, the people are not the whole class, so a likeness shows nothing."""
    identities = [Identity.of(work) for work in works]
    index = _Index(people, exactly=exactly)
    if not exactly:
        index.infer_kinds(identities)
    found = [index.find(work, identity) for work, identity in zip(works, identities, strict=True)]
    claims: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for work, identity, its in zip(works, identities, found, strict=True):
        for person in its.people:
            claims[person.student, _source(work, identity)][work.receipt.origin or work.student] = label(
                work.receipt
            )
    for at, (work, identity, its) in enumerate(zip(works, identities, found, strict=True)):
        for person in its.people if its.how else ():
            if len(rivals := claims[person.student, _source(work, identity)]) > 1:
                other = next(
                    name for origin, name in rivals.items() if origin != (work.receipt.origin or work.student)
                )
                found[at] = Match(doubt=f"both it and `{other}` fit {described([person])}")
    return found


def join(work: Submission, person: Person, found: Match) -> Submission:
    """A submission under a person's id. What the roster says outranks the download."""
    mine, theirs = work.receipt, person.receipt
    # A team's number is the group's, or that of one member.
    ids = {kind: id_ for kind, id_ in mine.ids.items() if not (found.team and kind in INTERNAL)}
    receipt = replace(
        mine,
        name=theirs.name or mine.name,
        ids={**ids, **theirs.ids},
        submitted=theirs.submitted or mine.submitted,
        flagged_late=mine.flagged_late or theirs.flagged_late,
        most_days_late=mine.most_days_late if theirs.most_days_late is None else theirs.most_days_late,
        is_draft=theirs.is_draft,
        due=theirs.due,
        is_class_due=theirs.is_class_due,
        extension_days=theirs.extension_days,
        team=found.team or (theirs.team if person.system == "moodle" else "") or mine.team,
        joined=found.how,
    )
    if receipt != mine and work.is_handed_in:
        receipt = replace(receipt, as_downloaded=mine.as_downloaded or mine)
    return replace(work, student=person.student, receipt=receipt)


def described(people: Sequence[Person]) -> str:
    """A few people's ids and names, for a sentence."""
    shown = [
        f"`{p.student}`" + (f" ({p.receipt.name})" if p.receipt.name else "") for p in people[:SHOWN_PEOPLE]
    ]
    return " and ".join(shown) + (" and others" if len(people) > SHOWN_PEOPLE else "")


class _Index:
    """People by each thing that may identify them."""

    def __init__(self, people: Sequence[Person], *, exactly: bool) -> None:
        self._people, self._exactly = people, exactly
        self._holders: dict[Hashable, set[int]] = defaultdict(set)
        self._column_kinds: set[str] = set()
        self._folder_kind = ""
        for at, person in enumerate(people):
            for key in _keys(person):
                self._holders[key].add(at)

    def infer_kinds(self, works: Sequence[Identity]) -> None:
        """A plain roster's column, or the folders' names, hold a system's own numbers if most of the class fits."""

        def count(keys: Iterable[tuple[Identity, Hashable]]) -> int:
            return sum(
                any(not differ(work.name, self._name(at)) for at in self._holders.get(key, ()))
                for work, key in keys
            )

        folders = [(work, id_) for work in works for id_ in work.untyped]
        public = count((work, ("public", id_.casefold())) for work, id_ in folders)
        for kind in INTERNAL:
            if 2 * count((w, ("any kind", w.ids[kind])) for w in works if kind in w.ids) > len(works):
                self._column_kinds.add(kind)
            if count((w, (kind, id_)) for w, id_ in folders if kind not in w.ids) > max(
                public, len(works) / 2
            ):
                self._folder_kind = kind

    def find(self, work: Submission, identity: Identity) -> Match:
        namesakes = self._all(("name", key) for key in spellings(identity.name))
        if identity.system and not work.receipt.team and not self._exactly:
            # A worksheet has groups only if teams hand in, so there a group may bear a student's name.
            is_students = any(person.system != "moodle" for person in self._at(namesakes))
            if not is_students and (team := self._team(work.receipt.name, identity.system)):
                return team
            identity = self._without_group_number(work, identity)
        if holders := self._exact(identity):
            return self._confirmed(holders, identity, namesakes)
        return self._by_likeness(work, identity, namesakes)

    def _team(self, name: str, system: str) -> Match | None:
        members = self._at(self._all([(f"{system} group", _group_name(name, system))]))
        groups = sorted({person.receipt.team for person in members})
        if len(groups) > 1:
            return Match(doubt=f"its name fits the groups {' and '.join(groups)}")
        return (
            Match(tuple(members), f"by the name of the group {groups[0]}", team=groups[0]) if groups else None
        )

    def _without_group_number(self, work: Submission, identity: Identity) -> Identity:
        """For a team assignment, Moodle 4.1 gives the group's number. Earlier versions give `Group-Name_participant`."""
        for person in self._at(self._all([("moodle", identity.ids.get("moodle"))])):
            team, name = person.receipt.team, as_moodle_writes(work.receipt.name)
            if team and not (
                name.startswith(f"{as_moodle_writes(team)}-") or agree(name, person.receipt.name)
            ):
                return replace(
                    identity, ids={kind: id_ for kind, id_ in identity.ids.items() if kind != "moodle"}
                )
        return identity

    def _exact(self, work: Identity) -> set[int]:
        """Those who have one of the work's ids, as an id of the same kind."""
        found = []
        for kind, id_ in work.ids.items():
            if kind not in INTERNAL:
                found.append(self._first((kind, id_), ("plain", id_)))
            else:
                found.append(
                    self._first((kind, id_), ("any kind", id_) if kind in self._column_kinds else None)
                )
        for id_ in work.untyped:
            if self._folder_kind:
                found.append(self._first((self._folder_kind, id_)))
            else:
                found.append(self._first(("own", id_), ("own", id_.casefold()), ("public", id_.casefold())))
        found = [holders for holders in found if holders]
        return (set.intersection(*found) or set.union(*found)) if found else set()

    def _confirmed(self, holders: set[int], work: Identity, namesakes: set[int]) -> Match:
        people = self._at(holders)
        if len(people) > 1:
            return Match(doubt=f"its ids are those of {described(people)}")
        if namesakes and not holders & namesakes:
            return Match(
                doubt=f"it has the id of {described(people)}, and the name of {described(self._at(namesakes))}"
            )
        if self._exactly and differ(work.name, known_name(people[0].receipt.name)):
            return Match(doubt=f"it has the id of {described(people)}, and another name")
        return Match(tuple(people))

    def _by_likeness(self, work: Submission, identity: Identity, namesakes: set[int]) -> Match:
        similar = set() if self._exactly else self._similar(identity)
        numbered = self._all(("any kind", id_) for kind, id_ in identity.ids.items() if kind in INTERNAL)
        numbered |= self._all(
            (kind, id_) for kind in INTERNAL if kind not in identity.ids for id_ in identity.untyped
        )
        fitting = {
            at
            for at in similar | numbered
            if at in namesakes
            or not (differ(identity.name, self._name(at)) or (namesakes and self._name(at)))
        }
        if len(fitting) == 1 and (not namesakes or fitting <= namesakes):
            (at,) = fitting
            is_named = agree(identity.name, self._name(at))
            # The instructor has put a folder beside a system's files, under the number that marks.csv shows.
            is_added = self._people[at].receipt.ids.get(work.receipt.found_with) == self._people[at].student
            if at in similar or is_named or is_added:
                how = "by a similar id" if at in similar else "by a number of another kind"
                return Match((self._people[at],), how + (" and the name" if is_named else ""))
            return Match(doubt=f"its number may be that of {described(self._at(fitting))} only by chance")
        if fitting:
            return Match(doubt=f"it fits {described(self._at(fitting | namesakes))}")
        if self._exactly:
            return Match()
        if not identity.ids and not identity.name:  # A folder may be named for its student.
            namesakes = self._all(("name", key) for key in spellings(work.student))
        if namesakes:
            return self._by_name(identity, self._at(namesakes))
        return Match(
            doubt=f"its id is like that of {described(self._at(similar))}, and its name is not"
            if similar
            else ""
        )

    def _by_name(self, work: Identity, people: list[Person]) -> Match:
        if len(people) > 1:
            return Match(doubt=f"its name fits {described(people)}")
        if people[0].system and work.ids.keys() & typed_ids(people[0].receipt).keys():
            return Match(doubt=f"it has the name of {described(people)}, and another id")
        return Match(tuple(people), "by name")

    def _similar(self, work: Identity) -> set[int]:
        """One side may have lost zeros, a letter before its number, or an address's domain. z1 is 001, but is not s1."""
        forms = [_forms(id_.casefold()) for id_ in work.public]
        return self._all(
            [*(("part", its[0]) for its in forms), *(("whole", form) for its in forms for form in its)]
        )

    def _first(self, *keys: Hashable) -> set[int]:
        return next((self._holders[key] for key in keys if key in self._holders), set())

    def _all(self, keys: Iterable[Hashable]) -> set[int]:
        return {at for key in keys for at in self._holders.get(key, ())}

    def _at(self, places: Iterable[int]) -> list[Person]:
        return [self._people[at] for at in sorted(places)]

    def _name(self, at: int) -> str:
        return known_name(self._people[at].receipt.name)


def _keys(person: Person) -> Iterable[Hashable]:
    ids, student = typed_ids(person.receipt), person.student
    yield from ids.items()
    public = {id_ for kind, id_ in ids.items() if kind not in INTERNAL}
    if student.casefold() in public or student not in person.receipt.ids.values():
        public.add(student.casefold())
        yield "own", student
        if not person.system:
            yield "plain", student.casefold()
    if person.has_any_kind:
        yield from (("any kind", id_) for id_ in {student, person.receipt.ids.get("id", student)})
    for id_ in public:
        yield "public", id_
        yield "whole", _forms(id_)[0]
        yield from (("part", form) for form in _forms(id_))
    yield from (("name", key) for key in spellings(known_name(person.receipt.name)))
    if team := person.receipt.team:
        yield from ((f"{system} group", _group_name(team, system)) for system in ("moodle", "canvas"))


def _forms(id_: str) -> tuple[str, str, str]:
    whole = re.sub(r"^0+(?=\d+$)", "", id_)
    local = whole.partition("@")[0]
    return whole, local, re.sub(r"^[a-z]?0*(?=\d+$)", "", local)


def _group_name(name: str, system: str) -> str:
    return as_moodle_writes(name) if system == "moodle" else "".join(words(name))


def _source(work: Submission, identity: Identity) -> str:
    """One person has one submission from each source."""
    return identity.system or ("a system" if (work.receipt.as_downloaded or work.receipt).ids else "a folder")
