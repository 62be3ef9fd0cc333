"""Times what follows a first run: marking again, the marking page, and the search for copies.

python benchmarks/course.py [--students N] [--seed N]
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median, quantiles

from duce_class import make_class
from invented_class import found_first, invent
from playwright.sync_api import sync_playwright
from timing import GRADER, require_marks, run, seconds

from grader import api
from grader.results import Cell
from grader.similarity.ranking import rank
from grader.similarity.traits import lines_of, traits_of
from specs.comp3411.duce.clauses import PROBES

MOVE = """async () => {
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "j", bubbles: true }));
    while (document.body.ariaBusy === "true") await new Promise(setTimeout);
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def marking_again(scratch: Path, students: int, seed: int) -> Path:
    due, out = make_class(scratch / "class", students, seed), scratch / "marks"
    download = shutil.make_archive(str(scratch / "class"), "zip", scratch / "class")
    first, *again = (seconds(run, GRADER, "grade", "comp3411", download, "--out", out) for _ in range(4))
    require_marks(out, list(PROBES), due)
    print(f"{students:,} zipped submissions: {first:.1f} s at first, {median(again):.1f} s again", end="")
    print(f" ({first / median(again):.1f} times)")
    return out


def marking_page(out: Path) -> None:
    """From the key to the next frame. Each student is given a comment first, so the files are being rewritten."""
    with (
        subprocess.Popen([GRADER, "review", out], stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as web,
    ):
        try:
            page = web.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(server.stdout.readline().split()[-1] + "#Q2.1")
            page.fill("#answer", "Kim")
            page.keyboard.press("Enter")
            page.wait_for_selector("body[aria-busy=false] .item")
            page.keyboard.type("cWell laid out.\n")
            page.evaluate(MOVE)
            tools = page.context.new_cdp_session(page)
            tools.send("Performance.enable", {"timeDomain": "threadTicks"})

            def used() -> float:
                metrics = tools.send("Performance.getMetrics")["metrics"]
                return 1000 * next(its["value"] for its in metrics if its["name"] == "TaskDuration")

            times, work = [], []
            for _ in range(60):
                page.keyboard.press("1")
                page.wait_for_timeout(300)
                before = used()
                times.append(page.evaluate(MOVE))
                work.append(used() - before)
        finally:
            server.terminate()
    for what, taken in ("by the clock", times), ("of the page's processor time", work):
        print(
            f"The next student: {median(taken):.0f} ms {what}; 19 times in 20, within {quantiles(taken, n=20)[-1]:.0f} ms"
        )


def finding_copies(scratch: Path, seed: int) -> None:
    files, planted = invent("prolog", 2000, 50, seed)
    (source := scratch / "copies").mkdir()
    for number, text in enumerate(files):
        (source / f"{number:04}.pl").write_text(text)
    run(GRADER, "grade", "comp3411", source, "--out", out := scratch / "compared")
    taken = seconds(run, GRADER, "similar", out)
    ranked = [(int(pair.one), int(pair.other)) for pair in api.similar(out, top=60)]
    print(
        f"grader similar on 2,000 marked programs: {taken:.1f} s, {len(found_first(ranked, planted))} of 50 copies first"
    )
    print("Copies above every innocent pair, from the code alone, over three classes each:")
    for language, students, trials in [
        ("prolog", 600, 0.6),
        ("python", 600, 0.6),
        ("python", 2000, 0.6),
        ("python", 2000, 0),
    ]:
        found = sum(found_in(language, students, seed + 100 * more, trials) for more in range(3))
        print(f"  {students:,} in {language}, {trials:.0%} with trials left in: {found} of 150")


def found_in(language: str, students: int, seed: int, trials: float) -> int:
    files, planted = invent(language, students, 50, seed, trials)
    if language == "python":
        works = [
            lines_of([Cell("code", cell["source"]) for cell in json.loads(file)["cells"]]) for file in files
        ]
    else:
        works = [lines_of([Cell("code", file)]) for file in files]
    ranked, _ = rank((traits_of(lines, language) for lines in works), [""] * students, 60)
    return len(found_first([pair[1:] for pair in ranked], planted))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        marking_page(marking_again(Path(scratch), arguments.students, arguments.seed))
        finding_copies(Path(scratch), arguments.seed)


if __name__ == "__main__":
    main()
