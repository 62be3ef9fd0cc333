"""Writes the small assignment that an author starts from."""

import json
import re
from pathlib import Path

from grader.errors import InputError

TEMPLATES = Path(__file__).with_name("templates")
WORK = {"prolog": "work.pl", "python": "work.py", "notebook": "work.ipynb"}
PLACES = {"verify.yml": ".github/workflows/verify.yml", "gitignore": ".gitignore"}
SELF_CHECK = (
    "# Save, and run this to try the public checks.\nfrom check import check_my_work\n\ncheck_my_work()"
)


def write_scaffold(folder: Path, kind: str) -> None:
    """A notebook assignment is the Python one, with each `work.py` made into a notebook."""
    files = {}
    for source in (TEMPLATES / "common", TEMPLATES / ("prolog" if kind == "prolog" else "python")):
        for path in (p for p in sorted(source.rglob("*")) if p.is_file() and "__pycache__" not in p.parts):
            name, text = path.relative_to(source), path.read_text("utf-8").replace("{{work}}", WORK[kind])
            if kind == "notebook" and name.name == WORK["python"]:
                name, text = (
                    name.with_name(WORK[kind]),
                    _notebook(text, for_students=name.parts[0] == "starter"),
                )
            files[folder / PLACES.get(name.name, name)] = text
    try:
        in_the_way = folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir())
        if in_the_way or (folder / PLACES["verify.yml"]).exists():
            raise InputError(f"{folder} is not empty. Name a new folder.")
        for path in (path for path in files if not path.exists()):  # A new repository may have a .gitignore.
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(files[path], "utf-8", newline="\n")
    except OSError as error:
        raise InputError(
            f"{error.filename} cannot be written: {error.strerror}. Name another folder."
        ) from None


def _notebook(program: str, *, for_students: bool) -> str:
    sources = [*re.split(r"\n{3,}", program.strip()), *([SELF_CHECK] if for_students else [])]
    blank: dict[str, object] = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": []}
    cells = [
        {**blank, "id": f"cell-{n}", "source": text.splitlines(True)} for n, text in enumerate(sources, 1)
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1) + "\n"
