"""Views of the ledger, as the chapters show them."""

from collections.abc import Iterable
from typing import Any

from zeronum.replication import chen, ledger, rules
from zeronum.replication.ledger import Finding
from zeronum.wording import significant

HEADINGS = {"q05": "5% quantile", "median": "Median", "mean": "Mean", "q95": "95% quantile"}
_EMPHASIS = {rules.REPRODUCED: "{}", rules.CLOSE: "*{}*", rules.DIFFERS: "**{}**"}


class Table(str):
    """A Markdown table, which a notebook displays as one."""

    def __new__(cls, headings: list[str], rows: Iterable[Iterable[Any]]) -> "Table":
        lines = [headings, ["---"] * len(headings), *rows]
        return super().__new__(cls, "\n".join(f"| {' | '.join(map(str, r))} |" for r in lines))

    def _repr_markdown_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return "<Markdown table>"


def computed(finding: Finding) -> str:
    """The computed value, to one more digit than was printed."""
    rule = ledger.CHECKS[finding.id].rule
    if rule.measure:
        noise = rule is rules.IDENTITY and finding.verdict == rules.REPRODUCED
        if finding.computed >= 1e6:
            return f"{rule.measure} above a million"
        return f"{rule.measure} {'below 1e-9' if noise else significant(finding.computed)}"
    digits = len(rules.reading(finding.printed).as_tuple().digits)
    if finding.printed.endswith("%"):
        return f"{significant(100 * finding.computed, digits + 1)}%"
    if finding.computed.is_integer():
        return f"{finding.computed:,.0f}"
    return significant(finding.computed, max(digits + 1, 3))


def verdict(finding: Finding) -> str:
    return _EMPHASIS[finding.verdict].format(finding.verdict) + " (judgement)" * finding.judgement


def comparison(*ids: str) -> Table:
    """Some claims, printed beside computed."""
    rows = ([f.about, f.printed, computed(f), verdict(f)] for f in ledger.audit(*ids))
    return Table(["Claim", "Printed", "Computed", "Verdict"], rows)


def records(table: int) -> list[dict[str, Any]]:
    """Table 1 or 2 of Chen and McGee, a cell to a row."""
    rows = []
    for finding in ledger.audit(f"c-t{table}-*"):
        column, _, statistic = finding.id.removeprefix(f"c-t{table}-").rpartition("-")
        outcome = {key: getattr(finding, key) for key in ("computed", "printed", "verdict")}
        rows.append({"prior": column, "statistic": statistic, **outcome})
    return rows


def side_by_side(table: int) -> Table:
    """Table 1 or 2 with a row for each prior: computed values, and printed ones in brackets."""
    names = {key: f"{key.title()}, Beta({p.a:g}, {p.b:g})" for key, p in chen.PRIORS.items()}
    names |= {s.key: f"{s.model}: {s.label}" for s in chen.SETTINGS}
    rows: dict[str, list[str]] = {}
    for cell in records(table):
        shown = _EMPHASIS[cell["verdict"]].format(cell["printed"])
        value = significant(cell["computed"])
        if "e" in cell["printed"]:
            value = f"{cell['computed']:.2e}".replace("e-0", "e-")
        rows.setdefault(names[cell["prior"]], []).append(f"{value} ({shown})")
    return Table(["Prior", *HEADINGS.values()], ([name, *cells] for name, cells in rows.items()))
