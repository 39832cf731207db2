"""`litmus lab`, in a real browser."""

import pytest
from browser import Lab
from frontend import LEAP_TESTS, RIGHT_LEAP, WRONG_LEAP, run, wait_until, write_notebook
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

WRITE = "$ printf kept | tee .side_effects/f"
READ = ":command read\n:blob executable 3\ncat\n:blob args 15\n.side_effects/f"
MISCOUNTED = READ.replace("15", "9")
# Each cell as it is typed, and as its first run leaves it. The last does not keep the file, so it fails.
COMMAND_CELLS = [
    (f"%%tspec --record\n{WRITE}", f"%%tspec\n{WRITE}\nkept (no-eol)"),
    (f"%%tspec --keep --fix\n{MISCOUNTED}", f"%%tspec --keep\n{READ}"),
    (f"%%tspec --fix --record --keep\n{MISCOUNTED}", f"%%tspec --keep\n{READ}\n:blob stdout 4\nkept"),
    (f"%%tspec\n{READ}", f"%%tspec\n{READ}"),
]


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    write_notebook(folder / "leap years.ipynb", WRONG_LEAP, LEAP_TESTS)
    write_notebook(folder / "record.ipynb", *(typed for typed, _ in COMMAND_CELLS))
    same_name = [f'TEST_CASE("twin") {{ CHECK({verdict}); }}' for verdict in ("false", "true")]
    write_notebook(folder / "deleted.ipynb", *same_name, "%tests")
    dollars = 'TEST_CASE("costs $1 and $2 <b>") { CHECK("$a$".equals("$b$")); }'
    run("litmus", "run", write_notebook(folder / "untrusted.ipynb", WRONG_LEAP, LEAP_TESTS, dollars), "--in-place")
    with Lab.started(browser, folder, "leap years.ipynb") as lab:
        yield lab


def test_the_red_row_turns_green_in_place_when_the_method_is_fixed(lab):
    lab.command("notebook:run-all-cells")
    lab.await_rows(1, "FAIL", "PASS")
    assert lab.colour(1) == "red"
    assert "1900" in lab.cell(1).find_element(By.TAG_NAME, "table").text
    lab.photograph("red")

    editor = lab.cell(0).find_element(By.CLASS_NAME, "cm-content")
    editor.click()
    editor.send_keys(Keys.CONTROL, "a")
    editor.send_keys(RIGHT_LEAP)
    editor.send_keys(Keys.SHIFT, Keys.ENTER)
    lab.await_rows(1, "PASS", "PASS")
    assert lab.colour(1) == "green"
    assert "did not pass" not in lab.cell(1).text
    assert "[2]" in lab.cell(1).find_element(By.CLASS_NAME, "jp-InputPrompt").text, "the test's cell did not run again"
    lab.photograph("green")


def test_presentation_mode_enlarges_the_table(lab):
    def size():
        return float(lab.cell(1).find_element(By.TAG_NAME, "table").value_of_css_property("font-size")[:-2])

    usual = size()
    lab.command("application:toggle-presentation-mode")
    assert size() > usual
    lab.command("application:toggle-presentation-mode")


def test_deleting_a_cell_removes_its_tests(lab):
    lab.command("docmanager:open", path="deleted.ipynb")
    lab.await_notebook("deleted.ipynb")
    lab.command("notebook:run-all-cells")
    lab.await_rows(2, "FAIL", "PASS")
    lab.script("app.shell.currentWidget.content.activeCellIndex = 0")
    lab.command("notebook:delete-cell")
    lab.script("app.shell.currentWidget.content.activeCellIndex = 1")
    lab.command("notebook:run-cell")
    lab.await_rows(1, "PASS")


def test_an_untrusted_notebook_keeps_its_colours_and_its_text(lab):
    lab.command("docmanager:open", path="untrusted.ipynb")
    lab.await_notebook("untrusted.ipynb")
    assert lab.script("return app.shell.currentWidget.content.widgets[1].model.trusted") is False
    lab.await_rows(1, "FAIL", "PASS")
    assert lab.colour(1) == "red"
    lab.photograph("untrusted")
    lab.script("return app.shell.currentWidget.content.scrollToItem(2)")
    lab.await_rows(2, "FAIL")
    assert "costs $1 and $2 <b>" in lab.cell(2).find_element(By.TAG_NAME, "table").text
    assert not lab.cell(2).find_elements(By.TAG_NAME, "mjx-container")


def test_command_cells_are_fixed_and_recorded_in_place_and_share_files_when_kept(lab):
    lab.command("docmanager:open", path="record.ipynb")
    lab.await_notebook("record.ipynb")
    lab.command("notebook:run-all-cells")
    sources = "return app.shell.currentWidget.content.widgets.map(cell => cell.model.sharedModel.source.trim())"
    wait_until(lambda: lab.script(sources) == [left for _, left in COMMAND_CELLS], "the cells are rewritten")
    lab.await_rows(1, "PASS")
    lab.settle()
    assert lab.rows()[1][0]["state"] == "", "a cell that rewrote itself has not been edited"
    lab.command("notebook:run-all-cells")
    for index, status in enumerate(["PASS", "PASS", "PASS", "FAIL"]):
        lab.script("return app.shell.currentWidget.content.scrollToItem(arguments[0])", index)
        lab.await_rows(index, status)
    lab.photograph("commands")
