"""The notebooks that `litmus run` writes, judged by Jupyter's own nbformat."""

import subprocess
import time

import nbformat
from frontend import LEAP_TESTS, WRONG_LEAP, run, write_notebook

EVERY_KIND_OF_OUTPUT = [
    WRONG_LEAP,
    LEAP_TESTS,
    r'System.out.print("é😀\r\t\u001b[1m\u2028\u0000\177\n"); System.err.println("</script>"); 6 * 7',
    r'display("{\"a\": [1.5, null]}", "application/json"); display("<svg/>\n", "image/svg+xml");',
    "display(new java.awt.image.BufferedImage(1, 1, 1));",
    'throw new IllegalStateException("no");',
]


def test_what_is_written_is_valid_and_jupyter_would_save_the_same_bytes(tmp_path):
    source, written = tmp_path / "all.md", tmp_path / "all.ipynb"
    source.write_text("# Zoë\n\n" + "".join(f"```java\n{cell}\n```\n" for cell in EVERY_KIND_OF_OUTPUT), "utf-8")
    assert run("litmus", "run", source, "-o", written).returncode == 1
    text = written.read_bytes().decode()
    notebook = nbformat.reads(text, nbformat.NO_CONVERT)
    nbformat.validate(notebook)
    kinds = [output.output_type for cell in notebook.cells for output in cell.get("outputs", [])]
    assert kinds == ["display_data", "error", "stream", "stream", "execute_result", *["display_data"] * 3, "error"]
    assert nbformat.writes(notebook) + "\n" == text


def test_a_kill_during_the_write_leaves_a_whole_file(tmp_path):
    path = write_notebook(tmp_path / "large.ipynb", "6 * 7")
    notebook = nbformat.read(path, 4)
    notebook.metadata["ballast"] = "x" * 30_000_000
    nbformat.write(notebook, path)
    old = path.read_bytes()

    with subprocess.Popen(["litmus", "run", path, "--in-place"]) as writer:
        while writer.poll() is None and list(tmp_path.iterdir()) == [path] and path.stat().st_size == len(old):
            time.sleep(0.001)
        writer.kill()
    # On a busy machine the kill may come just too late.
    assert path.read_bytes() == old or nbformat.read(path, 4).cells[0].outputs[0].data["text/plain"] == "42"
    assert writer.returncode <= 0
