"""Finds an assignment's data sets: under `$GRADER_DATA`, else in the user's cache, else by downloading."""

import hashlib
import os
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from grader.assignment.config import DataSettings, Download
from grader.assignment.loading import Assignment
from grader.errors import InputError

TIMEOUT_SECONDS = 15


@dataclass(frozen=True)
class DataSets:
    """Where each data set is, or else how to supply it."""

    found: dict[str, Path] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)


def find_data(assignment: Assignment, names: Iterable[str]) -> DataSets:
    """Look for these data sets. One that cannot be had is no error: the checks that need it are pending."""
    data = DataSets()
    for name in sorted(names):
        settings = assignment.config.data[name]
        if settings.download is None:
            if not (path := assignment.locate(settings.file)).is_file():
                raise InputError(f"The data set {path} is missing. Add it, or correct data.{name}.file.")
            data.found[name] = path
        elif isinstance(outcome := _published(name, settings, settings.download), Path):
            data.found[name] = outcome
        else:
            data.missing[name] = (
                f"The data set {name} is missing: {outcome}. Save {settings.download.url} as {settings.path} "
                "in some folder, set GRADER_DATA to that folder, and run this again."
            )
    return data


def _published(name: str, settings: DataSettings, download: Download) -> Path | str:
    """The file, or why there is none."""
    from platformdirs import user_cache_path

    cached = user_cache_path("ilp-grader") / "data" / settings.path
    supplied = [Path(folder, settings.path)] if (folder := os.environ.get("GRADER_DATA")) else []
    for path in (*supplied, cached):
        if _matches(path, download):
            return path.resolve()
    cause = "downloads are off"
    if not os.environ.get("GRADER_OFFLINE"):
        print(f"Downloading {name} to {cached.parent} (once)...", file=sys.stderr)
        for source in filter(None, (download, settings.archive)):
            try:
                _fetch(source, download, cached)
                return cached
            except (OSError, KeyError, ValueError, zipfile.BadZipFile) as error:
                cause = (
                    "the download was not the published file"
                    if type(error) is ValueError
                    else "it could not be downloaded"
                )
    if any(path.is_file() for path in supplied):
        return f"the copy under GRADER_DATA differs from the published file, and {cause}"
    return cause


def _fetch(source: Download, wanted: Download, target: Path) -> None:
    import pooch

    pooch.get_logger().setLevel("ERROR")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)
        file = Path(pooch.retrieve(source.url, source.sha256, "download", scratch, downloader=downloader))
        if source is not wanted:
            with zipfile.ZipFile(file) as archive:
                file = Path(archive.extract(target.name, scratch))
        if not _matches(file, wanted):
            raise ValueError("wrong digest")
        file.replace(target)


def _matches(path: Path, download: Download) -> bool:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest() == download.sha256
    except OSError:
        return False
