"""Saving a file of a Maven project, beside running the test class for it with Maven."""

import itertools
import time
from collections.abc import Iterator
from pathlib import Path

from .bench import Bench, Figures
from .kernels import Kernel
from .peers import row
from .tables import Row

# As in Apache Commons CSV, which also has about as many lines of each kind.
MAIN_CLASSES, TEST_CLASSES, TESTS_PER_CLASS = 12, 44, 13
EDITED = 7

POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>benchmark</groupId><artifactId>fields</artifactId><version>1</version>
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies><dependency>
    <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>6.1.3</version><scope>test</scope>
  </dependency></dependencies>
  <build><plugins>
    <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version></plugin>
  </plugins></build>
</project>
"""


class Project:
    """Each test class has a method in one of the main classes that all its tests reach, and that no others do."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.edits = itertools.count(1)
        (folder / "pom.xml").write_text(POM)
        for number in range(MAIN_CLASSES):
            self.write("main", f"Fields{number}", self.main_class(number))
        for group in range(TEST_CLASSES):
            self.write("test", f"Group{group}Test", self.test_class(group))

    def write(self, kind: str, name: str, text: str) -> None:
        file = self.folder / "src" / kind / "java" / "fields" / f"{name}.java"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"package fields;\n\nimport java.util.*;\n{text}")

    def edit(self, breaks: bool) -> None:
        """Gives one method a body that it has not had before."""
        number = EDITED % MAIN_CLASSES
        body = f'field.replace("{next(self.edits)}!", "")' + (".repeat(2)" if breaks else "")
        self.write("main", f"Fields{number}", self.main_class(number, body))

    @staticmethod
    def main_class(number: int, edited_body: str = "field") -> str:
        comment = "    /**\n" + "     * Says what the method does with a line of fields.\n" * 5
        members = [
            f"    static String clean{group}(String field) {{\n"
            f"        return {edited_body if group == EDITED else 'field'};\n    }}\n"
            + "".join(
                f"{comment}     */\n    static List<String> split{group}_{test}(String line) {{\n"
                f"        List<String> fields = new ArrayList<>();\n"
                f'        for (String field : line.split(",", {test + 3})) fields.add(clean{group}(field.strip()));\n'
                f"        return fields;\n    }}\n"
                for test in range(TESTS_PER_CLASS)
            )
            for group in range(number, TEST_CLASSES, MAIN_CLASSES)
        ]
        return f"\nfinal class Fields{number} {{\n{''.join(members)}}}\n"

    @staticmethod
    def test_class(group: int) -> str:
        owner = f"Fields{group % MAIN_CLASSES}"
        tests = "".join(
            f"    @Test\n    void splits{test}() {{\n"
            + "".join(
                f'        assertEquals(List.of("a{n}", "b"), {owner}.split{group}_{test}(" a{n}, b"));\n'
                for n in range(12)
            )
            + "    }\n\n"
            for test in range(TESTS_PER_CLASS)
        )
        imports = "import org.junit.jupiter.api.Test;\nimport static org.junit.jupiter.api.Assertions.*;\n"
        return f"{imports}\nclass Group{group}Test {{\n{tests}}}\n"


def project(bench: Bench) -> Iterator[Row]:
    watched, built = Project(bench.new_folder()), Project(bench.new_folder())
    total = TEST_CLASSES * TESTS_PER_CLASS
    breaks = itertools.cycle((True, False))

    def save(kernel: Kernel) -> Figures:
        failed = TESTS_PER_CLASS if next(breaks) else 0
        watched.edit(breaks=failed > 0)
        start = time.perf_counter()
        kernel.await_update(f"{total - failed} passed, {failed} failed")
        return [time.perf_counter() - start]

    def maven(*options: str) -> Figures:
        built.edit(breaks=False)
        command = ["mvn", "-B", "-f", str(built.folder), *options, "test", f"-Dtest=Group{EDITED}Test"]
        return [bench.seconds(*command, expect=f"Tests run: {TESTS_PER_CLASS}, Failures: 0")]

    # This fetches what the offline runs need.
    maven()
    with bench.litmus_kernel() as kernel:
        kernel.run(f'%project --tests "{watched.folder}"', f"{total} passed, 0 failed", cell_id="project")
        (figures,) = bench.in_turn(lambda: save(kernel), lambda: maven("-o"))
    yield row("Saving a file of a project, beside `mvn -o test -Dtest=ThatClass`", figures)


MEASURES = {"project": project}
