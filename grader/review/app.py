"""The marking page's routes. The server renders everything that holds a student's text."""

import secrets
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request, send_from_directory
from pydantic import BaseModel, ValidationError

from grader.errors import InputError
from grader.gradebook import Entry
from grader.gradebook.comments import comment_item
from grader.gradebook.deciding import Conflict, version_of
from grader.gradebook.decisions import LATE, Item, Kind
from grader.gradebook.folder import writing_to
from grader.gradebook.store import FILES
from grader.reports.pages import template
from grader.reports.views import by_question
from grader.review import aids
from grader.review.anonymise import without_names
from grader.review.session import SUBMISSION, ReviewSession

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; "
    "img-src 'self' data:; frame-src 'self'; connect-src 'self'; frame-ancestors 'self'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
LONGEST_TYPED = 20_000


class Click(BaseModel):
    """A decision as the page sends it. A comment is given by its text, in place of an item."""

    who: str
    item: str = ""
    comment: str = ""
    value: str | None
    reason: str = ""
    seen: str | None = None
    together: bool = False


def make_app(session: ReviewSession, token: str) -> Flask:
    app, folder = Flask(__name__, static_folder=None), session.book.assignment_folder
    helps = aids.aids_of(folder) if folder else {}

    @app.url_value_preprocessor
    def admit(_: str | None, values: dict[str, Any] | None) -> None:
        if not secrets.compare_digest((values or {}).pop("token", "").encode(), token.encode()):
            abort(
                Response("Open the whole address that `grader review` printed.", 403, mimetype="text/plain")
            )

    @app.after_request
    def guard(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(InputError)
    @app.errorhandler(ValidationError)
    def refuse(error: Exception) -> Response:
        return Response(str(error), 409 if isinstance(error, Conflict) else 400, mimetype="text/plain")

    def entry_of(key: int, *, whole: bool = False) -> Entry:
        if not session.book.has(key):
            abort(404)
        return session.book.entry(key, whole=whole)

    def render(name: str, entry: Entry, **values: object) -> str:
        html = template(name, "grader.review").render(entry=entry, hide="hide" in request.args, **values)
        return without_names(html, entry) if "hide" in request.args else html

    @app.get("/<token>/")
    def page() -> str:
        with session.lock:
            return template("page.html", "grader.review").render(config=session.book.config)

    @app.get("/<token>/static/<name>")
    def static(name: str) -> Response:
        return send_from_directory(Path(__file__).with_name("static"), name, mimetype="text/javascript")

    @app.get("/<token>/<question>/overview")
    def overview(question: str) -> dict[str, Any]:
        who, at = request.args.get("who", ""), request.args.get("at", 0, int)
        with session.lock:
            return session.overview(question, who, at, hide="hide" in request.args)

    @app.get("/<token>/<question>/<int:key>/work")
    def work(question: str, key: int) -> str:
        with session.lock:
            entry = entry_of(key, whole=question != SUBMISSION)
            history = session.book.history(key) if question == SUBMISSION else []
        return render("work.html", entry, role=entry.role_of(question), history=history)

    @app.get("/<token>/<question>/<int:key>/panel")
    def panel(question: str, key: int) -> str:
        with session.lock:
            entry = entry_of(key)
            alike, bank = len(session.alike(entry, question)), session.book.comments(question)
        views = by_question(entry.config, entry.automatic)
        return render(
            "panel.html",
            entry,
            view=next((view for view in views if view.question.id == question), None),
            alike=alike,
            bank=bank,
            late_item=LATE,
            mark_item=lambda check: Item(Kind.MARK, check.id),
            aid=question in helps and aids.prompt(helps[question]),
            seen=lambda item: version_of(entry, item),
        )

    @app.post("/<token>/<question>/<int:key>/decide")
    def decide(question: str, key: int) -> str:
        click = Click.model_validate_json(request.get_data())
        book = session.book
        with session.lock, writing_to(book.folder), book.transaction():
            item = (
                Item.named(click.item)
                if click.item
                else comment_item(book, question, click.comment, click.who)
            )
            said = session.decide(entry_of(key).key, item, **click.model_dump(exclude={"item", "comment"}))
        session.publisher.tell()
        return said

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
        return send_from_directory((session.book.folder / FILES).absolute(), name)

    return app
