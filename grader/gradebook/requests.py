"""Makes a request that is sent twice count once, as when the reply to the first was lost."""

from collections.abc import Callable

from grader.gradebook.reading import Gradebook


def once(book: Gradebook, request: str, act: Callable[[], str]) -> str:
    """Act, and keep the reply in the same transaction. A request that is known gets the reply that it had."""
    with book.transaction():
        if row := book.sql.execute("SELECT reply FROM requests WHERE id = ?", [request]).fetchone():
            return str(row[0])
        book.sql.execute("INSERT INTO requests VALUES (?, ?)", [request, reply := act()])
    return reply
