package litmus.magic;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import litmus.assist.MagicTopics;
import litmus.assist.TestLanguage;
import litmus.session.Event;
import litmus.session.Magic;
import litmus.session.MagicCall;
import litmus.session.MagicContext;

final class HelpMagic implements Magic {
    @Override
    public List<String> names() {
        return List.of("%help", "/help");
    }

    @Override
    public String help() {
        return """
                Lists the magics, or explains a magic or a check.

                %help maven
                %help CHECK_THROWS_AS""";
    }

    @Override
    public void run(MagicCall call, MagicContext context) {
        String topic = call.arguments();
        context.show(new Event.Notice(topic.isEmpty() ? overview(call, context) : explain(topic, call, context)));
    }

    private static String overview(MagicCall call, MagicContext context) {
        Map<String, String> summaries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Magic magic : context.magics()) {
            summaries.put(magic.names().get(0), magic.help().lines().findFirst().orElse(""));
        }
        int width = summaries.keySet().stream().mapToInt(String::length).max().orElse(0);
        StringBuilder text = new StringBuilder();
        summaries.forEach((name, summary) -> text.append(name)
                .append(" ".repeat(width - name.length() + 2))
                .append(summary)
                .append('\n'));
        return text + "\n" + call.name() + " NAME gives an example, also of a check such as CHECK or TEST_CASE.";
    }

    private static String explain(String topic, MagicCall call, MagicContext context) {
        return MagicTopics.explain(topic, context.magics())
                .or(() -> TestLanguage.explain(topic))
                .orElseThrow(() -> call.failure(
                        "There is no magic or check called " + topic + ". " + call.name() + " lists the magics."));
    }
}
