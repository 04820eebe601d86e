import re
import subprocess
import sys
import zipfile
from unittest.mock import patch

import nbformat
import pytest
from scipy import stats

from course import assignments
from course.package import install_cell
from tools.execute import execute
from tools.paths import CHAPTERS

SEED = "spring-secret"
ASSIGNMENTS = assignments.for_seed(SEED)
NOTEBOOKS = [path.name for path in CHAPTERS] + [f"assignment-{a.name}.ipynb" for a in ASSIGNMENTS]


@pytest.fixture
def student(course):
    return course(SEED) / "student"


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_runs_in_an_empty_folder_and_reads_cleanly(student, name):
    cells = execute(student / name).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [o for o in outputs if o.get("name") == "stderr"] == []
    if name.startswith("assignment"):
        assert all("a value, and run its cell" in output.text for output in outputs)
        assert len(outputs) >= 4
    prose = [c.source for c in cells if c.cell_type == "markdown"]
    text = "\n".join(prose + [o.get("data", {}).get("text/markdown", "") for o in outputs])
    assert not re.findall(r"\{[\w:-]+\}`|```\{|^:::|^:\w+:", text, re.MULTILINE)
    assert all((student / link).exists() for link in re.findall(r"\]\(([^)]+)\)", text))
    assert not any(
        re.search(r"save_(figure|table)|(from|import) (tools|course)", c.source) for c in cells
    )


def test_nothing_handed_out_holds_a_solution(student):
    cells = [c for name in NOTEBOOKS for c in nbformat.read(student / name, as_version=4).cells]
    text = "\n".join(f"{cell.source} {cell.get('outputs')} {cell.metadata}" for cell in cells)
    for path in CHAPTERS:
        for cell in nbformat.read(path, as_version=4).cells:
            if "solution" in cell.metadata.get("tags", []):
                assert max(cell.source.split("\n\n"), key=len) not in text
    assert not re.search(f"hidden=True|test_value|Rubric|{SEED}", text)
    for assignment in ASSIGNMENTS:
        own = (student / f"assignment-{assignment.name}.ipynb").read_text(encoding="utf-8")
        assert assignment.model_answer not in text
        for question in assignment.questions:
            value = assignment.value(question.solution)
            assert question.solution not in own
            assert isinstance(value, str) or not re.search(
                rf"(?<![\d.-]){re.escape(str(value))}(?!\d)", own
            )


def test_the_zip_is_the_student_folder(student):
    files = {path.name for path in student.iterdir()} - {"zeronum-course.zip"}
    assert set(zipfile.ZipFile(student / "zeronum-course.zip").namelist()) == files
    assert files - set(NOTEBOOKS) == {"README.txt", next(student.glob("*.whl")).name}


def test_generated_assignments_pass_ruff(course):
    notebooks = (course(SEED) / "instructor").glob("assignment-*.ipynb")
    command = [
        sys.executable,
        "-m",
        "ruff",
        "check",
        "--isolated",
        "--select=F,E9",
        "--ignore=F401",
        *notebooks,
    ]
    assert subprocess.run(command).returncode == 0


def run_install_cell():
    with (
        patch("importlib.util.find_spec", return_value=None),
        patch("subprocess.check_call") as pip,
    ):
        exec(install_cell({}).source, {})
    return pip.call_args.args[0][-1]


def test_the_first_cell_never_installs_by_bare_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ZERONUM_REPOSITORY", raising=False)
    with pytest.raises(RuntimeError, match="whl"):
        run_install_cell()
    monkeypatch.setenv("ZERONUM_REPOSITORY", "owner/name")
    assert run_install_cell() == "git+https://github.com/owner/name"
    (tmp_path / "zeronum-1-py3-none-any.whl").touch()
    assert run_install_cell() == "zeronum-1-py3-none-any.whl"


@pytest.mark.parametrize("seed", [str(n) for n in range(25)])
def test_any_seed_gives_sound_questions(seed):
    bounds, diagnosis, audit = drawn = assignments.for_seed(seed)
    for assignment in drawn:
        assignment.tests(hidden=True)  # Raises if a listed mistake would score.
    value = {q.variable: a.value(q.solution) for a in drawn for q in a.questions}
    given = bounds.givens | diagnosis.givens | audit.givens
    assert value["exact_bound"] == pytest.approx(1 - 0.05 ** (1 / given["tests"]))
    assert value["exact_bound"] > 3 / given["one_in"]
    trials = value["tests_with_failures"]
    enough, too_few = stats.binom.cdf(given["failures"], [trials, trials - 1], 1 / given["one_in"])
    assert enough <= 0.01 < too_few
    a, b = value["strength"] * given["expected"], value["strength"] * (1 - given["expected"])
    assert stats.beta.cdf(given["believed_bound"], a, b) == pytest.approx(0.95)
    ill, rate = 1 / given["one_case_in"], a / (a + b + given["negatives"])
    odds = ill * given["sensitivity"] / ((1 - ill) * rate)
    assert value["chance_of_disorder"] == pytest.approx(odds / (1 + odds))
    assert f"what {value['builds_used']} builds would give" in audit.model_answer
    assert (
        min(value["true_span"], max(given["printed"].values()) / min(given["printed"].values()))
        > 1.2
    )


def test_a_seed_always_gives_the_same_numbers():
    """Work handed out under one release must be graded the same under the next."""
    assert [a.identity for a in ASSIGNMENTS] == [
        "1-bounds-49a8b4ae",
        "2-diagnosis-b29739f2",
        "3-audit-5137560d",
    ]
