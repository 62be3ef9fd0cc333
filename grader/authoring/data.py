"""Finds an assignment's data sets: under `$GRADER_DATA`, else in the user's cache, else by downloading."""

import hashlib
import os
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from grader.authoring.config import DataSettings, Download
from grader.authoring.loading import Assignment
from grader.errors import InputError

TIMEOUT_SECONDS = 15


@dataclass(frozen=True)
class DataSets:
    """Where each data set is."""

    found: dict[str, Path] = field(default_factory=dict)
    remedy: str = ""
    """If any could not be had, one line on why, and on how to supply them."""


def find_data(assignment: Assignment, names: Iterable[str]) -> DataSets:
    """Look for these data sets. One that cannot be had is no error: the checks that need it are pending."""
    found: dict[str, Path] = {}
    missing: dict[str, str] = {}
    cause = "downloads are off" if os.environ.get("GRADER_OFFLINE") else ""
    for name in sorted(names):
        settings = assignment.config.data[name]
        if (download := settings.download) is None:
            found[name] = assignment.locate(settings.file)
            if not found[name].is_file():
                raise InputError(
                    f"The data set {found[name]} is missing. Add it, or correct data.{name}.file."
                )
        elif path := _on_disk(settings, download) or (None if cause else _downloaded(settings, download)):
            found[name] = path
        else:
            cause = cause or "the download failed"  # The others would only wait for the same network.
            altered = any(path.is_file() for path in _supplied(settings))
            label = settings.path + (" (the copy there is not the published one)" if altered else "")
            missing[label] = (settings.archive or download).url
    remedy = (
        f"Data is missing, and {cause}. Put {', '.join(missing)} in a folder, set GRADER_DATA to it, and run "
        f"this again. Get it from {' and '.join(dict.fromkeys(missing.values()))}"
    )
    return DataSets(found, remedy if missing else "")


def _supplied(settings: DataSettings) -> list[Path]:
    return [Path(folder, settings.path).resolve()] if (folder := os.environ.get("GRADER_DATA")) else []


def _cached(settings: DataSettings) -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("ilp-grader") / "data" / settings.path


def _on_disk(settings: DataSettings, download: Download) -> Path | None:
    return next(
        (path for path in (*_supplied(settings), _cached(settings)) if _matches(path, download)), None
    )


def _downloaded(settings: DataSettings, download: Download) -> Path | None:
    import pooch

    target = _cached(settings)
    print(f"Downloading {target.name} to {target.parent} (once)...", file=sys.stderr)
    pooch.get_logger().setLevel("ERROR")
    for source in filter(None, (download, settings.archive)):
        with suppress(OSError, KeyError, ValueError, zipfile.BadZipFile):
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
                downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)
                file = Path(
                    pooch.retrieve(source.url, source.sha256, "download", scratch, downloader=downloader)
                )
                if source is not download:
                    with zipfile.ZipFile(file) as archive:
                        file = Path(archive.extract(target.name, scratch))
                if _matches(file, download):
                    return file.replace(target)
    return None


def _matches(path: Path, download: Download) -> bool:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest() == download.sha256
    except OSError:
        return False
