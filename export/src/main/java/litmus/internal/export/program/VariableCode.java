package litmus.internal.export.program;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.Version;
import litmus.internal.export.text.Declarator;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.JavaNames;
import litmus.internal.export.text.TestSyntax;
import litmus.internal.journal.Action;
import litmus.internal.source.Part;
import litmus.internal.value.Names;

/** A top-level variable as a field, and its later declarations as assignments. */
final class VariableCode {
    private static final Pattern QUALIFIED = Pattern.compile("\\b(?:[a-z]\\w*\\.)+([A-Z]\\w*)");
    private static final Pattern SIMPLE = Pattern.compile("(?<![\\w.])[A-Z]\\w*");
    private static final Pattern ANONYMOUS = Pattern.compile("<anonymous class (extending|implementing) (.*)>");

    private final NotebookHistory history;
    private final FieldInitializers fields;
    private final JavaNames classNames;
    private final Map<Version, Optional<NamedClass>> namedClasses = new HashMap<>();

    /** The anonymous class of a {@code var}, given a name so that the field can have it as its type. */
    record NamedClass(String name, String declaration, Action.Plain initializer) {}

    VariableCode(NotebookHistory history, FieldInitializers fields, JavaNames classNames) {
        this.history = history;
        this.fields = fields;
        this.classNames = classNames;
    }

    /** @param modifiers each with a space after it */
    String field(Version variable, String modifiers) {
        Part part = history.timeline().part(variable.first());
        Declarator declarator = new Declarator(part, variable.name());
        String type = type(variable);
        // A session folds no constants, and folding changes what == says of strings.
        boolean isFinal = declarator.has(Modifier.FINAL) && fields.isNeverSetAgain(variable) && !type.equals("String");
        String value = fields.inlineInitializer(variable)
                .map(initializer -> value(initializer, variable))
                .filter(text -> !text.isEmpty())
                .map(text -> " = " + text)
                .orElse("");
        return modifiers + (isFinal && !value.isEmpty() && !modifiers.contains("final") ? "final " : "")
                + (declarator.has(Modifier.VOLATILE) ? "volatile " : "") + type + " " + variable.name() + value + ";"
                + (declarator.isFirst() ? JavaCode.commentAfter(part) : "");
    }

    String assignment(Action.Plain initializer) {
        Version variable = history.variableOf(initializer);
        String type = type(variable);
        String value = value(initializer, variable);
        if (value.isEmpty()) {
            value = type.equals("boolean")
                    ? "false"
                    : type.matches("char|byte|short|int|long|float|double") ? "0" : "null";
        }
        return variable.name() + " = " + (value.startsWith("{") ? "new " + type + " " : "") + value + ";";
    }

    /** The declaration as that of a local variable. */
    String local(Action.Plain initializer) {
        Version variable = history.variableOf(initializer);
        Declarator declarator = new Declarator(initializer.part(), initializer.variable());
        return declarator.type().orElse("var") + " " + variable.name() + " = " + value(initializer, variable) + ";";
    }

    Optional<NamedClass> namedClass(Version variable) {
        return namedClasses.computeIfAbsent(variable, this::nameTheClass);
    }

    private String value(Action.Plain initializer, Version variable) {
        return namedClass(variable)
                .map(named -> "new " + named.name() + "()")
                .orElseGet(() -> TestSyntax.withPlainBlocks(
                        new Declarator(initializer.part(), initializer.variable()).initializer()));
    }

    private String type(Version variable) {
        return namedClass(variable)
                .map(NamedClass::name)
                .or(new Declarator(history.timeline().part(variable.first()), variable.name())::type)
                .orElseGet(() -> inferred(variable));
    }

    private String inferred(Version variable) {
        String type = ANONYMOUS.matcher(Names.clean(variable.first().type())).replaceAll("$2");
        long declared = history.timeline().declared(variable.first());
        // The session wrote the name by the imports of that moment.
        type = SIMPLE.matcher(type)
                .replaceAll(name ->
                        history.imports().typeNamed(name.group(), declared).orElse("$0"));
        return QUALIFIED
                .matcher(withoutIntersections(type))
                .replaceAll(name -> {
                    boolean isKnown = history.imports()
                            .typeNamed(name.group(1), variable.codeMoment)
                            .equals(Optional.of(name.group()));
                    return isKnown ? "$1" : "$0";
                })
                .replaceAll(",(?! )", ", ");
    }

    /** No field can have the type {@code A & B}, so the first stands for both. */
    private static String withoutIntersections(String type) {
        int start = type.indexOf('&');
        if (start < 0) {
            return type;
        }
        int end = start;
        for (int depth = 0; end < type.length() && (depth > 0 || ",>".indexOf(type.charAt(end)) < 0); end++) {
            depth += type.charAt(end) == '<' ? 1 : type.charAt(end) == '>' ? -1 : 0;
        }
        return withoutIntersections(type.substring(0, start).stripTrailing() + type.substring(end));
    }

    private Optional<NamedClass> nameTheClass(Version variable) {
        Matcher anonymous = ANONYMOUS.matcher(variable.first().type());
        if (!anonymous.matches() || !fields.isDeclaredOnce(variable)) {
            return Optional.empty();
        }
        Action.Plain initializer = fields.last(variable).orElseThrow();
        Optional<String> members = new Declarator(initializer.part(), variable.name()).anonymousClassBody();
        if (members.isEmpty()) {
            return Optional.empty();
        }
        String name = classNames.take(JavaNames.capitalised(variable.name()), "Type");
        String supertype = inferred(variable);
        String clause = anonymous.group(1).equals("implementing")
                ? " implements " + supertype
                : supertype.equals("Object") ? "" : " extends " + supertype;

        return Optional.of(new NamedClass(
                name,
                "static final class " + name + clause + " " + TestSyntax.withPlainBlocks(members.get()),
                initializer));
    }
}
