"""The package works away from the checkout, and loads no more than it needs."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from course.package import build_wheel
from tools.paths import ROOT


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_answering_loads_no_slow_library(tmp_path):
    code = (
        "import sys, zeronum.cli as c; c.main(['risk', '0', '9'], standalone_mode=False); "
        "print(*sys.modules)"
    )
    loaded = set(run(sys.executable, "-c", code, cwd=tmp_path).split())
    assert "zeronum.bounds" in loaded
    assert not loaded & {
        "pymc",
        "matplotlib",
        "pandas",
        "scipy.stats",
        "scipy.optimize",
        "zeronum.replication",
    }


def test_the_wheel_holds_only_the_package(tmp_path):
    tops = {name.split("/")[0] for name in zipfile.ZipFile(build_wheel(tmp_path)).namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"zeronum"}


def git_url(folder):
    shutil.copytree(ROOT / "zeronum", folder / "zeronum")
    for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / name, folder)
    git = [
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
    ]
    for step in ["init", "-q"], ["add", "."], ["commit", "-qm", "test"]:
        run(*git, *step, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [build_wheel, git_url])
def test_in_a_clean_environment(source, tmp_path):
    uv, scripts = (
        [sys.executable, "-m", "uv", "--quiet"],
        tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin"),
    )
    run(*uv, "venv", "--python", sys.executable, "env", cwd=tmp_path)
    run(*uv, "pip", "install", "--python", "env", source(tmp_path / "source"), cwd=tmp_path)
    assert "pymc" not in run(*uv[:-1], "pip", "freeze", "--python", "env", cwd=tmp_path)
    assert json.loads(run(scripts / "zeronum", "audit", "--json", cwd=tmp_path))["changed"] == []
    assert "1.78%" in run(scripts / "zeronum", "risk", "0", "167", "--plot", "a.svg", cwd=tmp_path)
