"""The three assignments. Each draws its numbers from a seed."""

from random import Random

from course.assignment import Assignment
from course.assignments import audit, bounds, diagnosis


def for_seed(seed: str) -> list[Assignment]:
    return [m.assignment(Random(f"{m.__name__} {seed}")) for m in (bounds, diagnosis, audit)]
