"""From the description of an assignment to its notebooks and its Otter autograder."""

import hashlib
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course.notebooks import save
from course.package import FOLDED, install_cell

IMPORTS = "import numpy as np\nfrom scipy import stats\n\nimport zeronum as zn"
TOLERANCE = 0.001
#: The grader finds the written answer between these two.
WRITTEN_HEADING, END = "## Written question", "## Handing in"
PLACEHOLDER = "*Write your answer here, in place of this line.*"

INSTRUCTIONS = f"""\
The scenario and its numbers are made up.

- Replace each `...` with your answer, unrounded. Marking allows an error of {TOLERANCE:.1%}, and
  none in a count.
- The check after each question catches common slips. It does not confirm a right answer.
- The value that is marked is the one that a variable holds at the end, so do not reuse its name.
- The marker has NumPy, SciPy, pandas, matplotlib and zeronum. Do not rely on other packages."""

SET_UP = """\
# @title Run this to set up the checks.
import tempfile
from pathlib import Path

import otter

ASSIGNMENT = "{identity}"
checks_folder = tempfile.mkdtemp()
for check_name, check_source in {checks!r}.items():
    Path(checks_folder, check_name + ".py").write_text(check_source, encoding="utf-8")
grader = otter.Notebook(tests_dir=checks_folder)


def check(question):
    result = grader.check(question).test_case_results[0]
    advice = result.message.splitlines()[-1].removeprefix("AssertionError: ")
    print("No common slip found. That does not confirm the answer." if result.passed else advice)
"""

TEST_FILE = """\
import math
import numbers

import numpy as np
from otter.test_files import test_case

OK_FORMAT = False
name = {name!r}


def same(answer, value):
    if isinstance(value, str):
        return isinstance(answer, str) and answer.strip(" '’").lower() == value
    answer = np.squeeze(answer)[()]
    tolerance = 0 if isinstance(value, int) else {tolerance}
    return isinstance(answer, numbers.Real) and math.isclose(answer, value, rel_tol=tolerance)


@test_case(points=0)
def test_form(env):
    answer = env.get({variable!r}, ...)
    assert answer is not ..., "Give {variable} a value, and run its cell."
    answer = np.squeeze(answer)[()]
    assert {form}
    for other in {earlier!r}:
        assert not np.array_equal(answer, env.get(other)), f"That is your {{other}} again."
    for value, advice in {mistakes!r}:
        assert not same(answer, value), advice
    rounded = isinstance(answer, float) and answer % 1 and answer == float(f"{{answer:.3g}}")
    assert not rounded, "That looks rounded, which could cost the marks. Give every digit."
"""
HIDDEN_TEST = """

@test_case(points={points} / 2, hidden=True)
def test_method(env):
    assert any(same(env.get({variable!r}), value) for value in {earn_half!r})


@test_case(points={points} / 2, hidden=True)
def test_value(env):
    assert same(env.get({variable!r}), {value!r})
"""
_NUMBER = "isinstance(answer, numbers.Real)"
PROBABILITY = f'{_NUMBER} and 0 < answer < 1, "Give one number between 0 and 1: 0.02 for 2%."'
COUNT = f'{_NUMBER} and answer >= 0 and answer % 1 == 0, "Give one whole number."'
POSITIVE = f'{_NUMBER} and answer > 0, "Give one positive number."'


def one_of(*words: str) -> str:
    return f'any(same(answer, word) for word in {words}), "Give one of: {", ".join(words)}."'


def assigned(variable: str, code: str) -> str:
    """The code, with its last line's value given to the variable."""
    *steps, last = code.splitlines()
    return "\n".join([*steps, f"{variable} = {last}"])


@dataclass
class Question:
    """``solution`` and each key of ``mistakes`` are code that ends in an expression."""

    variable: str
    prompt: str
    solution: str
    form: str = PROBABILITY
    mistakes: dict[str, str] = field(default_factory=dict)
    points: int = 2
    #: The right method after an earlier slip, which earns half of the marks.
    follow_through: str | None = None


@dataclass
class Assignment:
    name: str
    introduction: str
    givens: dict[str, Any]
    questions: list[Question]
    written: str
    #: One mark for each line.
    rubric: list[str]
    model_answer: str

    @property
    def identity(self) -> str:
        """Tells one seed's copies from another's, without giving the seed away."""
        return f"{self.name}-{hashlib.sha256(repr(self.givens).encode()).hexdigest()[:8]}"

    def value(self, expression: str) -> Any:
        names = dict(self.givens)
        exec(f"{IMPORTS}\n{assigned('value', expression)}", names)
        value = names["value"]
        return value.item() if hasattr(value, "item") else value

    def tests(self, hidden: bool) -> dict[str, str]:
        files = {}
        for number, question in enumerate(self.questions, 1):
            right = self.value(question.solution)
            wrong = [(self.value(code), advice) for code, advice in question.mistakes.items()]
            margin = 0 if isinstance(right, int) else 2 * TOLERANCE
            if any(abs(value / right - 1) <= margin for value, _ in wrong):
                raise ValueError(f"{self.name}: a mistake in {question.variable} would score")
            fields = vars(question) | {
                "mistakes": wrong,
                "value": right,
                "earn_half": [right, self.value(question.follow_through or question.solution)],
                "earlier": [earlier.variable for earlier in self.questions[: number - 1]],
                "tolerance": TOLERANCE,
            }
            files[f"q{number}"] = (TEST_FILE + HIDDEN_TEST * hidden).format(
                name=f"q{number}", **fields
            )
        return files

    def cells(self, solutions: bool) -> list[NotebookNode]:
        givens = "\n".join(f"{name} = {value!r}" for name, value in self.givens.items())
        set_up = SET_UP.format(identity=self.identity, checks=self.tests(hidden=False))
        cells = [
            install_cell({"otter": "otter-grader"}),
            new_markdown_cell(f"{self.introduction}\n\n{INSTRUCTIONS}"),
            new_code_cell(set_up, metadata=FOLDED),
            new_code_cell(IMPORTS),
            new_code_cell(givens),
        ]
        for number, question in enumerate(self.questions, 1):
            code = question.solution if solutions else "..."
            cells += [
                new_markdown_cell(
                    f"## Question {number} ({question.points} marks)\n\n{question.prompt}"
                ),
                new_code_cell(assigned(question.variable, code)),
                new_code_cell(f'check("q{number}")'),
            ]
        cells += [
            new_markdown_cell(f"{WRITTEN_HEADING} ({len(self.rubric)} marks)\n\n{self.written}"),
            new_markdown_cell(self.model_answer if solutions else PLACEHOLDER),
            new_markdown_cell(
                f"{END}\n\n"
                "Restart the kernel, run every cell, save, and hand in this `.ipynb` file."
            ),
        ]
        if solutions:
            cells.append(
                new_markdown_cell(
                    "## Rubric\n\nOne mark for each:\n\n"
                    + "\n".join(f"- {line}" for line in self.rubric)
                )
            )
        return cells

    def write(self, student: Path, instructor: Path) -> None:
        save(self.cells(solutions=False), student / f"assignment-{self.name}.ipynb")
        save(self.cells(solutions=True), instructor / f"assignment-{self.name}.ipynb")
        with TemporaryDirectory() as scratch:
            Path(scratch, "tests").mkdir()
            for name, source in self.tests(hidden=True).items():
                Path(scratch, "tests", f"{name}.py").write_text(source, encoding="utf-8")
            target = instructor.resolve() / f"autograder-{self.identity}.zip"
            subprocess.run(
                [sys.executable, "-m", "otter", "generate", "-o", target], cwd=scratch, check=True
            )
