"""The rules that turn a printed value and a computed one into a verdict."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from math import inf
from typing import Any, NamedTuple

from zeronum.wording import significant

REPRODUCED, CLOSE, DIFFERS = VERDICTS = ("reproduced", "close", "differs")
#: Results are "different" from this ratio up, and "similar" below it. It is zeronum's choice.
#: The audit chapter shows how the verdicts move with it.
DIFFERENT = 1.5
#: An approximation is good within this relative error. Also zeronum's choice.
APPROXIMATE = 0.05
#: The most that a rounded input can explain. The coarsest one is 0.042.
ROUNDED_INPUT = 0.0005 / 0.042

_WORDS = {"zero": "0", "half": "0.5", "one": "1", "three": "3", "third": "3"}


def reading(printed: str) -> Decimal:
    """The number in a printed value or phrase, with the digits that it shows.

    >>> reading("0.11%"), reading("never above 0.004"), reading("almost three times")
    (Decimal('0.0011'), Decimal('0.004'), Decimal('3'))
    """
    text = " ".join(_WORDS.get(word, word) for word in printed.replace(",", "").split())
    if not (found := re.search(r"([\d.]+(?:e-?\d+)?)(%?)", text)):
        raise ValueError(f"printed must hold a number, got {printed!r}")
    return Decimal(found[1]).scaleb(-2 * len(found[2]))


def _last_digit(printed: str) -> Decimal:
    return Decimal(1).scaleb(int(reading(printed).as_tuple().exponent))


def within(printed: str, low: float, high: float) -> bool:
    """Whether some number from ``low`` to ``high`` rounds to the printed digits."""
    half = _last_digit(printed) / 2
    return Decimal(low) <= reading(printed) + half and Decimal(high) >= reading(printed) - half


def rounds(computed: float, printed: str) -> bool:
    return within(printed, computed, computed)


def truncates(computed: float, printed: str) -> bool:
    return 0 <= Decimal(computed) - reading(printed) < _last_digit(printed)


def one_digit_off(computed: float, printed: str) -> bool:
    """Whether changing one printed digit would give the computed value."""
    shown, true = reading(printed), Decimal(computed).quantize(reading(printed))
    digits = shown.as_tuple().digits, true.as_tuple().digits
    return len(digits[0]) == len(digits[1]) and sum(map(int.__ne__, *digits)) == 1


def span(values: Iterable[Any]) -> float:
    """The largest of some values over the smallest."""
    ordered = sorted(values)
    return float(ordered[-1] / ordered[0]) if ordered[0] else inf


class Rule(NamedTuple):
    """What must hold of a computed value for a claim to be reproduced."""

    text: str
    holds: Callable[[float, str], bool]
    #: Whether it rests on a threshold that the article does not give.
    judgement: bool = False
    #: What the computed value is, where it is not the printed quantity itself.
    measure: str = ""


ROUNDS = Rule("round to the printed digits", rounds)
EQUALS = Rule("equal the printed value", lambda x, printed: abs(x - float(reading(printed))) < 1e-9)
AT_MOST = Rule("be at most the printed value", lambda x, printed: x <= float(reading(printed)))
ABOVE = Rule("be above the printed value", lambda x, printed: x > float(reading(printed)))
IDENTITY = Rule("be a relative error below 1e-9", lambda x, _: x < 1e-9, measure="error")
BELOW_ONE = Rule("be a ratio below 1", lambda x, _: x < 1, measure="ratio")
ALMOST = Rule(
    "be below the printed value and round to it",
    lambda x, printed: x < float(reading(printed)) and rounds(x, printed),
)
APPROXIMATES = Rule(
    f"be a relative error below {APPROXIMATE:.0%}", lambda x, _: x < APPROXIMATE, True, "error"
)
UNLIKE = Rule(f"be a ratio of at least {DIFFERENT}", lambda x, _: x >= DIFFERENT, True, "ratio")
ALIKE = Rule(f"be a ratio below {DIFFERENT}", lambda x, _: x < DIFFERENT, True, "ratio")

OVERLAPS = Rule("be an overlap of at least two thirds", lambda x, _: x >= 2 / 3, True, "overlap")


class Cause(NamedTuple):
    """A guess at why a claim differs, with a test of it against the printed value."""

    text: str
    fits: Callable[[str], Any]


class Conclusion(NamedTuple):
    """What the article draws from a claim, with a test of it on the true values."""

    text: str
    survives: Callable[[], Any]


class Check(NamedTuple):
    """How one claim is recomputed and judged. ``compute`` never sees the printed value."""

    compute: Callable[[], Any]
    rule: Rule = ROUNDS
    #: The same computation from other numbers that the article rounded and printed.
    from_rounded: Callable[[], float] | None = None
    #: For a cell of Table 2, the range of a simulated sampler's results, by chain length.
    allowance: Callable[[int], tuple[float, float]] | None = None
    cause: Cause | None = None
    conclusion: Conclusion | None = None


def judge(check: Check, computed: float, printed: str, draws: int) -> tuple[str, str]:
    """The verdict and its reason, given a chain of ``draws`` behind Table 2."""
    if check.rule.holds(computed, printed):
        return REPRODUCED, f"Meets the rule: the computed value must {check.rule.text}."
    rough = check.from_rounded() if check.from_rounded else None
    if rough and rounds(rough, printed) and abs(computed / rough - 1) <= ROUNDED_INPUT:
        return CLOSE, f"Inputs as the article rounded them give {significant(rough, 6)}."
    reason = f"Fails the rule: the computed value must {check.rule.text}."
    if check.allowance:
        low, high = check.allowance(draws)
        simulated = (
            f"99% of chains of {draws:,} draws gave {significant(low)} to {significant(high)}."
        )
        if low <= computed <= high and within(printed, low, high):
            return CLOSE, f"Within Monte Carlo error: {simulated}"
        reason = f"Beyond Monte Carlo error: {simulated}"
    if check.rule is ROUNDS and truncates(computed, printed):
        return CLOSE, "The computed value gives the printed digits if cut off, not rounded."
    if check.cause:
        outcome = "fits" if check.cause.fits(printed) else "does not fit"
        reason += f" Cause tested: {check.cause.text}; this {outcome}."
    if check.conclusion:
        outcome = "survives" if check.conclusion.survives() else "does not survive"
        reason += f" The conclusion that {check.conclusion.text} {outcome}."
    return DIFFERS, reason
