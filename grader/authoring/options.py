"""Reads options as they are typed on a command line."""

from grader.errors import InputError


def parse_options(settings: list[str] | None) -> dict[str, str]:
    """`NAME=VALUE` settings, by name."""
    for setting in settings or []:
        if "=" not in setting:
            raise InputError(
                f"The option '{setting}' has no value. Write it as {setting}=VALUE, such as {setting}=true."
            )
    return dict(setting.split("=", 1) for setting in settings or [])
