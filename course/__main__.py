"""``python -m course build`` and ``python -m course grade``."""

from pathlib import Path

import click

from course import build as building
from course import grading
from tools.paths import BUILD

course_option = click.option(
    "--course",
    type=click.Path(file_okay=False, path_type=Path),
    default=BUILD / "course",
    help="The course's folder.  [default: _build/course]",
)


@click.group()
def main() -> None:
    """Make and grade the coursework."""


@main.command()
@click.option("--seed", default="", help="Any word or number. It sets the assignments' numbers.")
@course_option
def build(seed: str, course: Path) -> None:
    """Write the student and instructor folders."""
    building.build(course, seed)
    click.echo(
        f"Hand out: {course / 'student' / 'zeronum-course.zip'}\nKeep:     {course / 'instructor'}"
    )
    if not seed:
        click.echo(
            "Anyone can rebuild these answers. For fresh numbers: make course SEED=your-secret"
        )


@main.command()
@click.argument("submissions", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--output", type=click.Path(path_type=Path), help="[default: SUBMISSIONS-grades.csv]")
@click.option(
    "--timeout", type=click.FloatRange(1), default=120, show_default=True, help="Seconds for each."
)
@course_option
def grade(submissions: Path, output: Path | None, timeout: float, course: Path) -> None:
    """Grade every file under SUBMISSIONS. This runs the students' code, with your permissions."""
    output = output or Path(f"{submissions.resolve()}-grades.csv")
    click.echo("Running the students' code, with your permissions...")
    try:
        for row in grading.grade(submissions, course / "instructor", output, timeout):
            outcome = f"{row['score']:g}/{row['possible']:g}" if "score" in row else row["status"]
            click.echo(f"{row['file']!r}: {outcome} {repr(row['reason']) if row['reason'] else ''}")
    except (ValueError, OSError) as error:
        raise click.UsageError(str(error)) from error
    click.echo(f"The marks are in {output}")


if __name__ == "__main__":
    main()
