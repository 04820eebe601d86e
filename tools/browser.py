"""The browser that prints the PDF and tests the site."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

import click
from playwright.sync_api import Browser, sync_playwright


def executable() -> str:
    names = (
        [os.environ["CHROMIUM"]]
        if "CHROMIUM" in os.environ
        else ["chromium", "chromium-browser", "google-chrome"]
    )
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise click.ClickException(
        "Chromium was not found. Install it (on Debian: apt-get install chromium), or set "
        "CHROMIUM to the path of Chromium, Chrome or Edge."
    )


@contextmanager
def launch() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable())
