"""The extension, in real JupyterLab and Notebook: what the page shows is true."""

import json
import os
import random
import sys

import nbformat
import pytest
from browser import Lab, server
from frontend import run, wait_until, write_notebook
from selenium.webdriver.common.by import By

RIGHT = "int twice(int n) {\n    return 2 * n;\n}"
WRONG = RIGHT.replace("2 * n", "n * n")
DOUBLES = 'TEST_CASE("doubles") {\n    CHECK(twice(2) == 4);\n    CHECK(twice(3) == 6);\n}'
ADDS = 'TEST_CASE("adds") { CHECK(1 + 1 == 2); }'
USUAL = [RIGHT, DOUBLES, ADDS, "%tests"]


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("extension")
    with Lab.started(browser, folder, write_notebook(folder / "first.ipynb", "").name) as lab:
        yield lab


@pytest.fixture
def notebook(lab, request):
    """Opens a new notebook and runs all its cells."""
    name = request.node.name[:40].replace("[", "-").strip("]") + ".ipynb"

    def with_cells(*sources):
        write_notebook(lab.folder / name, *sources)
        lab.open(name)
        lab.on(0, "run-all-cells")
        return name

    yield with_cells
    lab.save()
    lab.script("await panel.sessionContext.shutdown(); panel.dispose()")


def rerun(lab, index, source):
    lab.edit(index, source)
    lab.on(index, "run-cell")


def marks(lab, index):
    return [mark.get_attribute("title") for mark in lab.cell(index).find_elements(By.CLASS_NAME, "litmus-mark")]


def test_an_edit_dims_its_verdicts_at_once_and_a_refresh_settles_them(lab, notebook):
    notebook(*USUAL)
    assert (lab.count(), marks(lab, 1)) == ("Tests: 2 passed, 0 failed", ["Passed", "Passed"])
    lab.edit(0, WRONG)
    assert lab.verdicts(3) == ["PASS doubles (old)", "PASS adds"]
    assert "Old: cell 1 has been edited since it ran." in lab.cell(1).text
    assert float(lab.cell(1).find_element(By.TAG_NAME, "tr").value_of_css_property("opacity")) < 0.7
    assert lab.count() == "Tests: 1 passed, 0 failed, 1 stale"
    lab.photograph("edited")

    lab.browser.find_element(By.CLASS_NAME, "litmus-count").click()
    wait_until(lambda: lab.verdicts(3) == ["FAIL doubles", "PASS adds"], "the refresh has ended")
    assert (lab.count(), marks(lab, 1)) == ("Tests: 1 passed, 1 failed", ["Passed", "Failed"])
    lab.photograph("refreshed")


def test_coverage_is_painted_beside_the_code_and_follows_it(lab, notebook):
    def painted():
        return [mark.get_attribute("title") for mark in lab.cell(0).find_elements(By.CLASS_NAME, "litmus-cover")]

    source = RIGHT.replace("    return", "    if (n < 0)\n        return 0;\n    return")
    notebook(source, DOUBLES, "%coverage")
    assert painted() == ["Run by doubles; 1 of 2 branches", "No test runs this line", "Run by doubles"]
    assert "2 of 3 lines (66%)" in lab.cell(2).text
    assert "Old" not in lab.cell(2).text
    lab.edit(0, source.replace("n < 0", "n == 2").replace("return 0", "return 4"))
    assert painted() == []
    lab.on(0, "run-cell")
    assert painted() == ["Run by doubles; 2 of 2 branches", "Run by doubles", "Run by doubles"]


def test_saving_a_file_of_the_project_repaints_its_tables(lab, notebook, tmp_path):
    source = tmp_path / "Tax.java"
    source.write_text("class Tax { static int rate() { return 2; } }")
    notebook(f'%project "{tmp_path}"', 'TEST_CASE("rate") { CHECK(Tax.rate() == 2); }')
    assert lab.verdicts(1) == ["PASS rate"]
    source.write_text("class Tax { static int rate() { return 2 } }")
    wait_until(lambda: "';' expected" in lab.cell(0).text, "the error is shown")
    wait_until(lambda: lab.verdicts(1)[0].startswith("STALE rate"), "the test is stale")
    source.write_text("class Tax { static int rate() { return 3; } }")
    wait_until(lambda: lab.verdicts(1) == ["FAIL rate"], "the test has run again")
    assert lab.count() == "Tests: 0 passed, 1 failed"


