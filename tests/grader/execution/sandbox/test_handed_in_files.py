"""A job gets a student's files without being able to harm them, or to reach anyone else's."""

from contextlib import closing
from pathlib import Path

from grader.execution.sandbox.client import Sandbox, Settings
from grader.execution.sandbox.placing import place
from grader.execution.sandbox.policy import Limits
from grader.execution.workspace import Workspace

LIMITS = Limits(1, 0.3, 5, memory_bytes=1 << 30, written_bytes=1 << 20)
LARGE = b"x" * (3 << 20)


def test_a_large_file_can_be_read_by_its_owner_alone_and_changed_by_no_one(isolation, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    (large := tmp_path / "large").write_bytes(LARGE)
    (small := tmp_path / "small").write_text("mine")
    parts = {f"data/part{n}": b"x" * (900 << 10) for n in range(3)}
    own = Workspace("src/main", {"src/main": b"", "large": large, "src/small": small, **parts})
    with closing(Sandbox(Settings("sandbox_attempts", LIMITS, isolation=isolation))) as box:

        def attempt(workspace, name, target):
            return box.run(workspace, {"attempt": name, "target": target}).reply.decode()

        assert [attempt(own, name, "../large") for name in ("read", "append")] == ["done", "refused"]
        assert attempt(own, "append", "small") == "done"
        assert box.run(own, {"attempt": "wait"}).stop.name == "WAITING", (
            "what was handed in is not counted as written"
        )
        assert box.run(own, {"attempt": "many files"}).stop.name == "WRITING"
        classmate = Workspace.of("main", b"")
        assert {attempt(classmate, "read", target) for target in (large, "large", "src/small")} == {"refused"}
    assert (large.read_bytes(), small.read_text()) == (LARGE, "mine")


def test_a_large_file_is_not_copied_and_a_name_that_cannot_be_made_is_left_out(tmp_path):
    (large := tmp_path / "large").write_bytes(LARGE)
    (root := tmp_path / "root").mkdir()
    files = {"main": b"", "large": large, "main/inner": b"", "n" * 300: b""}
    assert place(Workspace("main", files), root, LIMITS, "landlock:4").linked == [large]
    assert {path.name: path.is_symlink() for path in root.iterdir()} == {"main": False, "large": True}
