"""The README of a release: what to hand in, and how to get everything that the work needs."""

from collections.abc import Iterable, Iterator

from grader.execution.sandbox.policy import AUTO
from grader.grading.plan import Plan, slot_for
from grader.languages import languages
from grader.tools.release.files import template
from grader.tools.release.requirements import work_requirements


def readme(plan: Plan, for_work: Iterable[str]) -> bytes:
    """`for_work` are the libraries that the lent modules and the probes import."""
    config = plan.assignment.config
    names = [file.names for file in config.files.values()]
    has_notebook = any(name.endswith(".ipynb") for choices in names for name in choices)
    needs = [
        "Python 3.11 or later, from <https://www.python.org/downloads/>.",
        *_software(plan, for_work),
        *(
            ["Jupyter, or another editor of notebooks: `python -m pip install notebook`."]
            if has_notebook
            else []
        ),
        *_data(plan),
    ]
    return template(
        "students/README.md",
        title=config.title,
        files=_bullets(" or ".join(f"`{name}`" for name in choices) for choices in names),
        needs=_bullets(needs),
    ) + (template("students/jupyter.md") if has_notebook else b"")


def _software(plan: Plan, for_work: Iterable[str]) -> Iterator[str]:
    assignment, lent = plan.assignment, plan.assignment.config.python.lend
    slots = {
        slot_for(assignment, role, name)
        for role, file in assignment.config.files.items()
        for name in file.names
    }
    wanted: list[str] = []
    for name, slot in {slot.language: slot for slot in sorted(slots) if slot.language}.items():
        language, context = languages()[name], plan.context(slot, (), AUTO)
        yield from filter(None, [language.how_to_get])
        wanted += work_requirements(
            language.libraries(context, for_work).get("", ()), language.declared(context)
        )
    if wanted:
        quoted = " ".join('"' + line.replace('"', "'") + '"' for line in wanted)
        users = f"your work and {', '.join(f'`{name}`' for name in lent)} use" if lent else "your work uses"
        yield (
            f"The libraries that {users}. `checks/constraints.txt` has the versions used in marking.\n\n"
            f"      python -m pip install {quoted}\n"
        )


def _data(plan: Plan) -> Iterator[str]:
    config = plan.assignment.config
    for name, data in config.data.items():
        if data.served and data.download:
            yield (
                f"`{config.served_name(name)}`, saved in this folder from <{data.download.url}>. "
                "The checks fetch their own copy, and you need not hand it in."
            )


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items).rstrip()
