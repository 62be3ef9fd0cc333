"""Confines a child's files with Landlock, which needs no privilege."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from landlockpy import AccessFS, Ruleset, fs_for_abi, net_for_abi, scope_for_abi

from grader.execution.sandbox.policy import without

READ_WRITE_FILE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
OWN_FOLDER = (
    READ_WRITE_FILE
    | AccessFS.READ_DIR
    | AccessFS.MAKE_REG
    | AccessFS.MAKE_DIR
    | AccessFS.REMOVE_FILE
    | AccessFS.REMOVE_DIR
    | AccessFS.REFER
)


def prepare(
    work: Path, readable: Sequence[Path], hidden: Iterable[Path], abi: int
) -> Callable[[Sequence[Path]], None]:
    """Build the ruleset, once. Returns what a child calls to come under it, with any more files that it may read."""
    allowed = list(without([*readable, *_system_libraries()], hidden))
    usual = _ruleset(work, readable, allowed, abi)

    def enter(linked: Sequence[Path]) -> None:
        # A rule added to the server's ruleset would hold for every later child too.
        rules = _ruleset(work, readable, [*allowed, *linked], abi) if linked else usual
        rules.restrict()
        rules.close()

    return enter


def _ruleset(work: Path, listable: Iterable[Path], allowed: Iterable[Path], abi: int) -> Ruleset:
    # Asking for exactly what the ABI has, with no best effort, means that no right is dropped unseen.
    rules = Ruleset(
        handled_fs=fs_for_abi(abi), handled_net=net_for_abi(abi), scoped=scope_for_abi(abi), best_effort=False
    )
    for path in allowed:
        rules.allow_path(path, AccessFS.READ_FILE | (AccessFS.READ_DIR if path.is_dir() else AccessFS.NONE))
    # Python must list site-packages to import from it, even if something in it is hidden. Names are not contents.
    for folder in filter(Path.is_dir, listable):
        rules.allow_path(folder, AccessFS.READ_DIR)
    rules.allow_path("/dev/null", READ_WRITE_FILE)
    rules.allow_path("/dev/urandom", AccessFS.READ_FILE)
    rules.allow_path(work, OWN_FOLDER)
    return rules


def _system_libraries() -> set[Path]:
    """The folders of the shared libraries loaded so far. An extension loaded later finds its own there."""
    mapped = (line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines())
    libraries = {path for path in map(Path, mapped) if path.is_absolute() and path.match("lib*.so*")}
    return {library.parent for library in libraries} | {Path("/etc/ld.so.cache")}
