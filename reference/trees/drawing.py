"""A tree as an SVG picture. It needs no other program, no script and no style sheet."""

import unicodedata
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement, tostring

from reference.numerals import trim
from reference.trees.tree import Tree

_FONT, _BOX, _GAP, _LEVEL, _MARGIN = 13, 26, 14, 84, 10
_WIDEST = 1400
_FILLS = ("#cfe3f7", "#fbdcb4", "#cdebc5", "#f6cdd3", "#ded3f0", "#f5eeb0", "#c6ebe8", "#e3d5c8")


@dataclass
class _Box:
    tree: Tree
    text: str
    edge: str = ""  # the label of the branch that leads here
    depth: int = 0
    children: list["_Box"] = field(default_factory=list)
    x: float = 0  # of the centre
    y: float = 0
    span: float = 0  # the room that the subtree takes across the page

    @property
    def width(self) -> float:
        return _text_width(self.text) + 20


def to_svg(tree: Tree) -> str:
    """The root is at the top, or on the left if the tree would then be too wide for a page."""
    boxes = _boxes(tree)
    width, height = _lay_out_downwards(boxes)
    if sideways := width > _WIDEST:
        width, height = _lay_out_sideways(boxes)
    size = {"width": f"{width:.0f}", "height": f"{height:.0f}"}
    svg = Element(
        "svg", size, xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width:.0f} {height:.0f}", role="img"
    )
    SubElement(svg, "title").text = f"A decision tree with {len(tree.leaves())} leaves"
    SubElement(svg, "rect", size, fill="white")
    lines = SubElement(svg, "g", fill="none", stroke="#666")
    font = {"font-family": "Helvetica, Arial, sans-serif", "font-size": str(_FONT), "text-anchor": "middle"}
    shapes = SubElement(svg, "g", font)
    labels = sorted({leaf.label for leaf in tree.leaves()})
    fills = {label: _FILLS[place % len(_FILLS)] for place, label in enumerate(labels)}
    for box in boxes:
        for child in box.children:
            if sideways:
                turn = box.x + box.width / 2 + _GAP
                path = f"M{box.x:.0f} {box.y:.0f}H{turn:.0f}V{child.y:.0f}H{child.x:.0f}"
                x, y = (turn + child.x - child.width / 2) / 2, child.y - 10
            else:
                x, y = child.x, child.y - _BOX / 2 - 16
                path = f"M{box.x:.0f} {box.y + _BOX / 2:.0f}L{x:.0f} {y - 10:.0f}M{x:.0f} {y + 9:.0f}V{child.y:.0f}"
            SubElement(lines, "path", d=path)
            _write(shapes, child.edge, x, y, "#444")
        leaf = box.tree.is_leaf
        corner = {
            "x": f"{box.x - box.width / 2:.0f}",
            "y": f"{box.y - _BOX / 2:.0f}",
            "rx": "3" if leaf else "13",
        }
        fill = fills[box.tree.label] if leaf else "#f4f4f4"
        SubElement(
            shapes, "rect", corner, width=f"{box.width:.0f}", height=str(_BOX), fill=fill, stroke="#666"
        )
        _write(shapes, box.text, box.x, box.y, "black")
    return tostring(svg, encoding="unicode")


def _boxes(tree: Tree) -> list[_Box]:
    """Depth first."""
    boxes = [_Box(tree, _caption(tree))]
    path = boxes.copy()
    for depth, condition, child in tree.walk():
        boxes.append(_Box(child, _caption(child), condition.outcome, depth + 1))
        path[depth].children.append(boxes[-1])
        path[depth + 1 :] = boxes[-1:]
    return boxes


def _caption(node: Tree) -> str:
    if node.feature is not None:
        return node.feature
    errors = f"/{trim(node.errors, 2)}" if node.errors else ""
    return node.label if node.weight is None else f"{node.label} ({trim(node.weight, 2)}{errors})"


def _lay_out_downwards(boxes: list[_Box]) -> tuple[float, float]:
    for box in reversed(boxes):
        box.span = max(box.width + _GAP, _text_width(box.edge) + _GAP, sum(c.span for c in box.children))
        box.y = _MARGIN + _BOX / 2 + box.depth * _LEVEL
    boxes[0].x = _MARGIN + boxes[0].span / 2
    for box in boxes:
        left = box.x - sum(child.span for child in box.children) / 2
        for child in box.children:
            child.x, left = left + child.span / 2, left + child.span
    return boxes[0].span + 2 * _MARGIN, max(box.y for box in boxes) + _BOX / 2 + _MARGIN


def _lay_out_sideways(boxes: list[_Box]) -> tuple[float, float]:
    """One leaf a line, and each test level with its first branch, so that it reads like the text."""
    boxes[0].x, y = _MARGIN + boxes[0].width / 2, _MARGIN + _BOX
    for box in boxes:
        box.y = y
        y += (_BOX + 8) * box.tree.is_leaf
        left = box.x + box.width / 2 + 2 * _GAP + max((_text_width(c.edge) for c in box.children), default=0)
        for child in box.children:
            child.x = left + child.width / 2
    return max(box.x + box.width / 2 for box in boxes) + _MARGIN, y - _BOX / 2


def _write(parent: Element, text: str, x: float, y: float, colour: str) -> None:
    # XML cannot hold control characters, even escaped.
    shown = "".join(character if character.isprintable() else " " for character in text)
    SubElement(parent, "text", x=f"{x:.0f}", y=f"{y + _FONT * 0.35:.0f}", fill=colour).text = shown


def _text_width(text: str) -> float:
    """A generous guess, as the reader's font is not known."""

    def ems(character: str) -> float:
        if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%":
            return 1.0
        return 0.75 if character.isupper() else 0.36 if character in "iljtf.,:()/ -" else 0.6

    return _FONT * sum(map(ems, text))
