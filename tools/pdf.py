"""Join the built pages and print them as one PDF, with a cover and a table of contents."""

from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from pypdf import PdfReader

from tools.browser import launch
from tools.paths import pages

COVER = """
<div class="cover">
  <img src="_static/logo.svg" alt="">
  <p class="name">zeronum</p>
  <p class="question">Nothing has gone wrong in <em>n</em> trials.<br>What is the risk?</p>
  <p>A replication of Winkler, Smith and Fryback (2002) and Chen and McGee (2008)</p>
  <p>The zeronum developers<br>Text under CC BY 4.0, code under the MIT licence</p>
</div>"""
NUMBER_CONTENTS = """(numbers) => {
  for (const link of document.querySelectorAll(".contents-page a")) {
    link.lastChild.textContent = numbers[link.hash.slice(1)];
  }
}"""


def _parse(html: str) -> Any:
    return BeautifulSoup(html, "html.parser")


def _anchor(page: str, fragment: str = "") -> str:
    """Pages reuse ids such as "exercises", so each id takes its page's name."""
    return f"{page.removesuffix('.html').replace('/', '-')}--{fragment}"


def _chapter(site: Path, page: str) -> Any:
    article = _parse((site / f"{page}.html").read_text("utf-8")).select_one("article.bd-article")
    for screen_only in article.select(".headerlink, .explorer, .take-away, .files, details.hide"):
        screen_only.decompose()
    for tag in article.select("[id]"):
        tag["id"] = _anchor(page, tag["id"])
    for image in article.select("img"):
        image["src"] = urljoin(page, image["src"])
    for link in article.select("a[href]"):
        if not (target := urlsplit(urljoin(page, link["href"]))).netloc:
            link["href"] = f"#{_anchor(target.path, target.fragment)}"
    article.name, article.attrs = "div", {"class": "chapter", "id": _anchor(page)}
    return article


def _whole_book(site: Path) -> str:
    chapters = [_chapter(site, page) for page in pages()]
    entries = "".join(
        f'<a href="#{c["id"]}">{c.h1.decode_contents()}<i></i><b></b></a>' for c in chapters
    )
    head = _parse((site / "index.html").read_text("utf-8")).head
    head.title.string = "zeronum"
    for script in head.select("script"):
        if "mathjax" not in str(script).lower():
            script.decompose()
    return (
        f'<!doctype html><html lang="en" data-theme="light">{head}<body class="bd-content">'
        f'<article class="bd-article">{COVER}<nav class="contents-page"><h1>Contents</h1>'
        f"{entries}</nav>{''.join(map(str, chapters))}</article></body></html>"
    )


def print_book(site: Path) -> None:
    """Chromium cannot put page numbers into a table of contents, so a first print finds them."""
    source = site / "whole-book.html"
    source.write_text(_whole_book(site), "utf-8")
    with launch() as browser:
        page = browser.new_page()
        page.goto(source.as_uri())
        page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready)")
        draft = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True)))
        numbers = {
            name.lstrip("/"): (draft.get_destination_page_number(destination) or 0) + 1
            for name, destination in draft.named_destinations.items()
        }
        page.evaluate(NUMBER_CONTENTS, numbers)
        page.pdf(path=site / "zeronum.pdf", prefer_css_page_size=True, tagged=True, outline=True)
    source.unlink()
