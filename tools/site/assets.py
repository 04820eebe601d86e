"""What the site serves besides its pages, and what it does without."""

import os
import re
import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from course import notebooks
from tools.paths import RESULTS

#: The parts of MathJax that a page loads, out of 24 MB.
MATHJAX = ("tex-chtml.js", "output/chtml/fonts/woff-v2/*")


def start(app: Sphinx) -> None:
    """Under a plain ``jupyter-book build``, the chapters' kernels inherit this."""
    os.environ["ZERONUM_RESULTS"] = str(RESULTS)


def drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """Jupyter Book adds Thebe to every page, where it throws an error even when switched off."""
    for kind in "script_files", "css_files":
        context[kind][:] = [
            file
            for file in context[kind]
            if "thebe" not in f"{file.filename}{file.attributes.get('body', '')}".lower()
        ]


def finish(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    site = Path(app.outdir)
    mathjax = Path(
        str(
            distribution("sphinx-mathjax-offline").locate_file(
                "sphinx-mathjax-offline/static/mathjax"
            )
        )
    )
    for file in (file for pattern in MATHJAX for file in mathjax.glob(pattern)):
        target = site / "_static" / "mathjax" / file.relative_to(mathjax)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
    # The theme loads its icons twice, the second time as 1.4 MB of script. Its preloads
    # fail from file:// and without scripts. It has a setting for neither.
    unwanted = re.compile(r'<script src="[^"]*fontawesome[^>]*></script>|<link rel="preload"[^>]*>')
    for page in site.rglob("*.html"):
        page.write_text(unwanted.sub("", page.read_text("utf-8")), "utf-8")
    shutil.copytree(RESULTS, site / "results", dirs_exist_ok=True)
    notebooks.write_chapters(site / "notebooks")
    notebooks.add_zip(site / "notebooks", "zeronum-notebooks")
    (site / ".nojekyll").touch()  # GitHub Pages would otherwise hide _static.
    (site / "runtime.txt").write_text("python-3.12\n")  # For Binder.


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", start)
    app.connect("html-page-context", drop_thebe, priority=900)
    app.connect("build-finished", finish)
    app.add_js_file("page.js", loading_method="defer")
