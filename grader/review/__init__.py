"""The marking page. It listens on loopback alone, and answers only under a secret address."""

import logging
import secrets
import threading
from pathlib import Path
from typing import Any, Self

from waitress import wasyncore
from waitress.server import create_server

from grader.errors import InputError
from grader.review.app import make_app
from grader.review.session import ReviewSession

LARGEST_REQUEST = 1 << 20


class MarkingPage:
    """A running server."""

    def __init__(self, folder: Path, port: int = 0) -> None:
        self._session, token = ReviewSession(folder), secrets.token_urlsafe(24)
        self._sockets: dict[int, Any] = {}
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        try:
            server: Any = create_server(
                make_app(self._session, token),
                self._sockets,
                host="127.0.0.1",
                port=port,
                max_request_body_size=LARGEST_REQUEST,
            )
        except OSError as error:
            self._session.close()
            raise InputError(
                f"Port {port} cannot be used: {error.strerror}. Choose another --port."
            ) from None
        self._server = server
        # The token is in the path, since a cookie would go to every other port of this machine too.
        self.address = f"http://127.0.0.1:{self._server.effective_port}/{token}/"
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def wait(self) -> None:
        """Block until it is closed."""
        while self._thread.is_alive():
            self._thread.join(1)

    def close(self) -> None:
        """Stop serving, and bring `marks.csv` and the reports up to date."""
        self._server.task_dispatcher.shutdown()
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._sockets))
        self._thread.join()
        self._session.close()
