"""Grade a folder of submissions into a CSV. This runs the students' code."""

import csv
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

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
            makers.get(cell["cell_type"], nbformat.v4.new_markdown_cell)(
                "".join(cell["source"]), metadata={"tags": cell.get("metadata", {}).get("tags", [])}
            )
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
    texts = [cell.source for cell in cells]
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
        identity = next(
            (name for name in autograders if any(name in c.source for c in cells)), None
        )
        if not identity:
            raise NotGradedError(
                "not one of this course's assignments: its set-up cell is missing, or it has "
                "another seed"
            )
        row["assignment"] = "assignment-" + identity.rpartition("-")[0]
        return row | {"status": "graded"} | run_otter(cells, autograders[identity], timeout)
    except (NotGradedError, OSError) as reason:
        return row | {"status": "not graded", "reason": str(reason)}


def as_text(value: Any) -> Any:
    """Stop a spreadsheet from reading a student's text as a formula, a number or a date."""
    risky = isinstance(value, str) and re.match(r"\s*[-=+@]|[\t\r]|[\d\s.,:/eE%+-]+$", value)
    return f"'{value}" if risky else value


def grade(folder: Path, instructor: Path, output: Path, timeout: float) -> list[dict[str, Any]]:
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
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        results = pool.map(lambda name: grade_one(folder / name, autograders, timeout), names)
        rows = [{"file": name.as_posix()} | row for name, row in zip(names, results, strict=True)]
    questions = sorted({key for row in rows for key in row if re.fullmatch(r"q\d+", key)})
    with output.open("x", newline="", encoding="utf-8-sig", errors="backslashreplace") as file:
        writer = csv.DictWriter(file, [*COLUMNS, *questions, "written answer"])
        writer.writeheader()
        writer.writerows({key: as_text(value) for key, value in row.items()} for row in rows)
    return rows
