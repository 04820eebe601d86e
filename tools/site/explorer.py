"""The ``explorer`` directive: a figure with sliders, all of whose states are computed here."""

import json
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

#: Positions are sent as whole numbers from 0 to this, across and down.
SIDE = 1000


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    ticks: Sequence[float]
    text: Callable[[float], str]
    log: bool = False

    def share(self, values: Any) -> Any:
        scale: Any = np.log if self.log else np.asarray
        return (scale(values) - scale(self.low)) / (scale(self.high) - scale(self.low))

    def packed(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "ticks": [[round(100 * float(self.share(t)), 1), self.text(t)] for t in self.ticks],
        }


class Slider(NamedTuple):
    label: str
    values: Sequence[Any]
    start: Any
    text: Callable[[Any], str]


class Shape(NamedTuple):
    """``kind`` is a CSS class: main, second, guide or dots."""

    kind: str
    label: str
    x: Any
    y: Any


class Explorer(NamedTuple):
    title: str
    sliders: Sequence[Slider]
    x: Axis
    y: Axis
    #: From the sliders' values to a sentence and the shapes to draw.
    state: Callable[..., tuple[str, list[Shape]]]

    def packed(self) -> dict[str, Any]:
        """Every state, with the last slider varying fastest, and each distinct shape once."""
        shapes: dict[tuple[str, str, str], int] = {}
        states = []
        for values in product(*(slider.values for slider in self.sliders)):
            sentence, drawn = self.state(*values)
            keys = [(shape.kind, shape.label, self._path(shape)) for shape in drawn]
            states.append([sentence, [shapes.setdefault(key, len(shapes)) for key in keys]])
        return {
            "title": self.title,
            "sliders": [
                {
                    "label": s.label,
                    "values": [*map(s.text, s.values)],
                    "start": s.values.index(s.start),
                }
                for s in self.sliders
            ],
            "x": self.x.packed(),
            "y": self.y.packed(),
            "shapes": list(shapes),
            "states": states,
        }

    def _path(self, shape: Shape) -> str:
        shares = np.clip([self.x.share(shape.x), 1 - self.y.share(shape.y)], -1, 2)
        points = [f"{x} {y}" for x, y in np.rint(SIDE * shares).astype(int).T]
        return (
            "".join(f"M{p}h0" for p in points) if shape.kind == "dots" else "M" + " ".join(points)
        )


class ExplorerDirective(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        from tools.site.explorers import EXPLORERS

        name = self.arguments[0]
        data = json.dumps(EXPLORERS[name].packed(), separators=(",", ":")).replace("<", r"\u003c")
        html = (
            f'<div class="explorer" id="explore-{name}" hidden><script '
            f'type="application/json">{data}</script></div>'
        )
        return [nodes.raw("", html, format="html")]


def add_script(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if app.builder.name == "html" and 'class="explorer"' in context.get("body", ""):
        app.add_js_file("explorer.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.add_directive("explorer", ExplorerDirective)
    app.connect("html-page-context", add_script)
