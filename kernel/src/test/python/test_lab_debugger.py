"""JupyterLab's own debugger, in a real browser."""

from browser import Lab
from frontend import wait_until, write_notebook
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

SUM_TO = """\
int sumTo(int last) {
    int sum = 0;
    for (int i = 1; i < last; i++) {
        sum += i;
    }
    return sum;
}"""


def test_the_bug_button_stops_a_failing_test_in_a_method_and_survives_a_reload(browser, tmp_path):
    # In a tab by itself, as JupyterLab's debugger can lose track of notebooks that connect at the same moment.
    write_notebook(tmp_path / "sums.ipynb", SUM_TO, 'TEST_CASE("sums up to 3") { CHECK(sumTo(3) == 6); }')
    with Lab.started(browser, tmp_path, "sums.ipynb") as lab:
        debug_the_sum(lab)


def debug_the_sum(lab):
    def await_texts(selector, *texts):
        shown = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
        wait_until(lambda: lab.script(shown, selector) == list(texts), f"{selector} shows {texts}")

    def await_variables(*variables):
        await_texts(".jp-DebuggerCallstackFrame-name", "sumTo", 'test "sums up to 3"')
        await_texts(".jp-DebuggerVariables-name, .jp-DebuggerVariables-detail", *variables)

    def await_stop(line, *variables):
        await_variables(*variables)
        await_texts(".jp-DebuggerEditor-highlight", SUM_TO.splitlines()[line - 1])

    lab.on(0, "run-cell")
    wait_until(
        lambda: lab.script("return panel.node.querySelector('.jp-DebuggerBugButton:not([disabled])')"), "it can debug"
    ).click()
    gutter = wait_until(lambda: lab.cell(0).find_elements(By.CLASS_NAME, "cm-breakpoint-gutter"), "the debugger is on")[
        0
    ]
    ActionChains(lab.browser).move_to_element(gutter).click().perform()  # The middle line of seven is the fourth.
    wait_until(lambda: lab.browser.find_elements(By.CLASS_NAME, "jp-DebuggerBreakpoint"), "the breakpoint is listed")

    lab.script("notebook.activeCellIndex = 1; void app.commands.execute('notebook:run-cell')")
    await_stop(4, "last", "3", "sum", "0", "i", "1")
    lab.command("debugger:next")
    await_stop(3, "last", "3", "sum", "1", "i", "1")
    lab.command("debugger:continue")
    await_stop(4, "last", "3", "sum", "1", "i", "2")
    lab.photograph("debugger")
    lab.command("debugger:evaluate")
    console = wait_until(
        lambda: lab.browser.find_elements(By.CSS_SELECTOR, ".jp-DebugConsole .cm-content"), "it is open"
    )
    console[-1].send_keys("sum + 40", Keys.SHIFT, Keys.ENTER)
    await_texts(".jp-DebugConsole .jp-OutputArea-output", "41")
    await_stop(4, "last", "3", "sum", "1", "i", "2")
    lab.script("[...app.shell.widgets()].find(widget => widget.hasClass('jp-DebugConsole')).dispose()")
    lab.command("docmanager:open", path="sums.ipynb")
    lab.command("debugger:continue")
    lab.await_rows(1, "FAIL")

    lab.script("notebook.activeCellIndex = 1; void app.commands.execute('notebook:run-cell')")
    await_stop(4, "last", "3", "sum", "0", "i", "1")
    lab.save()
    lab.browser.refresh()
    await_variables("last", "3", "sum", "0", "i", "1")
    lab.command("debugger:next")
    await_stop(3, "last", "3", "sum", "1", "i", "1")
    lab.command("debugger:terminate")
    lab.settle()
