import pytest

from grader.errors import InputError
from grader.languages.prolog import install


@pytest.fixture
def swipl_on_path(tmp_path, monkeypatch):
    """Put a `swipl` that only reports a version on an otherwise empty PATH."""

    def put(version):
        script = tmp_path / "swipl"
        lines = f'PLVERSION="{version}";', f'PLBASE="{tmp_path}";', f'PLLIBSWIPL="{script}";'
        script.write_text("#!/bin/sh\n" + "".join(f"echo '{line}'\n" for line in lines))
        script.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))

    return put


def test_a_recent_one_on_path_is_used(swipl_on_path, tmp_path):
    swipl_on_path(100002)
    found = install.find_swipl.__wrapped__()
    assert (found.version, found.home) == ("10.0.2", tmp_path)


def test_with_an_old_one_and_no_build_of_ours_the_command_is_named(swipl_on_path, monkeypatch):
    swipl_on_path(80402)
    monkeypatch.setattr("platform.machine", lambda: "aarch64")
    with pytest.raises(InputError, match=r"9\.0 or later.*Install it with: \w+"):
        install.find_swipl.__wrapped__()


def test_a_failed_install_says_why_and_is_not_taken_for_done(swipl_on_path, tmp_path, monkeypatch, capsys):
    rattler = pytest.importorskip("rattler")

    async def offline(*_, **__):
        raise OSError("no route to host")

    swipl_on_path(80402)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(rattler, "solve", offline)
    for _ in range(2):
        with pytest.raises(InputError, match=r"no route to host.*apt install"):
            install.find_swipl.__wrapped__()
    assert capsys.readouterr().err.count("Installing 9.2.9") == 2
