"""Risks written as people read them."""

from math import ceil, log10


def significant(value: float, digits: int = 3) -> str:
    """A number to a count of significant digits, with separators in place of a large exponent.

    >>> significant(4340.3), significant(0.0170), significant(1.176e-5), significant(2.0)
    ('4,340', '0.0170', '1.18e-5', '2.00')
    """
    rounded = float(f"{value:.{digits}g}")
    if 10 ** (digits - 1) <= abs(rounded) < 1e16:
        return f"{rounded:,.0f}"
    return f"{value:#.{digits}g}".replace("e-0", "e-").replace(".e", "e") if value else "0"


def percent(risk: float) -> str:
    """A probability as a percentage, with enough digits to tell it from 100%.

    >>> percent(0.0177786), percent(0.95), percent(0.999987)
    ('1.78%', '95%', '99.9987%')
    """
    digits = ceil(-log10(1 - risk)) + 1 if 0.99 < risk < 1 else 3
    return f"{100 * risk:.{digits}g}%".replace("e-0", "e-")


def one_in(risk: float) -> str:
    """A probability as "1 in N".

    >>> one_in(0.0177786), one_in(0.00023), one_in(0.4)
    ('1 in 56', '1 in 4,350', '1 in 2.5')
    """
    if risk < 1e-300:
        return "less than 1 in 1e300"
    return f"1 in {significant(1 / risk, 3 if risk <= 0.01 else 2)}".removesuffix(".0")
