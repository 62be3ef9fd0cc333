"""Numbers as text, in the forms that Weka prints."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal

_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)


def exact(x: float) -> str:
    """The shortest text that reads back as ``x``, with no exponent and no bare ``.0``."""
    return format(Decimal(repr(float(x))), "f").removesuffix(".0")


def plain(x: float) -> str:
    """Java's form of a double: ``12.0``, ``1.0E7``, ``4.5E-4``."""
    if x == 0 or 1e-3 <= abs(x) < 1e7:
        return repr(float(x))
    number = Decimal(repr(float(x))).normalize()
    first, *rest = number.as_tuple().digits
    return f"{'-' * (x < 0)}{first}.{''.join(map(str, rest)) or 0}E{number.adjusted()}"


def count(x: float) -> str:
    """A weight at a leaf, to two decimals."""
    return plain(math.floor(100 * x + 0.5) / 100)


def trim(x: float, decimals: int) -> str:
    """The exact binary value, rounded half up, without trailing zeros."""
    if not math.isfinite(x):
        return str(Decimal(x))
    text = _rounded(Decimal(x), decimals)
    return text.rstrip("0").removesuffix(".") if decimals else text


def column(x: float, width: int, decimals: int) -> str:
    """``trim``, aligned on its decimal point."""
    text = trim(x, decimals)
    whole, point, fraction = text.partition(".")
    room = width - decimals - 1 if decimals else width
    if len(whole) > room:
        return text
    return (whole.rjust(room) + point + fraction).ljust(width)


def three(x: float) -> str:
    """The shortest decimal form, rounded half up to three decimals. Not-a-number is ``?``."""
    return "?" if math.isnan(x) else _rounded(Decimal(repr(float(x))), 3)


def _rounded(number: Decimal, decimals: int) -> str:
    return format(number.quantize(Decimal(1).scaleb(-decimals), context=_WIDE), "f")