def test_tables_follow_their_cells_through_moves_pastes_undos_and_a_reload(lab, notebook):
    name = notebook(*USUAL)
    lab.on(1, "move-cell-down")
    rerun(lab, 0, WRONG)
    assert (lab.verdicts(2), lab.verdicts(3)) == (["FAIL doubles"], ["PASS adds", "FAIL doubles"])

    lab.on(2, "cut-cell")
    lab.on(0, "paste-cell-below")
    lab.on(1, "delete-cell")
    lab.on(0, "undo-cell-action")
    rerun(lab, 0, RIGHT)
    assert (lab.verdicts(1), lab.verdicts(3)) == (["PASS doubles"], ["PASS doubles", "PASS adds"])

    lab.save()
    lab.reload(name)
    assert lab.verdicts(1) == ["PASS doubles"]
    rerun(lab, 0, WRONG)
    assert lab.verdicts(1) == ["FAIL doubles"]

    lab.on(1, "copy-cell")
    lab.on(1, "paste-cell-below")
    assert (lab.verdicts(1), lab.verdicts(2)) == (["FAIL doubles"], ["FAIL doubles (old)"])

    lab.restart_kernel()
    assert {row["state"] for rows in lab.rows() for row in rows} == {"old"}
    lab.photograph("restarted")
    lab.command("litmus:refresh-stale-tests")
    assert [lab.verdicts(index) for index in (1, 2, 3)] == [["FAIL doubles"], ["FAIL doubles"], ["PASS adds"]]


def test_merges_splits_and_markdown_leave_no_ghosts(lab, notebook):
    notebook(*USUAL)
    lab.on(1, "merge-cell-below")
    lab.on(0, "run-all-cells")
    assert lab.verdicts(2) == ["PASS doubles", "PASS adds"]
    lab.split(1, 4)
    lab.on(0, "run-all-cells")
    assert lab.verdicts(3) == ["PASS doubles", "PASS adds"]
    lab.on(1, "change-cell-to-markdown")
    lab.on(3, "run-cell")
    assert lab.verdicts(3) == ["PASS adds"]


def test_places_jump_to_their_cell_and_line(lab, notebook):
    def jump(index, text):
        lab.cell(index).find_element(By.LINK_TEXT, text).click()
        cursor = "return [notebook.mode, notebook.activeCellIndex, notebook.activeCell.editor.getCursorPosition().line]"
        return wait_until(lambda: (place := lab.script(cursor))[0] == "edit" and place[2] > 0 and place[1:], "it jumps")

    notebook(RIGHT.replace("2 * n", "8 / n"), DOUBLES, "%tests", "twice(0)")
    assert jump(1, "line 3") == [1, 2]
    lab.script("notebook.mode = 'command'")
    assert jump(2, "cell 2, line 3") == [1, 2]
    lab.script("notebook.mode = 'command'")
    assert jump(3, "cell 1, line 2") == [0, 1]


def test_a_notebook_that_is_broken_and_mended_is_saved_as_it_was(lab, notebook):
    name = notebook(*USUAL)

    def saved_outputs():
        lab.save()
        nbformat.validate(saved := nbformat.read(lab.folder / name, 4))
        return [cell.outputs for cell in saved.cells[1:]]

    before = saved_outputs()
    lab.edit(0, WRONG)
    assert saved_outputs() == before
    lab.on(0, "run-cell")
    assert "FAIL doubles" in saved_outputs()[0][0].data["text/plain"]
    rerun(lab, 0, RIGHT)
    assert saved_outputs() == before


def test_tables_are_dimmed_while_a_busy_kernel_cannot_answer_an_edit(lab, notebook):
    notebook(*USUAL, "")
    lab.edit(4, "while (true) Thread.sleep(10);")
    lab.script("notebook.activeCellIndex = 4; app.commands.execute('notebook:run-cell')")
    lab.script("notebook.widgets[0].model.sharedModel.setSource(arguments[0])", WRONG)
    wait_until(lambda: lab.verdicts(3) == ["PASS doubles (old)", "PASS adds (old)"], "all is dimmed")
    lab.command("notebook:interrupt-kernel")
    wait_until(lambda: lab.verdicts(3) == ["PASS doubles (old)", "PASS adds"], "the kernel has answered")


def test_a_console_beside_the_page_ages_only_what_it_changes(lab, notebook):
    notebook(*USUAL)
    send = "await panel.sessionContext.session.kernel.requestExecute({code: arguments[0]}, true, {cellId: 'c'}).done"
    lab.script(send, WRONG)
    lab.settle()
    assert lab.verdicts(3) == ["FAIL doubles (old)", "PASS adds"]


def test_of_two_pages_on_one_kernel_the_one_that_was_last_used_is_current(lab, notebook):
    name = notebook(*USUAL)
    lab.save()
    first, address = lab.browser.current_window_handle, lab.browser.current_url.split("/lab")[0]
    lab.browser.switch_to.new_window()
    # A headless browser gives a second tab no focus, and JupyterLab then has no current notebook.
    lab.browser.execute_cdp_cmd("Emulation.setFocusEmulationEnabled", {"enabled": True})
    lab.browser.get(f"{address}/lab/workspaces/second/tree/{name}")
    lab.await_notebook(name)
    wait_until(lambda: lab.verdicts(1) == ["PASS doubles"], "the second page is current")
    rerun(lab, 0, WRONG)
    lab.browser.close()
    lab.browser.switch_to.window(first)
    wait_until(lambda: lab.verdicts(1) == ["PASS doubles (old)"], "the first page is old")
    lab.on(0, "run-cell")
    assert lab.verdicts(1) == ["PASS doubles"]


