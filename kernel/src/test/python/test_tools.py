"""The tools that run notebooks fail over a red test, and pass once it is fixed."""

import shutil
import sys

import nbformat
import pexpect
import pytest
from frontend import LEAP_TESTS, PATIENCE, PROJECT, RIGHT_LEAP, WRONG_LEAP, python, run, write_notebook

TOOLS = {
    "nbconvert": lambda path: python("-m", "nbconvert", "--execute", "--to", "notebook", "--inplace", path),
    "papermill": lambda path: python("-m", "papermill", path, path.with_name("out.ipynb")),
    "nbval": lambda path: nbval("--nbval-lax", path),
    "litmus test": lambda path: run("litmus", "test", path),
}


def nbval(mode, path):
    return python("-m", "pytest", "-p", "no:cacheprovider", mode, path.name, cwd=path.parent)


@pytest.mark.parametrize("tool", TOOLS)
def test_a_red_test_fails_the_notebook(tool, tmp_path):
    red = TOOLS[tool](write_notebook(tmp_path / "leap.ipynb", WRONG_LEAP, LEAP_TESTS))
    assert red.returncode == 1, red.stdout
    assert "leap years" in red.stdout.replace('TEST_CASE("leap years"', "")
    green = TOOLS[tool](write_notebook(tmp_path / "leap.ipynb", RIGHT_LEAP, LEAP_TESTS))
    assert green.returncode == 0, green.stdout


def test_nbval_finds_the_outputs_that_nbconvert_saved(tmp_path):
    path = write_notebook(tmp_path / "saved.ipynb", RIGHT_LEAP, LEAP_TESTS, 'System.out.println("hi"); isLeap(4)')
    assert TOOLS["nbconvert"](path).returncode == 0
    assert [len(cell.outputs) for cell in nbformat.read(path, 4).cells] == [0, 1, 2]
    result = nbval("--nbval", path)
    assert result.returncode == 0 and "3 passed" in result.stdout, result.stdout


def test_the_tour_still_gives_its_saved_outputs(tmp_path):
    result = nbval("--nbval", tmp_path / shutil.copy(PROJECT / "notebooks" / "tour.ipynb", tmp_path))
    assert result.returncode == 0, result.stdout


def test_jupyter_console(tmp_path):
    arguments = ["-m", "jupyter_console", "--kernel", "litmus", "--simple-prompt"]
    with pexpect.spawn(sys.executable, arguments, cwd=tmp_path, encoding="utf-8", timeout=PATIENCE) as console:
        for typed, expected in [
            ("6 * 7", "42"),
            ('TEST_CASE("sums") { CHECK(1 + 1 == 3); }', "0 passed, 1 failed"),
            ('System.out.print("Age" + "? "); new Scanner(System.in).nextInt() + 1', "Age? "),
        ]:
            console.expect_exact("In [")
            console.sendline(typed)
            console.expect_exact(expected)
        console.sendline("98")
        console.expect_exact("99")
        console.expect_exact("In [")
        console.sendeof()
        console.expect([pexpect.EOF, "exit"])
