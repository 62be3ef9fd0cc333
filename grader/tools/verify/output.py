"""Findings as lines for a terminal, as GitHub annotations and as JUnit XML."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from textwrap import indent
from xml.etree import ElementTree

from rich.text import Text

from grader.reports.text import one_line, plural, visible
from grader.tools.verify.findings import Fault, Finding, Verdict, Verification

STYLES = {Verdict.HOLDS: "green", Verdict.FAILS: "bold red", Verdict.SKIPPED: "yellow"}
IN_MESSAGE, IN_PROPERTY = "%\r\n", "%\r\n:,"
"""The characters that a workflow command needs escaped."""
COMMAND = re.compile(r"^(\s*:)(?=:)|(#)(?=#\[)", re.MULTILINE)
"""What GitHub's runner would take for a command, in a sample's output."""


def finding_lines(finding: Finding) -> Iterator[Text]:
    extent = f" ({one_line(finding.extent)})" if finding.extent else ""
    yield Text.assemble(
        "  ", (finding.verdict, STYLES[finding.verdict]), f"  {finding.claim}", (extent, "dim")
    )
    for fault in finding.faults:
        yield Text(COMMAND.sub(r"\g<0> ", indent(_fault_text(fault), " " * 8)))


def summary_line(verifications: Sequence[Verification]) -> Text:
    unsound = [one_line(v.assignment) for v in verifications if not v.sound]
    findings = [finding for verification in verifications for finding in verification.findings]
    if unsound:
        return Text(
            f"\n{plural(sum(len(f.faults) for f in findings), 'fault')} in {', '.join(unsound)}.", "bold red"
        )
    skipped = sum(finding.skipped for finding in findings)
    rest = f" {plural(skipped, 'claim')} could not be tried." if skipped else ""
    return Text(f"\nNo fault in {plural(len(verifications), 'assignment')}.{rest}", "bold")


def annotations(finding: Finding) -> Iterator[str]:
    """The workflow commands that put each fault beside its line."""
    for fault in finding.faults:
        path = _relative(fault.file, Path(os.environ.get("GITHUB_WORKSPACE", ".")))
        properties = {"file": path, "line": str(fault.line or ""), "title": finding.claim}
        listed = (f"{name}={_escaped(value, IN_PROPERTY)}" for name, value in properties.items() if value)
        yield f"::error {','.join(listed)}::" + _escaped(
            visible(f"{fault.text}\n{fault.detail}".strip()), IN_MESSAGE
        )


def junit(verifications: Sequence[Verification]) -> bytes:
    """A suite for each assignment, and a case for each claim."""
    everything = [finding for verification in verifications for finding in verification.findings]
    root = ElementTree.Element("testsuites", _totals(everything), name="grader verify")
    for verification in verifications:
        name = _xml(verification.assignment)
        suite = ElementTree.SubElement(root, "testsuite", _totals(verification.findings), name=name)
        for finding in verification.findings:
            about = {"classname": name, "name": _xml(finding.claim), "time": f"{finding.seconds:.3f}"}
            case = ElementTree.SubElement(suite, "testcase", about)
            for first in finding.faults[:1]:
                case.attrib["file"] = _xml(_relative(first.file, Path()))
                case.attrib |= {"line": str(first.line)} if first.line else {}
                failure = ElementTree.SubElement(case, "failure", message=_xml(first.text))
                failure.text = _xml("\n\n".join(map(_fault_text, finding.faults)))
            if finding.verdict is Verdict.SKIPPED:
                ElementTree.SubElement(case, "skipped", message=_xml(finding.extent))
            elif finding.extent:
                ElementTree.SubElement(case, "system-out").text = _xml(finding.extent)
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


def _totals(findings: Sequence[Finding]) -> dict[str, str]:
    verdicts = Counter(finding.verdict for finding in findings)
    return {
        "tests": str(len(findings)),
        "failures": str(verdicts[Verdict.FAILS]),
        "errors": "0",
        "skipped": str(verdicts[Verdict.SKIPPED]),
        "time": f"{sum(finding.seconds for finding in findings):.3f}",
    }


def _fault_text(fault: Fault) -> str:
    place = _relative(fault.file, Path()) + (f":{fault.line}" if fault.line else "")
    return visible(f"{place}: {fault.text}\n{indent(fault.detail, '    ')}".rstrip())


def _relative(path: Path, root: Path) -> str:
    path, root = path.resolve(), root.resolve()
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _escaped(text: str, characters: Iterable[str]) -> str:
    return text.translate({ord(character): f"%{ord(character):02X}" for character in characters})


def _xml(text: str) -> str:
    """XML forbids some characters even when they are escaped."""
    return re.sub("[\ufffe\uffff]", "\ufffd", visible(text))
