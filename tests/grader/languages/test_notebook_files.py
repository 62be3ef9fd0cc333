import json

import nbformat
from nbformat import v4

from grader.languages.python.notebook import read_cells, read_notebook, scaffold_notebook, with_code


def test_an_edit_keeps_ids_and_metadata():
    cells = [
        v4.new_markdown_cell("Text", id="a"),
        v4.new_code_cell("x = 1", id="b", metadata={"tags": ["t"]}),
    ]
    original = v4.new_notebook(cells=cells, metadata={"course": "ML"})
    data = with_code("a.ipynb", nbformat.writes(original).encode(), ["", "x = 2"])
    original.cells[1].source = "x = 2"
    assert nbformat.reads(data.decode(), 4) == original
    assert [cell.id for cell in read_cells("a.ipynb", data)] == ["a", "b"]


def test_format_3_is_converted_the_same_way_each_time():
    cells = [
        {"cell_type": "heading", "level": 2, "source": ["Title"]},
        {"cell_type": "code", "input": ["x = 1"]},
    ]
    data = json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]}).encode()
    assert [cell.source for cell in read_notebook("a.ipynb", data).cells] == ["## Title", "x = 1"]
    assert read_notebook("a.ipynb", data) == read_notebook("a.ipynb", data)


def test_what_marking_does_not_need_may_be_damaged():
    cells = [
        {"cell_type": "code", "source": "x = 1", "metadata": None, "outputs": [7], "id": 3},
        {
            "cell_type": "markdown",
            "source": None,
            "attachments": {"a": {"application/json": [1, 2]}, "b": None},
        },
    ]
    data = json.dumps({"nbformat": "four", "metadata": [], "cells": cells}).encode()
    assert [cell.source for cell in read_cells("a.ipynb", data)] == ["x = 1", ""]


def test_a_new_assignments_notebook_is_valid():
    notebook = nbformat.reads(scaffold_notebook("a = 1\n\n\nb = 2\n", is_starter=True), 4)
    nbformat.validate(notebook)
    assert len(notebook.cells) == 3
