"""The record of a build: its commit, versions, seeds and run times."""

import json
import platform
import subprocess
import time
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psutil
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from tools.paths import RESULTS, ROOT
from zeronum.replication import allowances, chen

PACKAGES = ("zeronum", "numpy", "scipy", "matplotlib", "pymc", "jupyter-book")
#: Holds the place of the run time, which is known only once the page has been written.
PENDING = "SecondsPending"


def commit() -> str:
    try:
        command = ["git", "describe", "--always", "--abbrev=40", "--exclude=*", "--dirty= (edited)"]
        return subprocess.check_output(command, cwd=ROOT, text=True, stderr=subprocess.PIPE).strip()
    except (OSError, subprocess.CalledProcessError):
        return "unknown: not built from a git checkout"


def record() -> dict[str, Any]:
    return {
        "Commit": commit(),
        "Platform": f"{platform.system()} {platform.machine()}",
        "Python": platform.python_version(),
        **{name: version(name) for name in PACKAGES},
        "Seed of the PyMC chapter": chen.SEED,
        "Seed of the JAGS allowances": int(allowances.read("allowances.csv")[0]["seed"]),
    }


class BuildRecord(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        shown = record() | {"Seconds": PENDING}
        rows = "\n".join(f"| {key} | {value} |" for key, value in shown.items())
        return self.parse_text_to_nodes(f"| Item | This build |\n| --- | --- |\n{rows}")


def save(app: Sphinx, error: Exception | None) -> None:
    if not error and app.builder.name == "html":
        seconds = {"Seconds": round(time.time() - psutil.Process().create_time(), 1)}
        (RESULTS / "build.json").write_text(json.dumps(record() | seconds, indent=2) + "\n")
        page = Path(app.outdir, "docs", "provenance.html")
        page.write_text(page.read_text("utf-8").replace(PENDING, str(seconds["Seconds"])), "utf-8")


def setup(app: Sphinx) -> None:
    app.add_directive("build-record", BuildRecord)
    app.connect("build-finished", save, priority=100)
