from grader import api

ATTACK = "<img src=x onerror=\"document.title='run'\"><script>document.title='run'</script><style>body{display:none}</style>"
SVG = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9' onload='top.document.title=1'>"
SVG += "<script>top.document.title=1</script></svg>"
DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="


def test_the_executed_notebook_is_shown_and_can_do_nothing(
    python_assignment, make_class, notebook, tmp_path, browser
):
    cells = [
        {
            "cell_type": "markdown",
            "source": f"**Bold** [link](javascript:alert(1)) ![far](http://127.0.0.1:1/x.png) {ATTACK}",
            "attachments": {
                "a.png": {"image/png": DOT, "text/html": DOT, "image/gif": '"><script>1</script>'}
            },
        },
        f"from IPython.display import HTML, SVG, Javascript, display\n"
        f"display(HTML({ATTACK!r}), SVG({SVG!r}), Javascript('1'))",
        f"print({ATTACK!r})\nraise ValueError({ATTACK!r})",
        "import matplotlib.pyplot as plt, pandas as pd\nplt.plot([1, 2])\nplt.show()\npd.read_csv('table.csv')",
    ]
    api.grade(
        python_assignment,
        make_class(tmp_path / "class", {"ada": {"work.ipynb": notebook(*cells)}}),
        tmp_path / "marks",
    )
    page, fetched = browser.new_page(), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((tmp_path / "marks" / "reports" / "ada.html").as_uri())
    assert page.title().startswith("ada")
    assert [url for url in fetched if not url.startswith("data:")] == [page.url]
    assert page.locator("body").locator("script, style, svg, [onerror], .cell a").count() == 0
    assert page.locator("#cell-1 strong").inner_text() == "Bold"
    assert page.locator("#cell-3 .failed").inner_text().startswith("ValueError: <img")
    assert page.locator("#cell-4 td").all_inner_texts() == ["40", "2"]
    widths = page.locator("img").evaluate_all("images => images.map(image => image.naturalWidth)")
    assert (widths[:2], widths[2] > 100, len(widths)) == ([1, 9], True, 3)


def test_a_wide_table_scrolls_on_a_phone_and_is_whole_in_print(
    python_assignment, make_class, notebook, tmp_path, browser
):
    frame = (
        "import pandas as pd\nwide = pd.DataFrame({f'a_long_heading_{n}': ['two words'] for n in range(18)})"
    )
    work = {"ada": {"work.ipynb": notebook(frame, "wide", "print(wide.to_string())")}}
    api.grade(python_assignment, make_class(tmp_path / "class", work), tmp_path / "marks")
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto((tmp_path / "marks" / "reports" / "ada.html").as_uri())
    overflowing = "shown => shown.map(its => its.scrollWidth > its.clientWidth)"
    assert page.locator(".shown").evaluate_all(overflowing) == [True, True]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.set_viewport_size({"width": 700, "height": 700})
    page.emulate_media(media="print")
    assert page.locator(".shown").evaluate_all(overflowing) == [False, False]
    page.close()
