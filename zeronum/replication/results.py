"""Saving the book's figures and tables.

Files go to the folder named by the environment variable ``ZERONUM_RESULTS``, which the book's
build sets. Without it nothing is written, so a chapter leaves no files where it is run alone.
"""

import csv
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np


def _path(name: str) -> Path | None:
    if not (folder := os.environ.get("ZERONUM_RESULTS")):
        return None
    Path(folder).mkdir(parents=True, exist_ok=True)
    return Path(folder, name)


def save_table(name: str, rows: Iterable[Mapping[str, Any]]) -> None:
    """Write ``name``.csv."""
    if path := _path(f"{name}.csv"):
        table = list(rows)
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, table[0], lineterminator="\n")
            writer.writeheader()
            writer.writerows(table)


def save_figure(name: str, figure: Any) -> None:
    """Write ``name``.png and .pdf, and as .csv the points that the figure really holds."""
    if path := _path(f"{name}.png"):
        figure.savefig(path)
        figure.savefig(path.with_suffix(".pdf"), metadata={"CreationDate": None})
        save_table(name, _points(figure))


def _points(figure: Any) -> Iterator[dict[str, Any]]:
    for number, ax in enumerate(figure.axes, 1):
        panel = ax.get_title("left") or number
        for line in ax.lines:
            x, y = np.transpose(line.get_xydata()).tolist()
            # A rule across the whole plot has one coordinate that is not data.
            x = [None] if line.get_transform() == ax.get_yaxis_transform() else x
            y = [None] if line.get_transform() == ax.get_xaxis_transform() else y
            series = line.get_label().replace("\n", " ")
            for point in zip(x, y, strict=False):
                yield {"panel": panel, "series": series, "x": point[0], "y": point[1]}
