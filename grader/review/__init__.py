"""The marking page. It listens on loopback alone, and answers only under a secret address."""

import logging
import socket
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from waitress import wasyncore
from waitress.server import create_server

from grader.errors import InputError
from grader.review.address import Address, remember, remembered
from grader.review.app import make_app
from grader.review.session import ReviewSession

HOST = "127.0.0.1"
LARGEST_REQUEST = 1 << 20
THREADS = 16
"""Enough that marks are still answered while several browsers wait for the pages of PDFs."""


class MarkingPage:
    """A running server. It has the address that the folder had last time, unless `new_address` is asked for."""

    def __init__(self, folder: Path, port: int = 0, *, new_address: bool = False) -> None:
        self._session, last = ReviewSession(folder), remembered(folder)
        self._sockets: dict[int, Any] = {}
        token = Address().token if new_address else last.token
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        try:
            server: Any = create_server(
                make_app(self._session, token),
                self._sockets,
                sockets=[_listen(port, last.port)],
                threads=THREADS,
                max_request_body_size=LARGEST_REQUEST,
            )
        except BaseException:
            self._session.close()
            raise
        self._server = server
        remember(folder, Address(int(server.effective_port), token))
        # The token is in the path, since a cookie would go to every other port of this machine too.
        self.address = f"http://{HOST}:{server.effective_port}/{token}/"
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


def _listen(port: int, last_port: int) -> socket.socket:
    """On the port that was asked for. If none was, on the last one, or on any that is free."""
    with suppress(OSError):
        return socket.create_server((HOST, port or last_port))
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise InputError(f"Port {port} cannot be used: {cause}. Choose another --port.") from None
