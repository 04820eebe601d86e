"""The ledger: each claim of the two articles, recomputed and judged.

``data/claims.csv`` holds what was printed, and the verdict last recorded. The two ``_claims``
modules hold each computation and rule, under the same id.
"""

import ast
import inspect
import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from functools import cache, partial
from types import ModuleType
from typing import Any, NamedTuple

from zeronum.replication import chen_claims, winkler_claims
from zeronum.replication.allowances import DRAWS, read
from zeronum.replication.rules import VERDICTS, judge, reading

CHECKS = winkler_claims.CHECKS | chen_claims.CHECKS


class Finding(NamedTuple):
    """One row of the ledger."""

    id: str
    article: str
    location: str
    about: str
    printed: str
    computed: float
    #: What ``computed`` is, such as an error or a ratio; empty if it is the printed quantity.
    measure: str
    verdict: str
    recorded: str
    #: Whether the verdict rests on a threshold that zeronum chose.
    judgement: bool
    reason: str
    code: str
    #: The file and line of ``code``.
    source: str


def audit(*ids: str, draws: int = DRAWS) -> list[Finding]:
    """Recompute and judge the claims with these ids, in which * is a wildcard; by default, all.

    ``draws`` is the chain length assumed behind Table 2.

    >>> [(f.printed, round(f.computed, 4), f.verdict) for f in audit("w-diagnosis-candid")]
    [('0.053', 0.053, 'reproduced')]
    """
    claims, findings = read("claims.csv"), []
    for pattern in ids or ["*"]:
        if not (matching := [claim for claim in claims if fnmatchcase(claim["id"], pattern)]):
            raise ValueError(f"ids must each match a claim in the ledger, got {pattern!r}")
        for claim in matching:
            check = CHECKS[claim["id"]]
            computed = float(check.compute())
            verdict, reason = judge(check, computed, claim["printed"], draws)
            code, source = _trace(check.compute)
            row: dict[str, Any] = claim | {"verdict": verdict, "reason": reason, "code": code}
            row |= {"measure": check.rule.measure, "judgement": check.rule.judgement}
            findings.append(Finding(**row, computed=computed, source=source))
    return findings


def matches(finding: Finding, query: str) -> bool:
    """Whether a query is the claim's id, its printed number, or words of its printing or place."""
    typed = re.sub(r"\s*[×x]\s*10\^", "e", query.strip().lower().replace("−", "-"))
    if re.fullmatch(r"[\d,]*\.?\d+(e-?\d+)?%?", typed):
        is_formula = finding.measure or not re.search(r"\d", finding.printed)
        return not is_formula and reading(finding.printed) == reading(typed)
    words = f"{finding.printed} {finding.location}".lower()
    return fnmatchcase(finding.id, typed) or typed in words


def tally(findings: Iterable[Finding]) -> dict[str, int]:
    """How many claims have each verdict."""
    verdicts = [finding.verdict for finding in findings]
    return {verdict: verdicts.count(verdict) for verdict in VERDICTS}


def _trace(compute: Callable[[], Any]) -> tuple[str, str]:
    """A computation as text, read from the code that ran, and where that code stands."""
    function = compute.func if isinstance(compute, partial) else compute
    line = function.__code__.co_firstlineno
    if isinstance(compute, partial):
        code = f"{function.__name__}({', '.join(map(repr, compute.args))})"
    else:
        code = _lambdas(inspect.getmodule(function))[line]
    return code, f"{function.__module__.replace('.', '/')}.py:{line}"


@cache
def _lambdas(module: ModuleType) -> dict[int, str]:
    """The body of the first lambda on each line."""
    found = [n for n in ast.walk(ast.parse(inspect.getsource(module))) if isinstance(n, ast.Lambda)]
    return {n.lineno: ast.unparse(n.body) for n in sorted(found, key=lambda n: -n.col_offset)}
