"""Copies of the chapters that read cleanly in plain JupyterLab and Colab."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from pybtex.database import parse_file

from course.package import FOLDED, build_wheel, install_cell
from tools.paths import CHAPTERS, ROOT

EXERCISE = re.compile(
    r"````\{exercise\} (?P<title>.*?)\n:label: \S+\n\n(?P<task>.*)\n\n"
    r"```\{hint\}\n:class: dropdown\n\n(?P<hint>.*)\n```\n````",
    re.DOTALL,
)
SOLUTION_MARKUP = re.compile(r"^(```.*|:class: dropdown)$", re.MULTILINE)


def save(cells: list[NotebookNode], path: Path) -> None:
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def _references(chapters: list[NotebookNode]) -> dict[str, str]:
    """Plain words for each citation key and figure name."""
    words = {}
    for key, entry in parse_file(ROOT / "docs" / "references.bib").entries.items():
        *others, last = (person.last_names[0] for person in entry.persons["author"])
        names = f"{', '.join(others)} and {last}" if others else last
        words[key] = f"{names} ({entry.fields['year']})"
    for number, chapter in enumerate(chapters, 1):
        figures = [
            c.metadata.mystnb.figure
            for c in chapter.cells
            if "figure" in c.metadata.get("mystnb", {})
        ]
        words |= {figure.name: f"Fig. {number}.{i}" for i, figure in enumerate(figures, 1)}
    return words


def _plain(text: str, references: dict[str, str]) -> str:
    text = re.sub(r"\{term\}`([^`]+)`", r"*\1*", text)
    text = re.sub(r"\{(?:cite:t|numref)\}`([^`]+)`", lambda found: references[found[1]], text)
    return re.sub(r"\[([^]]+)\]\(\.\./docs/[^)]+\)", r"\1", text)


def _cells(
    chapter: NotebookNode, number: int, references: dict[str, str], solutions: bool
) -> list[NotebookNode]:
    sampled = any("sampling.sample" in cell.source for cell in chapter.cells)
    cells = [install_cell({"pandas": "pandas"} | ({"pymc": "pymc"} if sampled else {}))]
    exercises = 0
    for cell in chapter.cells:
        tags = set(cell.metadata.get("tags", []))
        if tags & {"save", "site-only"} or ("solution" in tags and not solutions):
            continue
        if cell.cell_type == "code":
            cells.append(new_code_cell(cell.source))
            if "prose" in tags:  # Its text can be read before anything has been run.
                source = f"# @title (computed text)\n{cell.source}"
                cells[-1].update(source=source, metadata=FOLDED, outputs=cell.outputs)
            if figure := cell.metadata.get("mystnb", {}).get("figure"):
                cells.append(new_markdown_cell(f"**{references[figure.name]}.** {figure.caption}"))
        elif "exercise" in tags:
            if not (part := EXERCISE.fullmatch(_plain(cell.source, references))):
                raise ValueError(f"an exercise in chapter {number} lacks a title, label or hint")
            exercises += 1
            hint = f"<details><summary>Hint</summary>\n\n{part['hint']}\n\n</details>"
            cells.append(
                new_markdown_cell(
                    f"### Exercise {number}.{exercises}: {part['title']}\n\n"
                    f"{part['task']}\n\n"
                    f"{hint}"
                )
            )
            if not solutions:
                cells += [
                    new_markdown_cell("*Your answer:*"),
                    new_code_cell("# Your code, if you need any"),
                ]
        elif "solution" not in tags:
            cells.append(new_markdown_cell(_plain(cell.source, references)))
        elif text := SOLUTION_MARKUP.sub("", cell.source).strip():
            cells.append(new_markdown_cell(f"**Solution.** {_plain(text, references)}"))
    return cells


def write_chapters(folder: Path, solutions: bool = False) -> None:
    """Every chapter, with the package's wheel beside them."""
    folder.mkdir(parents=True, exist_ok=True)
    chapters = [nbformat.read(path, as_version=4) for path in CHAPTERS]
    references = _references(chapters)
    for number, (path, chapter) in enumerate(zip(CHAPTERS, chapters, strict=True), 1):
        save(_cells(chapter, number, references, solutions), folder / path.name)
    build_wheel(folder)


def add_zip(folder: Path, name: str) -> None:
    """Put a zip of the folder's files into the folder."""
    with TemporaryDirectory() as scratch:
        (folder / f"{name}.zip").unlink(missing_ok=True)
        shutil.move(shutil.make_archive(str(Path(scratch, name)), "zip", folder), folder)
