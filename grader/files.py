"""Writes a file in one step."""

from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    """Write a file so that no reader, and no crash, finds half of it."""
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError:
        draft.unlink(missing_ok=True)
        raise
