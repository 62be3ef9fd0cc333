import subprocess
import sys


def test_the_shell_leaves_nothing_in_the_working_folder(tmp_path):
    code = "from grader.languages.python.shell import make_shell; make_shell().run_line_magic('cd', '.')"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert list(tmp_path.iterdir()) == []
