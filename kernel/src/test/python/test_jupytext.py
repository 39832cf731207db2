"""What docs/files.md says of Jupytext, checked against Jupytext itself."""

import re

import jupytext
import nbformat
import pytest
from frontend import PROJECT, run, write_notebook

SOURCES = [
    "int f() { return 1; }\n// %tests is only a comment here",
    '%%test "one" [tag]\nCHECK(f() == 1);',
    "%%bash\necho a >made.txt\n\necho b >>made.txt",
    "%%sh -e\necho c >>made.txt",
    '%deps one\n!echo d\nvar form = """\n%s items\n""";\nint rest = 5\n  % 2;',
    "%%tspec --keep\n$ cat made.txt\na\nb\nc",
    "1 / 0",
    'TEST_CASE("red") { CHECK(form.isEmpty()); }',
]


def code_cells(notebook):
    return [(cell.source, cell.metadata.get("tags", [])) for cell in notebook.cells if cell.cell_type == "code"]


def as_litmus_reads(path, folder):
    run("litmus", "run", path, "-o", folder / "read.ipynb")
    return code_cells(nbformat.read(folder / "read.ipynb", 4))


@pytest.fixture
def notebook(tmp_path):
    notebook = nbformat.read(write_notebook(tmp_path / "written.json", *SOURCES), 4)
    notebook.cells[-2].metadata.tags = ["raises-exception", "other"]
    notebook.cells.insert(1, nbformat.v4.new_markdown_cell("# Prose\n\n```java\nnot a cell\n```"))
    notebook.cells.insert(3, nbformat.v4.new_raw_cell("raw text"))
    return notebook


@pytest.mark.parametrize(("name", "form"), [("a.md", "md"), ("a.md", "md:myst"), ("a.java", "java:percent")])
def test_litmus_runs_what_jupytext_writes(notebook, name, form, tmp_path):
    jupytext.write(notebook, tmp_path / name, fmt=form)
    result = run("litmus", "test", tmp_path)
    assert result.returncode == 1, result.stdout
    assert result.stdout.endswith("2 passed, 1 failed\n"), result.stdout
    assert as_litmus_reads(tmp_path / name, tmp_path) == code_cells(notebook)


def test_the_light_format_is_refused(notebook, tmp_path):
    jupytext.write(notebook, tmp_path / "a.java", fmt="java:light")
    result = run("litmus", "test", tmp_path)
    assert result.returncode == 2
    assert "java:percent" in result.stdout


@pytest.mark.parametrize("page", ["docs/files.md", "docs/notebooks.md", "kernel/src/test/parity/state.md"])
def test_jupytext_reads_the_cells_that_litmus_runs(page, tmp_path):
    whole = (PROJECT / page).read_text(encoding="utf-8")
    # Hidden set-up and compile-only fences are Litmus's own.
    shared = re.sub(r"(?s)### Keeping a README honest.*?(?=\n## )", "", whole)
    copy = tmp_path / "page.md"
    copy.write_text(shared, encoding="utf-8")
    assert code_cells(jupytext.read(copy)) == as_litmus_reads(copy, tmp_path)


@pytest.mark.parametrize(
    ("text", "in_litmus", "in_jupytext"),
    [
        ("```java .noeval\n1\n```", False, False),
        ('```java active="md"\n1\n```', False, False),
        ("<!-- #region -->\n```java\n1\n```\n<!-- #endregion -->", False, False),
        ("```bash\ntrue\n```", False, True),
        ("```python\n1\n```", False, True),
        ("```tspec\n$ true\n```", True, False),
        ("~~~java\n1\n~~~", True, False),
        ("> ```java\n> 1\n> ```", True, False),
        ("```Java\n1\n```", True, False),
    ],
)
def test_which_fences_are_cells(text, in_litmus, in_jupytext, tmp_path):
    path = tmp_path / "a.md"
    path.write_text(f"```java\n0\n```\n\n{text}\n\n```java\n2\n```\n")
    assert len(as_litmus_reads(path, tmp_path)) == 2 + in_litmus
    assert len(code_cells(jupytext.read(path))) == 2 + in_jupytext
