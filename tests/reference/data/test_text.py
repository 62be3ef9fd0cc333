import pytest

from reference.data.files import read_text


@pytest.mark.parametrize(
    "text", ["a,b\n°C,yes\n°,✓\nno,±\n", "a,b\n✓,≤5\n°C,€\n°,no\n", "a,b\nyes,°\n✓,✓\n°,µm\nyes,Zoë\n"]
)
def test_utf_8_with_symbols_is_not_taken_for_another_encoding(tmp_path, text):
    (tmp_path / "table.csv").write_bytes(text.encode())
    assert read_text(tmp_path / "table.csv") == text
