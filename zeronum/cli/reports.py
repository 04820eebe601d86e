"""The commands' answers in plain words."""

from textwrap import fill
from typing import Any

from zeronum.wording import one_in, percent, significant

Record = dict[str, Any]


def _text(*blocks: str) -> str:
    """Paragraphs are wrapped; tables, which hold line breaks, are left alone."""
    return "\n\n".join(b if "\n" in b else fill(b, 79) for b in blocks if b)


def _table(*rows: list[str]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}" if count else f"no {noun}s"


def _both(risk: float) -> str:
    return f"{percent(risk)} ({one_in(risk)})" if risk <= 0.5 else percent(risk)


def _chance(probability: float) -> str:
    """A computed chance is never certainty, however it rounds."""
    return (
        "over 99.99%"
        if probability > 0.9999
        else "under 1e-10%"
        if probability < 1e-12
        else percent(probability)
    )


def _prior(row: Record) -> str:
    return f"{row['name']}, Beta({row['a']:.4g}, {row['b']:.5g})"


def _two_fits(rows: list[Record]) -> str:
    several = any(row["name"] == "Your fit 2" for row in rows)
    return "More than one prior meets your belief exactly; report each." * several


def risk(answer: Record) -> str:
    events, bound, rows = answer["events"], answer["upper_bound"], answer["priors"]
    level, seen = f"{100 * answer['confidence']:.12g}%", _many(events, "event")
    meaning = [f"That is the exact one-sided {level} confidence bound."]
    if bound < 1:
        outcome, rarely = seen + " or fewer" * bool(events), percent(1 - answer["confidence"])
        meaning.append(f"Any higher risk would give {outcome} less than {rarely} of the time.")
    if rule := answer["rule_of_three"]:
        meaning.append(f"The Rule of Three gives {percent(rule)}.")
    blocks = [
        f"With {seen} in {_many(answer['trials'], 'trial')}, the risk is at most {_both(bound)}.",
        " ".join(meaning),
        _table(
            ["Prior", "Mean risk", f"{level} sure it is below"],
            *([_prior(row), _both(row["mean"]), _both(row["quantile"])] for row in rows),
        ),
        f"{_sensitivity(rows)} {_two_fits(rows)}",
    ]
    columns = {"Prior": [row["name"] for row in rows]}
    if (known := answer["compare"]) is not None:
        shown = "show" if bound <= known else "do not show"
        blocks.append(f"By themselves, the data {shown} that the risk is below {_both(known)}.")
        columns[f"Below {percent(known)}"] = [_chance(row["probability_less"]) for row in rows]
    if future := answer["next"]:
        columns[f"Any in next {future:,}"] = [_chance(row["next"]["any"]) for row in rows]
        columns["Expected"] = [significant(row["next"]["mean"]) for row in rows]
        columns[f"At most ({level})"] = [f"{row['next']['quantile']:,}" for row in rows]
    if len(columns) > 1:
        blocks.append(_table(list(columns), *map(list, zip(*columns.values(), strict=True))))
    return _text(*blocks)


def _sensitivity(rows: list[Record]) -> str:
    means = [row["mean"] for row in rows]
    ratio = max(means) / min(means)
    weight = "heavily" if ratio >= 1.5 else "somewhat" if ratio >= 1.1 else "little"
    hint = " State what you knew beforehand with --mean and --bound." * (
        len(rows) == 2 and ratio >= 1.1
    )
    spread = f"the highest mean is {significant(ratio)} times the lowest"
    return f"The answer rests {weight} on the prior: {spread}.{hint}"


def plan(answer: Record) -> str:
    events, trials, rows = answer["events"], answer["trials"], answer["priors"]
    allowed = ("at most " if events else "") + _many(events, "event")
    level = f"{100 * answer['confidence']:.12g}%"
    table = _table(
        ["Prior", "Trials", "Saved"],
        *([_prior(row), f"{row['trials']:,}", f"{trials - row['trials']:,}"] for row in rows),
    )
    return _text(
        f"You need {_many(trials, 'trial')}, with {allowed}.",
        f"That puts the exact one-sided {level} confidence bound at or below "
        f"{_both(answer['limit'])}. Fix the number before you start.",
        *(
            [f"To be {level} sure of that limit with a prior:", table, _two_fits(rows)]
            if rows
            else []
        ),
    )


def audit(answer: Record, everything: bool) -> str:
    counts = ", ".join(f"{count} {verdict}" for verdict, count in answer["counts"].items())
    listed = [
        c
        for c in answer["claims"]
        if everything or {c["verdict"], c["recorded"]} & {"differs"} or c["id"] in answer["changed"]
    ]
    rows = (
        [
            c["id"],
            c["printed"],
            f"{c['measure']} {significant(c['computed'])}".strip(),
            c["verdict"] + "*" * c["judgement"],
        ]
        for c in listed
    )
    return _text(
        f"{len(answer['claims'])} claims of Winkler, Smith and Fryback (2002) and Chen and McGee "
        f"(2008), recomputed: {counts}.",
        _table(["Claim", "Printed", "Computed", "Verdict"], *rows),
        "* A judgement: the verdict rests on a threshold that zeronum chose.",
        "Every verdict is the recorded one. " * (not answer["changed"])
        + "For the reason and the code behind one, run: zeronum audit CLAIM",
    )


def claims(answer: Record) -> str:
    def block(claim: Record) -> str:
        lines = (
            fill(f"{key + ':':<11}{value}", 79, subsequent_indent=" " * 11)
            for key, value in claim.items()
            if value != ""
        )
        return "\n".join(lines)

    return _text(*map(block, answer["claims"]))
