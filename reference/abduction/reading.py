"""Instances and constraints as people type them: `Outlook=Sunny, age<=30` and `Temperature=Cool -> Humidity=Low`."""

import re
from collections.abc import Mapping

from reference.abduction.atoms import Comparison
from reference.data import Attribute
from reference.data.cells import number
from reference.data.formatted import typed_number
from reference.errors import InputError
from reference.names import as_label, match

Attributes = Mapping[str, Attribute]

_QUOTED = r"""'[^']*'|"[^"]*\""""
# A value may hold signs of its own (`age=>40`), and a comma that no comparison follows (`city=Paris, Texas`).
_COMPARISON = re.compile(
    rf"""\s*(?P<name>{_QUOTED}|[^,]+?)\s*(?P<operator><=|>=|!=|==|=|<|>)\s*"""
    rf"""(?P<value>{_QUOTED}|.*?)\s*(?:,?\s*$|,(?=\s*(?:{_QUOTED}|[^,]+?)\s*[=<>!])|(?P<arrow>->)(?=[^,]+?[=<>]))"""
)


def read_denial(text: str, attributes: Attributes) -> tuple[Comparison, ...]:
    """What may not all hold. `body -> X=v` denies the body with any other value of X."""
    found = _split(text, attributes)
    comparisons = [_checked(_named(each, attributes), attributes) for each in found]
    arrows = [place for place, each in enumerate(found) if each["arrow"]]
    if not comparisons:
        raise InputError(
            "An empty constraint would deny everything. Write one as Attribute=Value,Other=Value."
        )
    if arrows and arrows != [len(found) - 2]:
        raise InputError(f"In {text!r}, there must be one conclusion after `->`. Give a constraint for each.")
    return (*comparisons[:-1], comparisons[-1].negated()) if arrows else tuple(comparisons)


def read_instance(text: str, attributes: Attributes) -> list[tuple[str, str]]:
    pairs = []
    for found in _split(text, attributes):
        name, operator, value = _named(found, attributes)
        if operator != "=" or found["arrow"]:
            raise InputError(f"What is given has exact values, as in {name}=VALUE. Deny a range instead.")
        pairs.append((name, str(value)))
    return pairs


def value_of(attribute: Attribute, typed: object) -> str | float:
    """A label as the data spells it, or a number."""
    label = as_label(typed)
    if not attribute.is_number:
        return match(label, attribute.labels, f"value of {attribute.name} called")
    try:
        return typed_number(label, attribute) if isinstance(typed, str) else number(label)
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{attribute.name} is {attribute.kind}, and {label!r} is not a number.") from None


def _split(text: str, attributes: Attributes) -> list[re.Match[str]]:
    found, place = [], 0
    while text[place:].strip():
        if not (each := _COMPARISON.match(text, place)):
            example = next((f"{a.name}={(*a.labels, 1)[0]}" for a in attributes.values()), "Attribute=Value")
            raise InputError(
                f"Cannot read {text[place:].strip()!r}. Write it as {example}, with commas between."
            )
        found.append(each)
        place = each.end()
    return found


def _named(found: re.Match[str], attributes: Attributes) -> Comparison:
    attribute = attributes[match(_unquoted(found["name"]), list(attributes), "attribute")]
    operator, value = found["operator"].replace("==", "="), found["value"]
    return Comparison(attribute.name, operator, value if value in attribute.labels else _unquoted(value))


def _checked(comparison: Comparison, attributes: Attributes) -> Comparison:
    attribute = attributes[comparison.attribute]
    if not attribute.is_number and comparison.operator not in ("=", "!="):
        raise InputError(f"{attribute.name} has labels, not numbers, so it can be compared only by = or !=.")
    return comparison._replace(value=value_of(attribute, comparison.value))


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text
