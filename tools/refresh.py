"""Store what the chapters now give, as the truth that the tests compare with: ``make refresh``."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import nbformat

from tools.execute import execute
from tools.paths import NOTEBOOKS, ROOT

BASELINES = ROOT / "tests" / "baselines"


def figures(notebook: nbformat.NotebookNode) -> list[str]:
    """The figures that have a baseline. Those tagged ``sampled`` have no fixed points."""
    return [
        cell.metadata.mystnb.figure.name
        for cell in notebook.cells
        if "figure" in cell.metadata.get("mystnb", {}) and "sampled" not in cell.metadata.tags
    ]


def refresh(path: Path) -> None:
    with TemporaryDirectory() as folder:
        notebook = execute(path, Path(folder))
        for name in figures(notebook):
            shutil.copyfile(Path(folder, f"{name}.csv"), BASELINES / f"{name}.csv")
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        if output.get("data", {}).pop("image/png", None):  # nbval never compares pictures.
            output.metadata = {}
    notebook.metadata.language_info = {"name": "python"}
    notebook.metadata.pop("widgets", None)
    nbformat.write(notebook, path)


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
def main(paths: tuple[Path, ...]) -> None:
    for path in paths or NOTEBOOKS:
        click.echo(f"Refreshing {path.name}")
        refresh(path)


if __name__ == "__main__":
    main()
