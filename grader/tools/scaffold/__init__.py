"""Writes the small assignment that an author starts from: `templates`, and a language's own `scaffold`."""

from importlib.resources import files
from pathlib import Path

from grader.errors import InputError
from grader.languages import languages
from grader.languages.language import ProgrammingLanguage

TEMPLATES = Path(__file__).with_name("templates")
PLACES = {"verify.yml": ".github/workflows/verify.yml", "gitignore": ".gitignore"}


def kinds() -> dict[str, ProgrammingLanguage]:
    """The kinds of assignment that can be made, each with its language."""
    programming = (language for language in languages().values() if isinstance(language, ProgrammingLanguage))
    return {kind: language for language in programming for kind in language.scaffolds}


def write_scaffold(folder: Path, kind: str) -> None:
    """Fill a folder that is new or empty."""
    language, texts = kinds()[kind], {}
    for source in TEMPLATES, Path(str(files(f"grader.languages.{language.name}")), "scaffold"):
        for path in (p for p in sorted(source.rglob("*")) if p.is_file() and "__pycache__" not in p.parts):
            text = path.read_text("utf-8").replace("{{work}}", language.scaffolds[kind])
            name, text = language.scaffold_file(kind, path.relative_to(source).as_posix(), text)
            texts[folder / PLACES.get(name, name)] = text
    try:
        in_the_way = folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir())
        if in_the_way or (folder / PLACES["verify.yml"]).exists():
            raise InputError(f"{folder} is not empty. Name a new folder.")
        for path in (path for path in texts if not path.exists()):  # A new repository may have a .gitignore.
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(texts[path], "utf-8", newline="\n")
    except OSError as error:
        raise InputError(
            f"{error.filename} cannot be written: {error.strerror}. Name another folder."
        ) from None
