"""The marking page's routes. The server renders everything that holds a student's text."""

import secrets
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request, send_from_directory
from pydantic import BaseModel, ValidationError

from grader.errors import InputError
from grader.gradebook import Entry
from grader.gradebook.deciding import Conflict, comment_item, version_of
from grader.gradebook.hand_in import FILES
from grader.reports.folder import writing_to
from grader.reports.pages import template
from grader.reports.views import by_question
from grader.review import aids
from grader.review.desk import HAND_IN, Desk
from grader.review.hiding import without_names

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


def make_app(desk: Desk, token: str) -> Flask:
    app, folder = Flask(__name__, static_folder=None), Path(desk.book.get("folder"))
    helps = aids.aids_of(folder)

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
        if not desk.book.has(key):
            abort(404)
        return desk.book.entry(key, whole=whole)

    def render(name: str, entry: Entry, **values: object) -> str:
        html = template(name, "grader.review").render(entry=entry, hide="hide" in request.args, **values)
        return without_names(html, entry) if "hide" in request.args else html

    @app.get("/<token>/")
    def page() -> str:
        with desk.lock:
            return template("page.html", "grader.review").render(config=desk.book.config)

    @app.get("/<token>/static/<name>")
    def static(name: str) -> Response:
        return send_from_directory(Path(__file__).with_name("static"), name, mimetype="text/javascript")

    @app.get("/<token>/<question>/overview")
    def overview(question: str) -> dict[str, Any]:
        who, at = request.args.get("who", ""), request.args.get("at", 0, int)
        with desk.lock:
            return desk.overview(question, who, at, hide="hide" in request.args)

    @app.get("/<token>/<question>/<int:key>/work")
    def work(question: str, key: int) -> str:
        with desk.lock:
            entry = entry_of(key, whole=question != HAND_IN)
            history = desk.book.history(key) if question == HAND_IN else []
        return render("work.html", entry, role=entry.role_of(question), history=history)

    @app.get("/<token>/<question>/<int:key>/panel")
    def panel(question: str, key: int) -> str:
        with desk.lock:
            entry = entry_of(key)
            alike, bank = len(desk.alike(entry, question)), desk.book.comments(question)
        views = by_question(entry.config, entry.automatic)
        return render(
            "panel.html",
            entry,
            view=next((view for view in views if view.question.id == question), None),
            alike=alike,
            bank={text: comment_item(question, text) for text in bank},
            aid=question in helps and aids.prompt(helps[question]),
            seen=lambda item: version_of(entry, item),
        )

    @app.post("/<token>/<question>/<int:key>/decide")
    def decide(question: str, key: int) -> str:
        click = Click.model_validate_json(request.get_data())
        item = click.item or comment_item(question, click.comment.strip())
        with desk.lock, writing_to(desk.book.folder):
            return desk.decide(entry_of(key).key, item, **click.model_dump(exclude={"item", "comment"}))

    @app.post("/<token>/<question>/aid")
    def aid(question: str) -> str:
        text = request.get_data(as_text=True)
        if question not in helps or len(text) > LONGEST_TYPED:
            raise InputError(
                f"That is over the limit of {LONGEST_TYPED:,} characters, or there is no aid here."
            )
        verdict, figure = aids.ask(helps[question], text, folder)
        return template("verdict.html", "grader.review").render(verdict=verdict, figure=figure)

    @app.get("/<token>/files/<name>")
    def file(name: str) -> Response:
        return send_from_directory((desk.book.folder / FILES).absolute(), name)

    return app
