"""Links to take things away: each figure's files, each chapter's notebook, and the PDF."""

from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from tools.paths import PAGES_BRANCH, repository


def _anchor(text: str, address: str, attributes: str = "") -> str:
    return f'<a href="{escape(address)}"{attributes}>{text}</a>'


def figure_files(app: Sphinx, tree: nodes.document, page: str) -> None:
    if app.builder.name != "html":
        return
    for figure in tree.findall(nodes.figure):
        stem = f"{'../' * page.count('/')}results/{figure['names'][0]}"
        kinds = {"png": "picture (PNG)", "pdf": "picture (PDF)", "csv": "data (CSV)"}
        links = " · ".join(_anchor(t, f"{stem}.{end}", " download") for end, t in kinds.items())
        figure += nodes.legend(
            "", nodes.raw("", f'<p class="files">Download {links}</p>', format="html")
        )


def page_links(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if tree is None or app.builder.name != "html":
        return
    links, name = [], repository()
    if page.startswith("chapters/"):
        copy = f"notebooks/{page.removeprefix('chapters/')}.ipynb"
        links.append(_anchor("Notebook", context["pathto"](copy, 1), " download"))
        links.append(
            _anchor(
                "All notebooks, with the package",
                context["pathto"]("notebooks/zeronum-notebooks.zip", 1),
            )
        )
        if name:
            colab = f"https://colab.research.google.com/github/{name}/blob/{PAGES_BRANCH}/{copy}"
            binder = f"https://mybinder.org/v2/gh/{name}/{PAGES_BRANCH}?labpath={copy}"
            links += [_anchor("Colab", colab), _anchor("Binder", binder)]
    if app.config.zeronum_pdf:
        links.append(_anchor("The book as a PDF", context["pathto"]("zeronum.pdf", 1)))
    if name:
        source = app.env.doc2path(page, base=False)
        links.append(_anchor("Source", f"https://github.com/{name}/blob/HEAD/{source}"))
    if links:
        row = f'<nav class="take-away" aria-label="Downloads">{"".join(links)}</nav>'
        context["body"] = context["body"].replace("</h1>", f"</h1>{row}", 1)


def setup(app: Sphinx) -> None:
    app.add_config_value("zeronum_pdf", False, "html")
    app.connect("doctree-resolved", figure_files)
    app.connect("html-page-context", page_links)
