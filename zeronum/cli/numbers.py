"""Numbers as people type them. Whatever could be read in two ways is refused."""

import re
from fractions import Fraction
from typing import Any

import click

#: Thousands in threes, or in the Indian twos that end with a three.
_GROUPED = re.compile(r"[1-9](\d{0,2}([,_ '’]\d{3})+|\d?(,\d\d)+,\d{3})(\.\d*)?")
_PLAIN = re.compile(r"(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?")
_RATIO = re.compile(r"\s*(?:/|\bout of\b|\bin\b|\bper\b)\s*")


def _unsigned(text: str, whole: bool) -> Fraction:
    if text.startswith("-"):
        raise ValueError("it cannot be negative")
    if whole and re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", text):
        raise ValueError(
            "the dot could mark decimals or thousands; for thousands write " + text.replace(".", "")
        )
    if _GROUPED.fullmatch(text):
        text = re.sub(r"[^\d.]", "", text)
    elif "," in text:
        raise ValueError("a comma can only group thousands, as in 13,000; for decimals use a dot")
    if len(text) > 100 or not _PLAIN.fullmatch(text.removeprefix("+")):
        raise ValueError("expected a finite number, such as 13,000, 1.3e4, 0.15% or 15/10000")
    return Fraction(text)


def count(text: str) -> int:
    """A whole number.

    >>> count("13,000"), count("13_000"), count("1.3e4")
    (13000, 13000, 13000)
    """
    if "%" in text or _RATIO.search(text) or (value := _unsigned(text, True)).denominator != 1:
        raise ValueError("a count must be a whole number")
    return int(value)


def number(text: str) -> float:
    """A decimal, a percentage or a ratio.

    >>> number("0.15%"), number("15/10000"), number("15 in 10,000")
    (0.0015, 0.0015, 0.0015)
    """
    match _RATIO.split(text):
        case [single] if single.endswith("%"):
            value = _unsigned(single[:-1].rstrip(), False) / 100
        case [single]:
            value = _unsigned(single, False)
        case [top, bottom] if divisor := _unsigned(bottom, True):
            value = _unsigned(top, False) / divisor
        case _:
            raise ValueError("a ratio needs two numbers, the second above 0, as in 15/10000")
    if value > 1e300:
        raise ValueError("it is too large")
    return float(value)


def probability(text: str) -> float:
    """A number strictly between 0 and 1."""
    if not 0 < (value := number(text)) < 1:
        hint = f"; for a percentage write {text}%" * (1 <= value < 100 and text[-1] != "%")
        raise ValueError(f"a probability must be above 0 and below 1 (100%){hint}")
    return value


def confidence(text: str) -> float:
    """A probability of at least a half, since a smaller one is usually a slip."""
    if (value := probability(text)) < 0.5:
        raise ValueError("a confidence must be at least 50%; for a 5% error rate write 95%")
    return value


class Typed(click.types.FuncParamType):  # type: ignore[type-arg]  # Generic only in later Click.
    """A command-line value that one of the functions above reads."""

    def convert(self, value: Any, param: Any, ctx: Any) -> float:
        text = " ".join(str(value).replace("−", "-").lower().split())
        if text.startswith("--"):
            raise click.NoSuchOption(text, ctx=ctx)
        try:
            return self.func(text)
        except ValueError as error:
            self.fail(f"cannot use {value!r:.60}: {error}.", param, ctx)
