"""Write what a teacher hands out, and what a teacher keeps."""

import shutil
from pathlib import Path

from course import assignments, notebooks

READ_ME = """\
zeronum: nothing has gone wrong in n trials, so what is the risk?

Keep these files together in one folder. With Python 3.11 or later, run

    python -m venv env
    source env/bin/activate        (on Windows: env\\Scripts\\activate)
    python -m pip install jupyterlab
    python -m jupyterlab

and open 01-rule-of-three.ipynb. Its first cell installs the package from the .whl file.
In Colab, upload a notebook, and then upload the .whl file in the Files panel.

Notebooks 01 to 11 are the chapters. Number 07 installs PyMC, which is a large download.
Each assignment-*.ipynb is work to hand in.

The zeronum book itself has a worked solution to every exercise, a glossary, the references
and the pages on installing and on the command line.
"""


def build(folder: Path, seed: str) -> None:
    student, instructor = folder / "student", folder / "instructor"
    for part in student, instructor:
        shutil.rmtree(part, ignore_errors=True)
        notebooks.write_chapters(part, solutions=part is instructor)
    for assignment in assignments.for_seed(seed):
        assignment.write(student, instructor)
    (instructor / "seed.txt").write_text(f"{seed}\n", encoding="utf-8")
    (student / "README.txt").write_text(READ_ME, encoding="utf-8")
    notebooks.add_zip(student, "zeronum-course")
