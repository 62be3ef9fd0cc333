import pytest

from grader import api
from grader.gradebook import Gradebook

PATIENCE_MS = 60_000


class Server:
    """The marking page of a folder, which can be stopped and started again."""

    def __init__(self, folder):
        self.folder, self.page = folder, None
        self.start()

    def start(self):
        self.page = api.review(self.folder)
        self.address = self.page.address

    def stop(self):
        self.page, page = None, self.page
        if page:
            page.close()

    def decisions(self, key):
        with Gradebook(self.folder) as book:
            return list(book.decisions(key))


class Tutor:
    """One person's browser. Every method waits for a state of the page, and none for a time."""

    def __init__(self, browser, address, name, **device):
        self.name, self.page, self.faults = name, browser.new_context(**device).new_page(), []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(address)
        self.answer(name)

    def answer(self, text=""):
        self.see("#asking[open]")
        self.press(f"{text}\n")

    def press(self, keys):
        self.page.keyboard.type(keys)
        self.see("body[aria-busy=false] [data-at]")

    def key(self, name):
        self.page.keyboard.press(name)

    def click(self, selector):
        """As a person does: the button is down for a while, and the pointer does not follow what moves."""
        target = self.page.locator(selector)
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        self.page.mouse.click(box["x"] + min(box["width"] / 2, 20), box["y"] + box["height"] / 2, delay=120)
        self.see("body[aria-busy=false]")

    def see(self, selector, state="visible"):
        self.page.wait_for_selector(selector, state=state)

    def saved(self):
        self.see("#status:text-is('All saved')")

    def text(self, selector):
        return self.page.locator(selector).inner_text()

    def offline(self, is_offline=True):
        self.page.context.set_offline(is_offline)

    def reload(self):
        self.page.reload()
        self.see("body[aria-busy=false] [data-at]")

    @property
    def at(self):
        return self.page.get_attribute("[data-at]", "data-at")

    @property
    def marks(self):
        return self.page.eval_on_selector_all(".mark", "boxes => boxes.map(box => box.value)")


@pytest.fixture
def marks(course):
    """The folder that is served."""
    return course.out


@pytest.fixture
def server(marks):
    yield (running := Server(marks))
    running.stop()


@pytest.fixture
def tutor(browser, server):
    tutors = []

    def arrive(name, place="", **device):
        tutors.append(Tutor(browser, f"{server.address}#{place}", name, **device))
        return tutors[-1]

    yield arrive
    for each in tutors:
        each.page.context.close()
        assert each.faults == []
