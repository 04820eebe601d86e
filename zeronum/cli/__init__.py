"""The ``zeronum`` command. Slow imports wait until a command needs them."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click

import zeronum as zn
from zeronum.cli import answers, numbers, reports

COUNT, RISK = numbers.Typed(numbers.count), numbers.Typed(numbers.probability)
# So that -1 is refused as a negative number, and not as an unknown option.
NUMERIC = {"ignore_unknown_options": True}


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """What the package refuses is bad input: a plain message and status 2."""
        try:
            return super().invoke(ctx)
        except ValueError as error:
            raise click.UsageError(f"{error}.") from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(zn.__version__, prog_name="zeronum")
def main() -> None:
    """Nothing has gone wrong in n trials, so what is the risk?

    \b
    Examples:
      zeronum risk 0 167
      zeronum plan 0.1%
      zeronum audit

    Write numbers as 13,000, 1.3e4, 0.15%, 15/10000 or "1 in 500".
    """


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON in place of words.")


def shared_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.option(
            "--confidence",
            type=numbers.Typed(numbers.confidence),
            default="95%",
            show_default=True,
            metavar="LEVEL",
            help="How sure the bound should be.",
        ),
        click.option(
            "--mean",
            type=RISK,
            metavar="RISK",
            help="The risk that you expected before any trials. Needs --bound.",
        ),
        click.option(
            "--bound",
            type=RISK,
            metavar="RISK",
            help="The risk that you were 95% sure was not exceeded. Needs --mean.",
        ),
        click.option(
            "--prior",
            type=numbers.Typed(numbers.number),
            nargs=2,
            metavar="A B",
            help="A Beta(A, B) prior.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def show(answer: Mapping[str, Any], as_json: bool, report: Callable[[Any], str]) -> None:
    click.echo(json.dumps(answer, indent=2, allow_nan=False) if as_json else report(answer))


@main.command(context_settings=NUMERIC)
@click.argument("events", type=COUNT)
@click.argument("trials", type=COUNT)
@shared_options
@click.option("--compare", type=RISK, metavar="RISK", help="A known risk to compare with.")
@click.option(
    "--next", "future", type=COUNT, metavar="TRIALS", help="Predict this many more trials."
)
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save a plot as .png, .pdf or .svg.",
)
@json_option
def risk(
    events: int,
    trials: int,
    confidence: float,
    compare: float | None,
    future: int | None,
    plot: Path | None,
    as_json: bool,
    **belief: Any,
) -> None:
    """The risk after EVENTS in TRIALS independent trials.

    \b
    Examples:
      zeronum risk 0 167
      zeronum risk 0 167 --mean 0.15% --bound 0.75% --compare 15/10000
      zeronum risk 0 13,000 --prior 1 999 --next 4e6
      zeronum risk 2 500 --confidence 99% --plot risk.png
    """
    if events > trials:
        raise ValueError(f"EVENTS comes first and must be at most TRIALS, got {events} in {trials}")
    priors = answers.USUAL_PRIORS | answers.own_priors(**belief)
    answer = answers.risk(events, trials, confidence, priors, compare, future)
    if plot:
        save_plot(plot, priors, events, trials, confidence)
    show(answer, as_json, reports.risk)


def save_plot(path: Path, *arguments: Any) -> None:
    if path.suffix.lower() not in (".png", ".pdf", ".svg"):
        raise ValueError(f"--plot must end in .png, .pdf or .svg, got {path}")
    import matplotlib.pyplot as plt

    from zeronum import plot

    plt.switch_backend("agg")
    with plt.style.context("zeronum.book"):
        plot.across_priors(*arguments)
        try:
            plt.savefig(path)
        except OSError as error:
            raise ValueError(f"--plot cannot write {path}: {error.strerror}") from error
    click.echo(f"Saved the plot as {path}", err=True)


@main.command(context_settings=NUMERIC)
@click.argument("limit", type=RISK)
@click.option(
    "--events",
    type=COUNT,
    default="0",
    show_default=True,
    help="Events to allow for among the trials.",
)
@shared_options
@json_option
def plan(limit: float, events: int, confidence: float, as_json: bool, **belief: Any) -> None:
    """The trials needed to show a risk of at most LIMIT.

    \b
    Examples:
      zeronum plan 0.1%
      zeronum plan 1/100 --events 2 --confidence 99%
      zeronum plan 0.05% --mean 0.15% --bound 0.75%
    """
    show(
        answers.plan(limit, confidence, events, answers.own_priors(**belief)), as_json, reports.plan
    )


@main.command()
@click.argument("claims", nargs=-1, metavar="[CLAIM]...")
@click.option(
    "--all", "everything", is_flag=True, help="List every claim, not only those that differ."
)
@json_option
def audit(claims: tuple[str, ...], everything: bool, as_json: bool) -> None:
    """Recompute and judge every claim of the two articles.

    A CLAIM is an id, a printed value or words, or a place such as "Table 1", and is shown in full
    with its code. The exit status is 1 if any verdict is not the recorded one.

    \b
    Examples:
      zeronum audit
      zeronum audit w-diagnosis-rule-of-three
      zeronum audit 0.0138
    """
    from zeronum.replication import ledger

    findings = ledger.audit()
    for query in claims:
        if not any(ledger.matches(finding, query) for finding in findings):
            raise ValueError(f"no claim matches {query!r}; --all lists them")
    chosen = [f for f in findings if not claims or any(ledger.matches(f, q) for q in claims)]
    changed = [f.id for f in findings if f.verdict != f.recorded]
    answer = {
        "counts": ledger.tally(chosen),
        "changed": changed,
        "claims": [f._asdict() for f in chosen],
    }
    show(answer, as_json, reports.claims if claims else lambda a: reports.audit(a, everything))
    if changed:
        click.echo(f"Verdicts that are not the recorded ones: {', '.join(changed)}", err=True)
        raise SystemExit(1)
