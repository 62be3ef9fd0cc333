"""The marking page's routes. The server makes everything safe that holds a student's text."""

import secrets
import sqlite3
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request, send_from_directory
from pydantic import ValidationError

from grader.errors import InputError
from grader.gradebook import Entry
from grader.gradebook.deciding import Conflict
from grader.gradebook.store import FILES
from grader.reports.markup import prose
from grader.reports.pages import template
from grader.review import aids
from grader.review.address import folder_id
from grader.review.anonymise import Anonymiser
from grader.review.changes import Change, apply
from grader.review.class_list import SUBMISSION
from grader.review.panel import Panel
from grader.review.session import ReviewSession, Visitor
from grader.review.work import history_page, work_page

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
LONGEST_TYPED = 20_000


def make_app(session: ReviewSession, token: str) -> Flask:
    app, book = Flask(__name__, static_folder=None), session.book
    folder, files = book.assignment_folder, (book.folder / FILES).absolute()
    helps = aids.aids_of(folder) if folder else {}

    @app.url_value_preprocessor
    def admit(_: str | None, values: dict[str, Any] | None) -> None:
        if not secrets.compare_digest((values or {}).pop("token", "").encode(), token.encode()):
            abort(_plain("Open the whole address that `grader review` printed.", 403))

    @app.after_request
    def guard(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(InputError)
    @app.errorhandler(ValidationError)
    def refuse(error: Exception) -> Response:
        return _plain(str(error), 409 if isinstance(error, Conflict) else 400)

    @app.errorhandler(sqlite3.OperationalError)
    def put_off(error: Exception) -> Response:
        return _plain(f"The gradebook cannot be used: {error}. Check that its disk has room.", 503)

    def entry_of(key: int, *, whole: bool = False) -> tuple[Entry, Anonymiser]:
        if not book.has(key):
            abort(_plain("That student is no longer in the class.", 404))
        entry = book.entry(key, whole=whole)
        team = session.students.team(entry) if "hide" in request.args else []
        return entry, Anonymiser(
            [(its.student, each.submission) for its in team for each in book.attempts(its.key)]
        )

    @app.get("/<token>/")
    def page() -> str:
        with session.lock:
            return template("page.html", "grader.review").render(
                config=book.config, store=folder_id(book.folder)
            )

    @app.get("/<token>/static/<name>")
    def static(name: str) -> Response:
        return send_from_directory(Path(__file__).with_name("static"), name, mimetype="text/javascript")

    @app.get("/<token>/class")
    def overview() -> dict[str, Any]:
        """Who is where. The class itself is sent only if it has changed since the page's `stamp`."""
        asked = request.args
        visitor = Visitor(asked.get("who", ""), asked.get("question", ""), asked.get("key", 0, int))
        with session.lock, book.transaction(write=False):
            others = [other._asdict() for other in session.meet(asked.get("page", ""), visitor)]
            news = {"stamp": book.stamp(), "others": others, "trouble": session.trouble}
            if news["stamp"] == asked.get("stamp", -1, int):
                return news
            titles = {q.id: q.title for q in book.config.questions} | {SUBMISSION: "Lateness and history"}
            questions = [{"id": id_, "title": title} for id_, title in titles.items()]
            return news | {"questions": questions, "students": session.students.rows(hide="hide" in asked)}

    @app.get("/<token>/<question>/<int:key>/panel")
    def panel(question: str, key: int) -> dict[str, Any]:
        with session.lock, book.transaction(write=False):
            entry, hide = entry_of(key)
            shown = Panel(book, session.students, entry, question, hide).as_json()
        return shown | {"aid": prose(aids.prompt(helps[question])) if question in helps else ""}

    @app.get("/<token>/<question>/<int:key>/work")
    def work(question: str, key: int) -> str:
        with session.lock, book.transaction(write=False):
            entry, hide = entry_of(key, whole=question != SUBMISSION)
            if question == SUBMISSION or not entry.result.checks:
                return history_page(entry, hide, book)
        return work_page(entry, question, hide, book, session.pages)

    @app.post("/<token>/change")
    def change() -> Response:
        asked = Change.model_validate_json(request.get_data())
        with session.lock:
            reply = apply(book, session.students, asked)
        session.publisher.tell()
        return Response(reply, mimetype="application/json")

    @app.post("/<token>/<question>/aid")
    def aid(question: str) -> str:
        text = request.get_data(as_text=True)
        if not folder or question not in helps or len(text) > LONGEST_TYPED:
            raise InputError(
                f"That is over the limit of {LONGEST_TYPED:,} characters, or there is no aid here."
            )
        verdict, figure = aids.ask(helps[question], text, folder)
        return template("verdict.html", "grader.review").render(verdict=verdict, figure=figure)

    @app.get("/<token>/files/<name>")
    def file(name: str) -> Response:
        return send_from_directory(files, name)

    @app.get("/<token>/files/<name>/<int(min=1):number>")
    def pdf_page(name: str, number: int) -> Response:
        path = files / Path(name).name
        if not path.is_file() or not (picture := session.pages.picture(path, number)):
            abort(404)
        return Response(picture, mimetype="image/jpeg")

    return app


def _plain(text: str, status: int) -> Response:
    return Response(text, status, mimetype="text/plain")
