"""A small course through nbgrader's own generate_assignment and autograde, and then through litmus grade."""

import csv
import json
from pathlib import Path

import nbformat
from frontend import python, run, write_notebook

TWICE = "int twice(int n) {\n    // BEGIN SOLUTION\n    return 2 * n;\n    // END SOLUTION\n}"
ALL_OR_NOTHING = """\
%%test "twice"
CHECK(twice(2) == 4);
// BEGIN HIDDEN TESTS
CHECK(twice(31337) == 62674);
// END HIDDEN TESTS"""
PARTIAL = """\
%%test --points
TEST_CASE("two", "[!points=1.5]") { CHECK(twice(2) == 4); }
TEST_CASE("three", "[!points=2.5]") { CHECK(twice(3) == 6); }"""
ENDS_IN_A_VALUE = """\
// Any stderr would cost the marks.
%%test
System.err.println("from set-up");
java.util.logging.Logger.getGlobal().warning("from a logger");
TEST_CASE("four") {
    new ProcessBuilder("sh", "-c", "echo from a child >&2").inheritIO().start().waitFor();
    CHECK(twice(4) == 8);
}
"not a number\""""

BARE = """\
int six = twice(3);
assert twice(0) == 0;
// BEGIN HIDDEN TESTS
assert six == 6;
// END HIDDEN TESTS"""

# Each student's method, and their marks for the graded cells.
CLASS = {
    "right": ('int twice(int n) { if (n == 4) System.err.println("noise"); return n + n; }', [2, 4, 1, 3]),
    "half": ("int twice(int n) { return n * n; }", [0, 1.5, 0, 0]),
    "skips": ('int twice(int n) { SKIP("not me"); return 0; }', [0, 0, 0, 0]),
    "untouched": (None, [0, 0, 0, 0]),
}

READ_MARKS = """\
import json
from nbgrader.api import Gradebook
with Gradebook("sqlite:///gradebook.db") as book:
    print(json.dumps({
        student.id: [book.find_grade(f"cell{cell}", "twice", "week1", student.id).score for cell in range(1, 5)]
        for student in book.students
    }))
"""


def write_master(path):
    notebook = nbformat.read(write_notebook(path, TWICE, ALL_OR_NOTHING, PARTIAL, ENDS_IN_A_VALUE, BARE), 4)
    for index, (cell, points) in enumerate(zip(notebook.cells, [None, 2, 4, 1, 3], strict=True)):
        role = {"grade": bool(points), "solution": not points, "locked": bool(points), "task": False}
        cell.metadata.nbgrader = {"schema_version": 3, "grade_id": f"cell{index}", **role}
        if points:
            cell.metadata.nbgrader["points"] = points
    nbformat.write(notebook, path)


def test_nbgrader_gives_full_partial_and_no_marks(tmp_path):
    def nbgrader(*arguments):
        result = python("-m", "nbgrader", *arguments, cwd=tmp_path)
        assert result.returncode == 0, result.stdout

    (tmp_path / "source" / "week1").mkdir(parents=True)
    write_master(tmp_path / "source" / "week1" / "twice.ipynb")
    nbgrader("generate_assignment", "week1")
    released = tmp_path / "release" / "week1" / "twice.ipynb"
    assert "2 * n" not in released.read_text() and "31337" not in released.read_text()

    for student, (method, _) in CLASS.items():
        notebook = nbformat.read(released, 4)
        notebook.cells[0].source = method or notebook.cells[0].source
        (tmp_path / "submitted" / student / "week1").mkdir(parents=True)
        nbformat.write(notebook, tmp_path / "submitted" / student / "week1" / "twice.ipynb")
    nbgrader("autograde", "week1")

    marks = json.loads(python("-c", READ_MARKS, cwd=tmp_path).stdout.splitlines()[-1])
    assert marks == {student: earned for student, (_, earned) in CLASS.items()}
    graded = nbformat.read(tmp_path / "autograded" / "right" / "week1" / "twice.ipynb", 4)
    for printed in ("from set-up", "from a logger", "from a child", "noise"):
        assert printed in str(graded.cells[3].outputs)

    result = run(
        "litmus", "grade", "source/week1/twice.ipynb", "submitted", "--out", "out", "--no-sandbox", cwd=tmp_path
    )
    assert result.returncode == 0, result.stdout
    with open(tmp_path / "out" / "grades.csv", encoding="utf-8-sig") as sheet:
        scores = {Path(row["submission"]).parts[1]: float(row["score"]) for row in csv.DictReader(sheet)}
    assert scores == {student: sum(earned) for student, earned in marks.items()}
