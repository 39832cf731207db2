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


def test_the_tour_gives_its_saved_outputs_in_every_tool(tmp_path):
    tour = PROJECT / "notebooks" / "tour.ipynb"
    path = tmp_path / shutil.copy(tour, tmp_path)
    converted = TOOLS["nbconvert"](path)
    assert converted.returncode == 0, converted.stdout
    saved, fresh = ([cell.get("outputs") for cell in nbformat.read(file, 4).cells] for file in (tour, path))
    assert fresh == saved, "save the tour again with litmus run --in-place"
    for result in (nbval("--nbval", path), run("litmus", "test", "--outputs", path)):
        assert result.returncode == 0, result.stdout


@pytest.mark.filterwarnings("ignore:.*forkpty")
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
