"""Build the book afresh: ``python -m tools.book``, with ``--pdf`` for the PDF as well."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
from jupyter_book.sphinx import build_sphinx
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn

from tools.execute import execute
from tools.paths import BUILD, HTML, NOTEBOOKS, RESULTS, ROOT

DOCTREES, EXECUTED = BUILD / ".doctrees", BUILD / ".executed"


def run_chapter(path: Path) -> CacheBundleIn:
    return CacheBundleIn(execute(path, RESULTS), str(path))


def run_chapters() -> None:
    """Two at a time, which Jupyter Book cannot do, and the slow one first."""
    cache = get_cache(EXECUTED)
    with ProcessPoolExecutor(2) as pool:
        for bundle in pool.map(
            run_chapter, sorted(NOTEBOOKS, key=lambda p: "sampling" not in p.name)
        ):
            cache.cache_notebook_bundle(bundle, check_validity=False)


def build_site(pdf: bool) -> None:
    """As ``jupyter-book build . -W -n --all --keep-going``, on the chapters just run."""
    failed = build_sphinx(
        ROOT,
        HTML,
        noconfig=True,
        path_config=ROOT / "_config.yml",
        confoverrides={
            "external_toc_path": str(ROOT / "_toc.yml"),
            "latex_individualpages": False,
            "nitpicky": True,
            "nb_execution_mode": "cache",
            "nb_execution_cache_path": str(EXECUTED),
            "zeronum_pdf": pdf,
        },
        force_all=True,
        warningiserror=True,
        keep_going=True,
        quiet=True,
    )
    if failed:
        raise SystemExit("The book did not build cleanly; see above.")


def build(pdf: bool = False) -> None:
    """Nothing is kept from an earlier build, which could hold numbers from older code."""
    for folder in HTML, RESULTS, DOCTREES, EXECUTED, BUILD / "jupyter_execute":
        shutil.rmtree(folder, ignore_errors=True)
    run_chapters()
    build_site(pdf)
    if pdf:
        from tools.pdf import print_book

        print_book(HTML)


@click.command()
@click.option("--pdf", is_flag=True, help="Also print the book as a PDF, and link to it.")
def main(pdf: bool) -> None:
    if pdf:
        from tools.browser import executable

        executable()
    click.echo("Running every chapter and building the site...")
    build(pdf)
    click.echo(f"The book:    {HTML / 'index.html'}\nIts results: {RESULTS}")
    if pdf:
        click.echo(f"The PDF:     {HTML / 'zeronum.pdf'}")


if __name__ == "__main__":
    main()
