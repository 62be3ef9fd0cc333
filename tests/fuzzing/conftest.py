"""Damages good text in seeded ways. `FUZZ=100 pytest tests/fuzzing` goes on a hundred times as long."""

import os
import random
import re
import signal
from contextlib import contextmanager

import pytest

TIMES = int(os.environ.get("FUZZ", "1"))
LONG = 60_000
HUNG_SECONDS = 3
"""Of processor time. Reading `LONG` characters takes hundredths, unless the time grows with their square."""

ODD = [
    *"\0\t\n\r \x0b\x1a\x85\xa0\u2028\ufeff'\"\\%#|,;:.?()[]{}<>=-+_/0²٣éİß",
    *(
        "nan",
        "inf",
        "1e999",
        "-1",
        "0",
        "9" * 30,
        "9" * 5000,
        "null",
        "true",
        "[]",
        "{}",
        "\\x110000\\",
        "\\ud800",
    ),
]


class Hung(BaseException):
    pass


@contextmanager
def watched():
    def stop(*_):
        raise Hung

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, HUNG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def pieces(text):
    return re.findall(r"\w+|\W", text)


def damaged(chance, samples):
    parts = pieces(chance.choice(samples))
    for _ in range(chance.choice([1, 1, 2, 3, 8])):
        start, other = chance.randrange(len(parts) + 1), pieces(chance.choice(samples))
        end, at = start + chance.choice([0, 1, 1, 1, 2, 5, 20, 1000]), chance.randrange(len(other))
        parts[start:end] = chance.choice(
            [[], [chance.choice(ODD)], other[at : at + chance.choice([1, 1, 3, 10])], parts[start:end] * 2]
        )
    return "".join(parts)


def stretched(chance, samples):
    """One stretch is repeated until the text is long. The rest may be lost, so that what it opens never closes."""
    parts = pieces(chance.choice(samples))
    start = chance.randrange(len(parts))
    end = start + chance.choice([1, 1, 2, 3, 5, 12])
    stretch = chance.choice(["".join(parts[start:end])] * 3 + [chance.choice(ODD)])
    rest = chance.choice([parts[end:], parts[start:], ["x"]])
    return "".join([*parts[:start], stretch * (LONG // len(stretch)), *rest])


@pytest.fixture
def fuzz():
    """A reader must read each sample, and then read or refuse what is made of them."""
    if not hasattr(signal, "setitimer"):
        pytest.skip("a hang cannot be stopped here")

    def run(read, samples, refusal=(), short=500, long=20):
        chance, faults = random.Random(9), {}
        for sample in samples:
            read(sample)
        for make in [damaged] * short * TIMES + [stretched] * long * TIMES:
            text = make(chance, samples)
            try:
                with watched():
                    read(text)
            except refusal as error:
                if not 20 < len(str(error)) < 1000:
                    faults.setdefault(f"unclear: {str(error)[-50:]}", text)
            except (Exception, Hung) as error:
                place = error.__traceback__
                while place.tb_next and place.tb_next.tb_frame.f_code.co_name != "stop":
                    place = place.tb_next
                code = place.tb_frame.f_code
                faults.setdefault(f"{type(error).__name__} at {code.co_filename}:{place.tb_lineno}", text)
        shown = (re.sub(r"(?s)(.{1,80}?)\1{9,}", r"<<\1>>...", text)[:600] for text in faults.values())
        if faults:
            pytest.fail(
                "\n".join(f"{fault}: {text!r}" for fault, text in zip(faults, shown, strict=True)), False
            )

    return run
