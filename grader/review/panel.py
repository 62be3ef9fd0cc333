"""What the page needs to know to draw one student's marks in one question. Prose is sent as safe HTML."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from grader.fingerprints import digest
from grader.gradebook import Entry, Gradebook
from grader.gradebook.batches import sharing
from grader.gradebook.comments import holders
from grader.gradebook.deciding import version_of
from grader.gradebook.decisions import LATE, Item, Kind
from grader.grading.written import MANUAL
from grader.reports.excerpts import Excerpt, blamed
from grader.reports.markup import prose
from grader.reports.pages import template
from grader.reports.views import by_question
from grader.results import CheckResult, Failure, FileResult, Outcome, format_marks, signed_marks
from grader.review.anonymise import Anonymiser
from grader.review.class_list import SUBMISSION, ClassList

Json = dict[str, Any]


@dataclass(frozen=True)
class Panel:
    book: Gradebook
    students: ClassList
    entry: Entry
    question: str
    hide: Anonymiser

    def as_json(self) -> Json:
        entry = self.entry
        pick = Item(Kind.FILE, entry.role_of(self.question))
        return {
            "stamp": self.book.stamp(),
            "question": self.question,
            "key": entry.key,
            "work": digest(
                entry.revision if self.question == SUBMISSION else 0, entry.submission, entry.automatic
            ),
            "pick": {"item": str(pick), "seen": version_of(entry, pick)},
            "groups": [
                {
                    "id": cause.digest,
                    "isPending": cause.is_pending,
                    "items": list(map(str, cause.items)),
                    "members": [other.key for other in others],
                }
                for cause, others in self.students.groups(entry.key, self.question).items()
            ],
            **(self._submission() if self.question == SUBMISSION else self._question(pick)),
        }

    def _question(self, pick: Item) -> Json:
        entry, hide = self.entry, self.hide
        views = (
            view for view in by_question(entry.config, entry.automatic) if view.question.id == self.question
        )
        if (view := next(views, None)) is None:
            return self._submission()
        final, items, said = {check.id: check for check in entry.result.checks}, [], {MANUAL}
        for line in view.lines:
            reason = "" if line.check.reason in said else line.check.reason
            said.add(reason)
            failures = [(hide.record(failure), self._lines(failure)) for failure in line.failures]
            details = self._part("details", hide.text(reason), failures)
            items.append(self._check(final[line.check.id]) | {"details": details})
        others = [item for item in entry.flags if item.kind is Kind.COMMENT and item.subject == self.question]
        others += [pick] if pick in entry.decisions else []
        evidence = [
            text
            for check in entry.automatic.checks
            if check.question == self.question
            for text in check.evidence
        ]
        asked = sum(comment.marks for comment in entry.given(self.question).values())
        counted = entry.result.adjustments.get(self.question)
        return {
            "title": view.question.heading,
            "earned": f"{format_marks(entry.result.earned_in(self.question))} / {format_marks(view.question.marks)}",
            "outOf": float(view.question.marks),
            "above": self._part("boxes", hide.record(tuple(evidence))) + self._repairs(),
            "below": self._part("boxes", hide.record(view.notes)),
            "items": [*items, *map(self._other, others)],
            "comments": list(self._comments()),
            "commentsSeen": version_of(entry, Item(Kind.COMMENT, self.question)),
            "counted": None if asked == (counted or 0) else signed_marks(counted) if counted else "0",
        }

    def _repairs(self) -> str:
        """Names are hidden line by line, without the sign that a diff puts first."""
        checks = (check for check in self.entry.automatic.checks if check.question == self.question)
        diffs = (repair.shown.split("\n") for check in checks for repair in check.repairs)
        hidden = ["\n".join(line[:1] + self.hide.text(line[1:]) for line in lines) for lines in diffs]
        return self._part("diffs", hidden)

    def _lines(self, failure: Failure) -> Excerpt | None:
        """The source is read only if a failure was traced to it."""
        excerpt = blamed(failure, self._files) if failure.blame else None
        return excerpt and replace(self.hide.record(excerpt), file=self.hide.file_name(excerpt.file))

    @cached_property
    def _files(self) -> list[FileResult]:
        files = self.book.entry(self.entry.key, whole=True).automatic.files
        return [file for file in files if file.role == self.entry.role_of(self.question)]

    def _submission(self) -> Json:
        entry, late = self.entry, self.entry.lateness
        days = self._item(LATE, "Days late") | {
            "shown": "" if late.days is None else str(late.days),
            "tone": "pending" if late.pending else "failed" if late.days else "passed",
            "isPending": bool(late.pending),
            "details": self._part("lateness", entry),
        }
        others = [item for item in entry.decisions if item != LATE and not entry.question_of(item)]
        total = f"{format_marks(entry.total)} / {format_marks(entry.config.marks)}"
        return {
            "title": "Total",
            "earned": total if entry.result.checks else "",
            "above": "",
            "below": self._part("standing", entry, self.hide),
            "items": [days, *map(self._other, others)] if entry.result.checks else [],
            "comments": None,
        }

    def _check(self, check: CheckResult) -> Json:
        is_pending = check.outcome is Outcome.PENDING
        return self._item(
            Item(Kind.MARK, check.id), f"{check.title} (bonus)" if check.bonus else check.title
        ) | {
            "shown": "" if is_pending else format_marks(check.earned),
            "outOf": str(check.marks),
            "tone": check.outcome,
            "isPending": is_pending,
            "cell": check.answer_cell,
        }

    def _other(self, item: Item) -> Json:
        """A decision that can only be kept or withdrawn."""
        value = self.entry.decisions[item].value
        titles = {
            Kind.FILE: f"Mark `{self.hide.file_name(str(value))}`.",
            Kind.COMMENT: f"The comment: {value}",
        }
        return self._item(item, titles.get(item.kind, f"`{item.subject}`: {value}")) | {
            "tone": "",
            "details": "",
        }

    def _item(self, item: Item, title: str) -> Json:
        entry = self.entry
        basis, decision = entry.basis(item), entry.decisions.get(item)
        return {
            "name": str(item),
            "title": prose(title),
            "seen": version_of(entry, item),
            "found": str(basis.value)
            if basis and basis.value is not None and item.kind is not Kind.FILE
            else None,
            "flag": prose(entry.flags.get(item, "")),
            "canKeep": bool(basis) and item.kind is not Kind.FILE,
            "decision": decision
            and {
                "who": decision.who,
                "reason": self.hide.text(decision.reason),
                "sharing": sharing(self.book, entry, item),
            },
        }

    def _comments(self) -> Iterator[Json]:
        given, having = self.entry.given(self.question), holders(self.book, self.question)
        for item, comment in self.book.comments(self.question).items():
            own = given.get(item)
            yield {
                "name": str(item),
                "seen": str(comment.version),
                "text": comment.text,
                "html": prose(comment.text),
                "marks": signed_marks(comment.marks) if comment.marks else "",
                "exactMarks": f"{'+' if comment.marks > 0 else ''}{comment.marks}",
                "holders": having.get(item, []),
                "isGiven": bool(own),
                "pin": asdict(own.pin) if own and own.pin else None,
                "sharing": sharing(self.book, self.entry, item),
            }

    def _part(self, name: str, *arguments: object) -> str:
        return str(getattr(template("parts.html", "grader.review").module, name)(*arguments)).strip()
