"""Pictures of the heap and the slider through them, in a real browser."""

from browser import Lab
from frontend import run, wait_until, write_notebook
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

LIST = """\
record Node(int value, Node next) {}
int sum(Node node) {
    return node == null ? 0 : node.value() + sum(node.next());
}
Node head = new Node(3, new Node(5, null));
%draw head"""
STEPS = '%%trace --draw\nSystem.out.println("<b>$a$");\nint total = sum(head);'


def shown_picture(cell):
    """The text of the one picture that can be seen, once the browser has drawn it."""
    (image,) = [each for each in cell.find_elements(By.TAG_NAME, "img") if each.is_displayed()]
    wait_until(lambda: image.get_property("naturalWidth"), "the picture is drawn")
    return image.get_attribute("alt")


def test_an_untrusted_notebook_shows_its_pictures_and_steps_through_them(browser, tmp_path):
    run("litmus", "run", write_notebook(tmp_path / "saved.ipynb", LIST, STEPS), "--in-place")
    with Lab.started(browser, tmp_path, "saved.ipynb") as lab:
        assert lab.script("return notebook.widgets[0].model.trusted") is False
        assert shown_picture(lab.cell(0)).startswith("head → #1\n#1 Node: value = 3, next → #2")

        cell = lab.cell(1)
        slider = wait_until(lambda: cell.find_elements(By.CSS_SELECTOR, "input[type=range]"), "there is a slider")[0]

        def text(selector):
            return cell.find_element(By.CSS_SELECTOR, selector).text

        assert "println" in text(".litmus-code .litmus-line-now")
        cell.find_element(By.XPATH, ".//button[contains(., 'Next')]").click()
        slider.send_keys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
        assert text(".litmus-step-status").startswith("Step 4 of ")
        assert "return node" in text(".litmus-code .litmus-line-now")
        assert text(".litmus-step-output") == "<b>$a$"
        assert "sum: node → #1\nsum: node → #2" in shown_picture(cell)
        lab.photograph("pictures")

        slider.send_keys(Keys.END)
        assert "total = 8" in shown_picture(cell)
        assert "litmus-stepper" not in lab.script("return panel.model.toString()")
