"""Getting the package to a student: its wheel, and the cell that installs it."""

from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from tools.paths import ROOT, repository

#: Cell metadata with which JupyterLab and Colab fold the code and show its output.
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}
INSTALL = """\
# @title Run this first. It installs only what is missing.
import importlib.util
import subprocess
import sys
from pathlib import Path

needed = {needed}
missing = [package for module, package in needed.items() if not importlib.util.find_spec(module)]
if not importlib.util.find_spec("zeronum"):
    sources = [str(wheel) for wheel in Path().glob("zeronum-*.whl")]{online}
    if not sources:
        raise RuntimeError("Put the zeronum .whl file from the notebooks' zip in this folder.")
    missing.append(sources[0])
if missing:
    print("Installing, which can take a minute or two:", *missing)
    subprocess.check_call([sys.executable, "-m", "pip", "install", "--quiet", *missing])
    importlib.invalidate_caches()"""


def install_cell(needed: dict[str, str]) -> NotebookNode:
    """``needed`` maps each other module that the notebook imports to its package."""
    name = repository()
    online = f' + ["git+https://github.com/{name}"]' if name else ""
    source = INSTALL.format(needed=repr(needed).replace("'", '"'), online=online)
    return new_code_cell(source, metadata=FOLDED)


def build_wheel(folder: Path) -> Path:
    return Path(
        next(iter(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])))
    )
