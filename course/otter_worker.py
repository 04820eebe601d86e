"""Grade one notebook with Otter: ``python -m course.otter_worker NOTEBOOK AUTOGRADER RESULT``."""

import json
import sys
from pathlib import Path

from otter.api import grade_submission


def main(notebook: str, autograder: str, result: str) -> None:
    graded = grade_submission(notebook, autograder, quiet=True)
    if graded.has_catastrophic_failure() or not graded.results:
        raise SystemExit(1)
    errors = [
        f"{output.ename}: {output.evalue:.100}"
        for cell in graded.notebook.cells
        for output in cell.get("outputs", [])
        if output.output_type == "error"
    ]
    row = {name: float(test.score) for name, test in graded.results.items()}
    reason = f"a cell raised {errors[0]}; the other cells were graded" if errors else ""
    summary = {"score": float(graded.total), "possible": float(graded.possible), "reason": reason}
    Path(result).write_text(json.dumps(row | summary), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
