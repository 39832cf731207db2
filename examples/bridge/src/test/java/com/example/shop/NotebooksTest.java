package com.example.shop;

import java.util.List;
import litmus.bridge.NotebookTests;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.TestFactory;

class NotebooksTest {
    @TestFactory
    List<DynamicContainer> notebooks() throws Exception {
        return NotebookTests.run("src/test/notebooks");
    }
}
