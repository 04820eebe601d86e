"""How far a sampler like the article's strays from each cell of Table 2.

The ranges were simulated with JAGS by ``tools/allowances.py`` in the project's repository.
"""

import csv
from functools import cache
from importlib.resources import files

#: The article gives no chain length. This one is assumed.
DRAWS = 10_000


def read(name: str) -> list[dict[str, str]]:
    """The rows of one of the replication's data files."""
    text = (files("zeronum.replication") / "data" / name).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


@cache
def _rows() -> dict[tuple[str, str, int], dict[str, str]]:
    return {(r["setting"], r["statistic"], int(r["draws"])): r for r in read("allowances.csv")}


def lengths() -> list[int]:
    """The chain lengths that were simulated."""
    return sorted({draws for _, _, draws in _rows()})


def allowance(setting: str, statistic: str, draws: int = DRAWS) -> tuple[float, float]:
    """The central 99% of the simulated results.

    With 48 cells, a 95% range would wrongly flag two or three by chance.
    """
    if draws not in lengths():
        raise ValueError(f"draws must be one of {lengths()}, got {draws!r}")
    row = _rows()[setting, statistic, draws]
    return float(row["p0.5"]), float(row["p99.5"])
