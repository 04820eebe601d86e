"""The book's Sphinx extension."""

from typing import Any

from sphinx.application import Sphinx

from tools.site import assets, explorer, links, provenance


def setup(app: Sphinx) -> dict[str, Any]:
    for part in assets, explorer, links, provenance:
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
