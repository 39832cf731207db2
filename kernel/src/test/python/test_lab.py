"""`litmus lab`, in a real browser. Screenshots go to kernel/target/screenshots."""

import os
import re
import shutil
import subprocess

import psutil
import pytest
from frontend import LEAP_TESTS, PATIENCE, PROJECT, RIGHT_LEAP, WRONG_LEAP, has_ended, run, wait_until, write_notebook
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

SCREENSHOTS = PROJECT / "kernel" / "target" / "screenshots"
QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"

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
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium and chromedriver are not both on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for argument in [*QUIET.split(), "--disable-component-update", "--window-size=1000,1000"]:
        options.add_argument(argument)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    write_notebook(folder / "leap years.ipynb", WRONG_LEAP, LEAP_TESTS)
    write_notebook(folder / "record.ipynb", *(typed for typed, _ in COMMAND_CELLS))
    same_name = [f'TEST_CASE("twin") {{ CHECK({verdict}); }}' for verdict in ("false", "true")]
    write_notebook(folder / "deleted.ipynb", *same_name, "%tests")
    dollars = 'TEST_CASE("costs $1 and $2 <b>") { CHECK("$a$".equals("$b$")); }'
    run("litmus", "run", write_notebook(folder / "untrusted.ipynb", WRONG_LEAP, LEAP_TESTS, dollars), "--in-place")
    options = ["--no-browser", "--ip=127.0.0.1", "--expose-app-in-browser", "--LabApp.news_url=None"]
    options += [
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    # Without JUPYTER_PATH, the only kernel to be found is the one that `litmus lab` brings.
    environment = {name: value for name, value in os.environ.items() if name != "JUPYTER_PATH"}
    log = folder / "log"
    with log.open("w") as file:
        command = ["litmus", "lab", "leap years.ipynb", *options]
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=file, stderr=file)
    try:
        browser.get(wait_until(lambda: re.search(r"http://127\S+token=\w+", log.read_text()), "Lab is up").group())
        lab = Lab(browser)
        lab.await_notebook("leap years.ipynb")
        lab.script("app.shell.collapseLeft()")
        yield lab
    finally:
        processes = psutil.Process(server.pid).children(recursive=True)
        server.terminate()
        server.wait(PATIENCE)
        wait_until(lambda: all(map(has_ended, processes)), "Jupyter and its kernels have ended")


class Lab:
    def __init__(self, browser):
        self.browser = browser

    def script(self, source, *arguments):
        return self.browser.execute_script("const app = window.jupyterapp; " + source, *arguments)

    def command(self, name, **arguments):
        self.script("return app.commands.execute(...arguments).then(() => null)", name, arguments)

    def await_notebook(self, name):
        state = "const c = app?.shell.currentWidget?.sessionContext; return [c?.path, c?.session?.kernel?.status]"
        wait_until(lambda: self.script(state) == [name, "idle"], f"{name} is open and idle")

    def cell(self, index):
        return self.script("return app.shell.currentWidget.content.widgets[arguments[0]].node", index)

    def await_rows(self, index, *statuses):
        words = "return [...arguments[0].querySelectorAll('table tr > td:first-child > span')].map(e => e.innerText)"
        wait_until(lambda: self.script(words, self.cell(index)) == list(statuses), f"cell {index} shows {statuses}")

    def colour(self, index):
        """Whether the first badge of a cell's table is more red than green."""
        badge = self.cell(index).find_element(By.CSS_SELECTOR, "table td span")
        red, green = map(int, re.findall(r"\d+", badge.value_of_css_property("background-color"))[:2])
        return "red" if red > green + 50 else "green" if green > red + 50 else "none"

    def photograph(self, name):
        SCREENSHOTS.mkdir(exist_ok=True)
        for theme in ("Dark", "Light"):
            self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
            shown = "return !document.querySelector('#jupyterlab-splash') && document.body.dataset.jpThemeName"
            wait_until(lambda: self.script(shown) == f"JupyterLab {theme}", "the theme is shown")  # noqa: B023
            self.browser.find_element(By.ID, "jp-main-dock-panel").screenshot(f"{SCREENSHOTS}/{name}-{theme}.png")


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
    lab.command("notebook:run-all-cells")
    for index, status in enumerate(["PASS", "PASS", "PASS", "FAIL"]):
        lab.script("return app.shell.currentWidget.content.scrollToItem(arguments[0])", index)
        lab.await_rows(index, status)
    lab.photograph("commands")
