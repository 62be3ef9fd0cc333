"""Reads `survivors.toml`, the author's record of the mutants that may get full marks, and why."""

import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from grader.decoding import decode
from grader.errors import InputError, did_you_mean
from grader.languages.program import flat

SURVIVORS = "survivors.toml"
ARROW = " => "
ANY = f"{ARROW}*"


class Allowance(NamedTuple):
    """One line of the record."""

    key: str
    line: int

    def covers(self, key: str) -> bool:
        """A line that ends in `=> *` covers every change to its goal or statement."""
        return key.startswith(self.key[:-1]) if self.key.endswith(ANY) else key == self.key


def read_allowances(path: Path, roles: Collection[str]) -> dict[str, list[Allowance]]:
    """The recorded mutants of each of the assignment's files."""
    if not path.is_file():
        return {}
    text = decode(path.read_bytes()).text
    try:
        tables = tomllib.loads(text)
    except ValueError as error:
        raise InputError(f"{SURVIVORS} is not valid TOML: {error}. Correct it.") from None
    lines = {flat(line): number for number, line in enumerate(text.split("\n"), 1)}
    allowances: dict[str, list[Allowance]] = {}
    for role, records in tables.items():
        if role not in roles:
            raise InputError(
                f"[[{role}]] is not one of the files: {', '.join(roles)}.{did_you_mean(role, roles)}"
            )
        for record in records if isinstance(records, list) else [records]:
            match record:
                case {"why": str(why), "mutants": str(keys), **others} if why.strip() and not others:
                    found = (Allowance(key, lines.get(key, 0)) for key in map(flat, keys.split("\n")) if key)
                    allowances.setdefault(role, []).extend(found)
                case _:
                    raise InputError(
                        f"Each [[{role}]] takes two texts: `why`, the reason, and `mutants`, one on each line."
                    )
    return allowances
