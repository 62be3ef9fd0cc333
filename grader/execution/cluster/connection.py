"""Reaches a scheduler, or says why it cannot."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from grader.errors import InputError

CONNECT_SECONDS = 10
NO_DASK = (
    "--scheduler needs Dask, which is not installed. Install ilp-grader again with its extra `cluster`, as in "
    "`pip install '.[cluster]'`, here and on the workers."
)


@contextmanager
def connect(address: str) -> Iterator[Any]:
    """A client of the scheduler. Certificates for a `tls://` address come from Dask's own settings."""
    try:
        from distributed import Client
        from distributed.comm.addressing import parse_address, parse_host_port
        from distributed.versions import VersionMismatchWarning
    except ImportError:
        raise InputError(NO_DASK) from None
    try:
        scheme, place = parse_address(address)
        host, port = parse_host_port(place)
    except (ValueError, IndexError):
        scheme, host, port = "", "", 0
    if scheme not in ("tcp", "tls") or not host or not 0 < port < 1 << 16:
        raise InputError(
            f"'{address}' is not a scheduler's address. Give the one that it prints, as tcp://HOST:PORT or tls://HOST:PORT."
        )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", VersionMismatchWarning)  # Each worker is looked at more closely.
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False, name="ilp-grader")  # type: ignore[no-untyped-call]
        except Exception as error:
            raise InputError(_unreached(address, scheme, error)) from None
    with client:
        yield client


def _unreached(address: str, scheme: str, error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    remedy = {
        "tcp": "Check that it is running, and whether its address starts with tls://.",
        "tls": "Check that it is running, and that Dask's settings under distributed.comm.tls name your certificates.",
    }[scheme]
    cause = getattr(error, "strerror", None) or str(error) or "it did not answer"
    return f"No Dask scheduler can be reached at {address} ({cause}). {remedy}"
