"""Marks 1,000 and then 10,000 submissions, and times all that follows at each size.

python benchmarks/scale.py [--students N...] [--seed N]
"""

import argparse
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from duce_class import make_class
from playwright.sync_api import sync_playwright
from timing import GRADER, require_marks, seconds

from specs.comp3411.duce.clauses import PROBES

SORT = """async () => {
    const start = performance.now();
    [...document.querySelectorAll("th button")].at(-2).click();
    await new Promise(requestAnimationFrame);
    await new Promise(setTimeout);
    return performance.now() - start;
}"""


def measured(*arguments: object) -> str:
    """A command's wall time, and the most memory that all its processes held together."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(
        [GRADER, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as root:
        while root.poll() is None:
            with suppress(psutil.Error):
                family = [root, *root.children(recursive=True)]
                peak = max(peak, sum(process.memory_full_info().pss for process in family))
                root.wait(0.2)
    if root.returncode:
        raise SystemExit(f"grader {arguments[0]} ended with status {root.returncode}.")
    return f"{time.perf_counter() - start:7.1f} s{peak / 2**20:6.0f} MB"


def class_page(page: Path) -> str:
    with sync_playwright() as web:
        tab = web.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        opened = seconds(tab.goto, page.as_uri())
        return f"{page.stat().st_size / 2**20:.1f} MB, opens in {opened:.1f} s, sorts in {tab.evaluate(SORT):.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--students", type=int, nargs="+", default=[1000, 10_000])
    seed, sizes = (arguments := parser.parse_args()).seed, arguments.students
    for students in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            source, out = Path(scratch, "class"), Path(scratch, "marks")
            due, grade = make_class(source, students, seed), ("grade", "comp3411", source, "--out", out)
            print(f"{students:,} submissions\n  grade      ", measured(*grade), flush=True)
            require_marks(out, list(PROBES), due)
            print("  grade again", measured(*grade))
            print("  similar    ", measured("similar", out))
            print(
                "  export     ", measured("export", out, "--to", "json", "--out", Path(scratch, "marks.json"))
            )
            print("  index.html ", class_page(out / "index.html"), flush=True)


if __name__ == "__main__":
    main()
