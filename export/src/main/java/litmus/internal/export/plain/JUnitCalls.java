package litmus.internal.export.plain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.export.input.JUnitApi;

/** Writes calls of the project's JUnit, and of the helpers that make up for what it lacks. */
final class JUnitCalls {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{([\\w.]+)}}");
    private static final Map<String, String> HELPERS = readHelpers();

    final JUnitApi api;
    private final FileRewriter source;

    JUnitCalls(JUnitApi api, FileRewriter source) {
        this.api = api;
        this.source = source;
    }

    /** @param message an expression, or empty */
    String assertion(String method, String message, String... arguments) {
        List<String> all = new ArrayList<>(List.of(arguments));
        if (!message.isEmpty()) {
            all.add(api == JUnitApi.JUNIT_4 ? 0 : all.size(), message);
        }
        return name(method) + "(" + String.join(", ", all) + ")";
    }

    String name(String assertion) {
        return source.imports.staticName(api.assertions(), assertion);
    }

    String skip(String reason) {
        return source.imports.staticName(api.assumptions(), "assumeTrue")
                + (api == JUnitApi.JUNIT_4 ? "(" + reason + ", false)" : "(false, " + reason + ")");
    }

    boolean has(String assertion) {
        return source.elements.getTypeElement(api.assertions()).getEnclosedElements().stream()
                .anyMatch(member -> member.getSimpleName().contentEquals(assertion));
    }

    /** Adds a member of helpers.txt to the file's class, with those that it uses, and returns its name there. */
    String helper(String name) {
        String own = source.memberName(name);
        source.addMember(PLACEHOLDER
                .matcher(requireNonNull(HELPERS.get(name)))
                .replaceAll(found -> Matcher.quoteReplacement(fill(found.group(1), name))));
        return own;
    }

    private String fill(String placeholder, String inHelper) {
        if (HELPERS.containsKey(placeholder)) {
            return placeholder.equals(inHelper) ? source.memberName(placeholder) : helper(placeholder);
        }
        return switch (placeholder) {
            case "AfterEach" ->
                "@" + source.imports.className(api.fullName(api.simpleName(JUnitApi.Role.AFTER_EACH)))
                        + ("\n" + api.access());
            case "assertEquals" -> name(placeholder);
            default -> source.imports.className(placeholder);
        };
    }

    private static Map<String, String> readHelpers() {
        try (InputStream in = requireNonNull(JUnitCalls.class.getResourceAsStream("helpers.txt"))) {
            Map<String, String> helpers = new HashMap<>();
            for (String entry :
                    new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n").split("(?m)^== ", -1)) {
                helpers.put(
                        entry.lines().findFirst().orElse(""),
                        entry.substring(entry.indexOf('\n') + 1).strip());
            }
            return helpers;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
