"""Print the tables of docs/benchmarks.md. Needs Linux or macOS, and about ten minutes."""

import subprocess
import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

from tools.bench.jobs import jobs
from tools.browser import launch
from tools.paths import HTML, ROOT
from zeronum.wording import significant

MOVE_EVERY_SLIDER = """() => {
  let slowest = 0;
  for (const slider of document.querySelectorAll(".explorer input")) {
    for (let step = 0; step <= slider.max; step++) {
      const start = performance.now();
      slider.value = step;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      document.body.getBoundingClientRect();
      slowest = Math.max(slowest, performance.now() - start);
    }
  }
  return slowest;
}"""


def best_time(call: Callable[[], Any]) -> tuple[float, Any]:
    """The quickest of the runs that fit in four seconds, and the answer."""
    times: list[float] = []
    while sum(times) < 4:
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
    return min(times), answer


def duration(seconds: float) -> str:
    scale, unit = next(
        pair for pair in [(1, "s"), (1e3, "ms"), (1e6, "µs")] if seconds * pair[0] >= 1
    )
    return f"{significant(seconds * scale)}\N{NO-BREAK SPACE}{unit}"


def peak_megabytes(call: Callable[[], Any]) -> str:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return significant(peak / 1e6, 2)


def package() -> None:
    print("| Job, and peer | zeronum | Peer | Ratio | Target | Our error | Its error | MB |")
    print("| --- " * 8 + "|")
    for job in jobs():
        (ours, answer), (theirs, other) = best_time(job.ours), best_time(job.peer)
        errors = [significant(job.error(x), 1) if job.error else "" for x in (answer, other)]
        target = f"{job.target:,}" + ", **missed**" * (theirs / ours < job.target)
        memory = peak_megabytes(job.ours) if job.error else ""
        cells = [
            f"{job.name}, against {job.peer_name}",
            duration(ours),
            duration(theirs),
            significant(theirs / ours, 2),
            target,
            *errors,
            memory,
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


def book() -> None:
    start, peak = time.perf_counter(), 0
    build = psutil.Popen([sys.executable, "-m", "tools.book"], cwd=ROOT, stdout=subprocess.DEVNULL)
    while build.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(p.memory_info().rss for p in [build, *build.children(True)]))
        time.sleep(0.2)
    if build.returncode:
        raise SystemExit("The book did not build.")
    print(
        f"\nBook: {duration(time.perf_counter() - start)}, {peak / 1e9:.2f} GB over all processes"
    )


def pages() -> None:
    sizes: list[int] = []
    measured = []
    with launch() as browser:
        page = browser.new_page()
        page.on("response", lambda response: sizes.append(len(response.body())))
        for path in [HTML / "index.html", *HTML.glob("chapters/*.html"), *HTML.glob("docs/*.html")]:
            sizes.clear()
            page.goto(path.as_uri(), wait_until="networkidle")
            load = page.evaluate("performance.getEntriesByType('navigation')[0].duration")
            measured.append((sum(sizes) / 1e6, load, page.evaluate(MOVE_EVERY_SLIDER)))
    heaviest, load, move = map(max, zip(*measured, strict=True))
    print(
        f"Heaviest page: {heaviest:.2f} MB. Slowest load: {load:.0f} ms. Slowest move: {move:.1f} "
        "ms"
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # The peers' own complaints; their errors are in the table.
    package()
    book()
    pages()
