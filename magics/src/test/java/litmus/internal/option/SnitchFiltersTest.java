package litmus.internal.option;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.select.Selection;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import picocli.CommandLine;

/** Each case gives filters, and the tests that snitch 1.3.2 then ran. */
class SnitchFiltersTest {
    @TestFactory
    Stream<DynamicTest> selectsWhatSnitchDoes() throws IOException {
        JsonNode json = new ObjectMapper()
                .readTree(getClass().getResource("snitch-filters.json").openStream());
        List<TestInfo> tests = json.get("tests")
                .valueStream()
                .map(test -> new TestInfo(
                        test.get("name").asText(), Tags.parse(test.get("tags").asText()), Location.UNKNOWN))
                .toList();
        return json.get("cases")
                .valueStream()
                .map(each -> DynamicTest.dynamicTest(each.get("filters").toString(), () -> {
                    String[] args = each.get("filters")
                            .valueStream()
                            .flatMap(filter -> Stream.of("-k", filter.asText()))
                            .toArray(String[]::new);
                    Selection selection = CommandLine.populateCommand(new SelectionOptions(), args)
                            .selection(List.of());
                    assertThat(tests.stream()
                                    .filter(selection)
                                    .map(TestInfo::name)
                                    .toList())
                            .isEqualTo(each.get("selected")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .toList());
                }));
    }
}
