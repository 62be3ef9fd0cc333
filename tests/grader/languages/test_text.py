from hypothesis import example, given
from hypothesis import strategies as st

from grader.languages.text import source_text


@example("°")
@example("")
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert source_text("work.py", text.encode()) == text