# The cells of the random notebook. Each # is a 3 or a 4, which an edit draws again.
FORMS = [
    "int base() { return #; }",
    "int step() { return base() + #; }\nint other() { return #; }",
    "var seen = new ArrayList<>(List.of(#));",
    'TEST_CASE("base") { CHECK(base() % 2 == 0); }\nTEST_CASE("other") { CHECK(other() > #); }',
    "seen.add(step() + #);",
    'TEST_CASE("last") { CHECK(seen.get(seen.size() - 1) % 2 == 0); } // #',
    'seen.add(#);\nTEST_CASE("size") { seen.add(0); CHECK(seen.size() % 2 == # % 2); }',
    "%tests",
]
CELL_COMMANDS = ["move-cell-up", "move-cell-down", "merge-cell-below", "delete-cell", "change-cell-to-markdown"]
LABELS = {"skipped": "SKIP", "passed": "PASS", "failed": "FAIL", "error": "ERROR", "waiting": "WAIT", "stale": "STALE"}


def act(lab, chance):
    """Does one thing that a user might, and says what."""
    sources = lab.sources()
    index = chance.randrange(len(sources))
    kind = chance.choice(["edit", "rerun", "rerun", "cell", "cell", "split", "paste", "undo", "undo", "run"])
    if kind in ("edit", "rerun"):
        lab.edit(index, "".join(chance.choice("34") if c in "34" else c for c in sources[index]) + " ")
    if kind in ("rerun", "run"):
        lab.on(index, "run-cell")
    elif kind == "cell":
        lab.on(index, kind := chance.choice(CELL_COMMANDS))
    elif kind == "split":
        index = chance.choice([at for at, source in enumerate(sources) if "\n" in source] or [index])
        lab.split(index, min(1, sources[index].count("\n")))
    elif kind == "paste":
        lab.on(index, chance.choice(["cut-cell", "copy-cell"]))
        lab.on(chance.randrange(max(1, len(sources) - 1)), "paste-cell-below")
    elif kind == "undo":
        lab.on(index, "undo-cell-action")
    return f"{kind} at {index}"


def fresh_verdicts(lab, name):
    run("litmus", "test", name, "-r", "json", "-o", "report.json", cwd=lab.folder)
    report = json.loads((lab.folder / "report.json").read_text(encoding="utf-8"))
    return {(test["name"], LABELS[test["status"]]) for test in report["tests"]}


@pytest.mark.parametrize("seed", range(1, 1 + int(os.environ.get("LITMUS_SEEDS", "1"))))
def test_whatever_the_user_does_each_verdict_is_old_or_that_of_the_saved_file(lab, notebook, seed):
    chance = random.Random(seed)
    name = notebook(*("".join(chance.choice("34") if c == "#" else c for c in form) for form in FORMS))
    whole_page = {
        4: lambda: lab.reload(name),
        7: lambda: lab.command("litmus:refresh-stale-tests"),
        12: lambda: lab.on(0, "run-all-cells"),
        15: lab.restart_kernel,
        16: lambda: lab.command("litmus:refresh-stale-tests"),
        20: lambda: lab.reload(name),
        23: lambda: lab.command("litmus:refresh-stale-tests"),
    }
    log, fresh, current, old = [], {}, 0, 0
    for step in range(26):
        log.append(whole_page[step]() if step in whole_page else act(lab, chance))
        lab.settle()
        lab.save()
        nbformat.validate(saved := nbformat.read(lab.folder / name, 4))
        code = tuple(cell.source.strip() for cell in saved.cells if cell.cell_type == "code")
        for row in (row for rows in lab.rows() for row in rows):
            if row["state"] or row["status"] == "STALE":
                old += 1
            else:
                current += 1
                fresh[code] = fresh.get(code) or fresh_verdicts(lab, name)
                assert (row["name"], row["status"]) in fresh[code], (log, code)
    print(f"{current} verdicts were current, and {old} old")
    assert current > 0 and old > 0


def test_notebook_7_has_the_extension_of_the_install(browser, tmp_path):
    write_notebook(tmp_path / "seven.ipynb", *USUAL)
    with server([sys.executable, "-m", "notebook", "--allow-root"], tmp_path, os.environ) as address:
        browser.get(address.replace("/tree", "/notebooks/seven.ipynb"))
        page = Lab(browser, tmp_path)
        page.await_notebook("seven.ipynb")
        page.on(0, "run-all-cells")
        page.edit(0, WRONG)
        assert page.verdicts(3) == ["PASS doubles (old)", "PASS adds"]
        assert page.count() == "Tests: 1 passed, 0 failed, 1 stale"
        page.photograph("notebook-7")
        page.save()
        browser.get("about:blank")
