import csv
import shutil

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell

from course import assignments
from course.__main__ import main
from course.assignment import PLACEHOLDER

BOUNDS, DIAGNOSIS = "assignment-1-bounds.ipynb", "assignment-2-diagnosis.ipynb"


@pytest.fixture
def inbox(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


def hand_in(source, target, code):
    """A copy with one more cell, after the last of its checks."""
    notebook = nbformat.read(source, as_version=4)
    notebook.cells.insert(-4, new_code_cell(code))
    nbformat.write(notebook, target)


def grade(inbox, folder, *options):
    result = CliRunner().invoke(main, ["grade", str(inbox), "--course", str(folder), *options])
    assert result.exit_code == 0, result.output
    with open(f"{inbox}-grades.csv", encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def lost(row):
    return float(row["possible"]) - float(row["score"]), [
        key for key in row if key[0] == "q" and row[key] == "0.0"
    ]


@pytest.mark.parametrize("seed", ["spring-secret", "2"])
def test_marks(course, inbox, seed):
    folder = course(seed)
    for part in "instructor", "student":
        for path in (folder / part).glob("assignment-*.ipynb"):
            shutil.copy(path, inbox / f"{part}-{path.name}")
    solved = folder / "instructor"
    hand_in(solved / BOUNDS, inbox / "two-sided.ipynb", "exact_bound = 1 - 0.025 ** (1 / tests)")
    hand_in(solved / BOUNDS, inbox / "rough.ipynb", "exact_bound = 3 / tests")
    rule = (
        "chance_of_disorder = zn.positive_predictive_value(1 / one_case_in, sensitivity, 3 / "
        "negatives)"
    )
    hand_in(solved / DIAGNOSIS, inbox / "rule.ipynb", rule)
    weak = "mean_rate = zn.elicit(mean=expected, quantiles={0.95: believed_bound})[0]"
    hand_in(solved / DIAGNOSIS, inbox / "weak.ipynb", f"{weak}.update(0, negatives).mean()")
    rows = grade(inbox, folder)
    assert (rows["weak.ipynb"]["score"], rows["weak.ipynb"]["q2"]) == ("9.0", "1.0")
    for assignment in assignments.for_seed(seed):
        model, blank = (
            rows[f"{part}-assignment-{assignment.name}.ipynb"] for part in ("instructor", "student")
        )
        assert (model["score"], blank["score"], blank["possible"]) == ("10.0", "0.0", "10.0")
        assert (model["reason"], blank["reason"], blank["written answer"]) == ("", "", "")
        assert model["written answer"].startswith(assignment.model_answer)
    assert lost(rows["two-sided.ipynb"]) == lost(rows["rough.ipynb"]) == (2, ["q2"])
    assert lost(rows["rule.ipynb"]) == (4, ["q4"])


def test_checks_give_advice():
    bounds, names = assignments.for_seed("2")[0], {}
    exec(bounds.tests(hidden=False)["q2"], names)
    for answer, advice in (
        (1 - 0.025 ** (1 / bounds.givens["tests"]), "two-sided"),
        (1.8, "0.02 for 2%"),
        ([0.0123], "rounded"),
        (0.012345, "rough_bound again"),
        (..., "a value"),
    ):
        with pytest.raises(AssertionError, match=advice):
            names["test_form"].call_func({"exact_bound": answer, "rough_bound": 0.012345})


def test_bad_submissions_get_a_row_and_stop_nothing(course, inbox):
    folder = course("2")
    solved = folder / "instructor" / BOUNDS
    hand_in(solved, inbox / "a-hangs.ipynb", "while True: pass")
    hand_in(solved, inbox / "dies.ipynb", "import os; os._exit(1)")
    hand_in(solved, inbox / "raises.ipynb", "1 / 0")
    shutil.copy(course("spring-secret") / "instructor" / BOUNDS, inbox / "other-seed.ipynb")
    (inbox / "=1+1.ipynb").write_text("no notebook")
    (inbox / "007").write_bytes(b"\xff\xfe\x00")
    (inbox / "Zoë, B").mkdir()
    text = (
        (folder / "student" / BOUNDS).read_text(encoding="utf-8").replace(PLACEHOLDER, "=SUM(A1)")
    )
    (inbox / "Zoë, B" / "work.ipynb.txt").write_text(text, encoding="utf-8-sig", newline="\r\n")
    rows = grade(inbox, folder, "--timeout", "30")
    causes = {
        "a-hangs.ipynb": "still running",
        "dies.ipynb": "crashed",
        "other-seed.ipynb": "another seed",
        "'=1+1.ipynb": "not a Jupyter",
        "'007": "not a Jupyter",
    }
    for name, cause in causes.items():
        assert (rows[name]["status"], rows[name]["score"]) == ("not graded", "")
        assert cause in rows[name]["reason"]
    assert rows["raises.ipynb"]["score"] == "10.0"
    assert "ZeroDivisionError" in rows["raises.ipynb"]["reason"]
    assert rows["Zoë, B/work.ipynb.txt"]["status"] == "graded"
    assert rows["Zoë, B/work.ipynb.txt"]["written answer"] == "'=SUM(A1)"

    again = CliRunner().invoke(main, ["grade", str(inbox), "--course", str(folder)])
    assert again.exit_code == 2
    assert "may hold your marks" in again.stderr
