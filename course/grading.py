"""Grade a folder of submissions into a CSV. This runs the students' code."""

import csv
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import nbformat
import psutil
from nbformat.v4 import new_code_cell

from course.assignment import END, PLACEHOLDER, WRITTEN_HEADING
from course.notebooks import save
from tools.paths import ROOT

MAX_BYTES = 20_000_000
COLUMNS = ["file", "assignment", "status", "score", "possible", "reason"]
#: Otter keeps the results of the student's own checks. Only the final answers should count.
FORGET_CHECKS = "import otter.execute\notter.execute.Checker.clear_results()"


class NotGradedError(Exception):
    """Why a submission has no score."""


def read_cells(path: Path) -> list[nbformat.NotebookNode]:
    if path.stat().st_size > MAX_BYTES:
        raise NotGradedError(f"larger than {MAX_BYTES // 10**6} MB; clear its outputs")
    makers: dict[str, Any] = {"code": new_code_cell}
    try:
        return [
            makers.get(cell["cell_type"], nbformat.v4.new_markdown_cell)("".join(cell["source"]))
            for cell in json.loads(path.read_bytes())["cells"]
        ]
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
        nbformat.ValidationError,
    ):
        raise NotGradedError("not a Jupyter notebook") from None


def written_answer(cells: list[nbformat.NotebookNode]) -> str:
    """Everything from the written question to the end, less the template's own words."""
    texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
    start = next(
        (i for i, text in enumerate(texts) if text.startswith(WRITTEN_HEADING)), len(texts)
    )
    kept = [text for text in texts[start + 1 :] if not text.startswith(END)]
    typed_under_the_question = texts[start].split("\n\n")[2:] if start < len(texts) else []
    return "\n\n".join(typed_under_the_question + kept).replace(PLACEHOLDER, "").strip()


def run_otter(
    cells: list[nbformat.NotebookNode], autograder: Path, timeout: float
) -> dict[str, Any]:
    """In a process of its own, so that a hang or a crash costs only this submission."""
    with TemporaryDirectory() as scratch:
        submission, result = Path(scratch, "submission.ipynb"), Path(scratch, "result.json")
        save([*cells, new_code_cell(FORGET_CHECKS)], submission)
        command = [sys.executable, "-m", "course.otter_worker", submission, autograder, result]
        quiet: dict[str, Any] = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        worker = psutil.Popen(command, cwd=ROOT, env=os.environ | {"TMPDIR": scratch}, **quiet)
        try:
            worker.wait(timeout)
        except psutil.TimeoutExpired:
            for process in [*worker.children(recursive=True), worker]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            worker.wait()
            raise NotGradedError(f"still running after {timeout:g} seconds") from None
        if not result.exists():
            raise NotGradedError("it crashed Python before the tests could run")
        return json.loads(result.read_text(encoding="utf-8"))


def grade_one(path: Path, autograders: dict[str, Path], timeout: float) -> dict[str, Any]:
    row: dict[str, Any] = {}
    try:
        cells = read_cells(path)
        row["written answer"] = written_answer(cells)
        marked = re.search(r'ASSIGNMENT = "([\w-]+)"', "\n".join(cell.source for cell in cells))
        if not marked:
            raise NotGradedError("not an assignment, or its set-up cell was deleted")
        if (identity := marked[1]) not in autograders:
            raise NotGradedError("made with another seed than the course that you last made")
        row["assignment"] = "assignment-" + identity.rpartition("-")[0]
        return row | {"status": "graded"} | run_otter(cells, autograders[identity], timeout)
    except (NotGradedError, OSError) as reason:
        return row | {"status": "not graded", "reason": str(reason)}


def as_text(value: Any) -> Any:
    """Stop a spreadsheet from reading a student's text as a formula, a number or a date."""
    risky = isinstance(value, str) and re.match(r"\s*[-=+@]|[\t\r]|[\d\s.,:/eE%+-]+$", value)
    return f"'{value}" if risky else value


def grade(folder: Path, instructor: Path, output: Path, timeout: float) -> Iterator[dict[str, Any]]:
    """Each row is saved before it is yielded, so an interruption keeps what was done."""
    autograders = {
        p.stem.removeprefix("autograder-"): p.resolve() for p in instructor.glob("autograder-*.zip")
    }
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())
    names = [
        name
        for name in names
        if not {".ipynb_checkpoints", ".DS_Store", "__MACOSX"} & set(name.parts)
    ]
    if not autograders:
        raise ValueError(f"there are no autograders in {instructor}; run make course first")
    if not names:
        raise ValueError(f"there are no files in {folder}")
    if output.exists():
        raise ValueError(f"{output} exists and may hold your marks; move it or name another file")
    output.parent.mkdir(parents=True, exist_ok=True)
    tests = {Path(name).stem for path in autograders.values() for name in ZipFile(path).namelist()}
    questions = sorted(name for name in tests if re.fullmatch(r"q\d+", name))
    with (
        output.open("x", newline="", encoding="utf-8-sig", errors="backslashreplace") as file,
        ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool,
    ):
        writer = csv.DictWriter(file, [*COLUMNS, *questions, "written answer"])
        writer.writeheader()
        results = pool.map(lambda name: grade_one(folder / name, autograders, timeout), names)
        for name, result in zip(names, results, strict=True):
            row = {"file": name.as_posix()} | result
            writer.writerow({key: as_text(value) for key, value in row.items()})
            file.flush()
            yield row
