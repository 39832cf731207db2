package litmus.internal.export.plain;

import static java.util.stream.Collectors.joining;
import static litmus.internal.export.plain.TreePaths.arguments;

import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import litmus.internal.compile.Mutability;

/** Writes what Litmus's own matchers say in plain Java. Each method gives nothing for one that has no such form. */
record MatcherWriter(FileRewriter source, JUnitCalls junit, ConditionWriter conditions) {

    /**
     * What is matched.
     *
     * @param code as the target of a call
     * @param argument the same, without parentheses that only a target needs
     */
    record Subject(String code, String argument, TypeMirror type) {
        Subject(String code, TypeMirror type) {
            this(code, code, type);
        }
    }

    /** The statements for {@code CHECK_THAT}, without their semicolons. */
    Optional<List<String>> write(TreePath value, TreePath matcher) {
        TypeMirror type = source.meanings.typeOf(value);
        if (source.meanings.isSteady(value)
                || !source.meanings.wordOf(matcher).matches("not|and|or|withinRel|withMessageContaining")) {
            return assertion(new Subject(source.operand(value), source.code(value), type), matcher)
                    .map(List::of);
        }
        String name = source.newName("actual", value);
        return assertion(new Subject(name, type), matcher)
                .map(assertion ->
                        List.of(source.imports.typeName(type) + " " + name + " = " + source.code(value), assertion));
    }

    Optional<String> assertion(Subject value, TreePath matcher) {
        String word = source.meanings.wordOf(matcher);
        String message = conditions.message();
        if (word.equals("hasSize")) {
            return size(value)
                    .map(size -> junit.assertion(
                            "assertEquals",
                            message,
                            source.code(arguments(matcher).get(0)),
                            size));
        } else if (word.equals("withinAbs")
                && ConditionWriter.isNumber(arguments(matcher).get(0))
                && ConditionWriter.isNumber(arguments(matcher).get(1))) {
            String number = value.type().getKind() == TypeKind.DOUBLE ? value.argument() : asDouble(value);
            return Optional.of(junit.assertion(
                    "assertEquals",
                    message,
                    source.code(arguments(matcher).get(0)),
                    number,
                    source.code(arguments(matcher).get(1))));
        } else if (word.equals("unorderedEquals")) {
            return tallies(value, matcher)
                    .map(both -> junit.assertion("assertEquals", message, both.get(1), both.get(0)));
        } else if (word.equals("not")) {
            return condition(value, arguments(matcher).get(0), true)
                    .map(condition -> conditions.isTrue(condition, false));
        }
        return condition(value, matcher, false).map(condition -> conditions.isTrue(condition, true));
    }

    /** @param mindsNull whether null must give false, where otherwise an exception fails the test just as well */
    private Optional<String> condition(Subject value, TreePath matcher, boolean mindsNull) {
        String word = source.meanings.wordOf(matcher);
        if (word.isEmpty()) {
            return Optional.empty();
        }
        List<TreePath> operands = new ArrayList<>(arguments(matcher));
        if (word.matches("and|or")) {
            operands.addAll(
                    0, operands.size() == 1 ? TreePaths.target(matcher).stream().toList() : List.of());
            boolean inner = mindsNull || word.equals("or");
            return condition(value, operands.get(0), inner)
                    .flatMap(first -> condition(value, operands.get(1), inner)
                            .map(second -> word.equals("and")
                                    ? grouped(first) + " && " + grouped(second)
                                    : first + " || " + second));
        } else if (word.equals("not")) {
            return condition(value, operands.get(0), true)
                    .map(inner -> inner.matches("[\\w.]+\\([^()]*\\)") ? "!" + inner : "!(" + inner + ")");
        } else if (word.equals("isAnyOf")) {
            return operands.stream().allMatch(choice -> comparesAlike(value.type(), source.meanings.typeOf(choice)))
                    ? Optional.of(source.imports.className("java.util.Arrays") + ".asList("
                            + operands.stream().map(source::code).collect(joining(", ")) + ").contains("
                            + value.argument() + ")")
                    : Optional.empty();
        }
        boolean mayBeNull = mindsNull
                && !value.type().getKind().isPrimitive()
                && !value.code().startsWith("\"");
        return simple(value, word, matcher, operands)
                .map(test -> mayBeNull ? value.code() + " != null && " + test : test);
    }

    private Optional<String> simple(Subject value, String word, TreePath matcher, List<TreePath> operands) {
        String first = source.code(operands.get(0));
        String text =
                source.meanings.isA(value.type(), "java.lang.String") ? value.code() : value.code() + ".toString()";
        return switch (word) {
            case "containsSubstring" -> Optional.of(text + ".contains(" + first + ")");
            case "startsWith", "endsWith", "matches" -> Optional.of(text + "." + word + "(" + first + ")");
            case "withMessageContaining" ->
                Optional.of(value.code() + ".getMessage() != null && " + value.code() + ".getMessage().contains("
                        + first + ")");
            case "hasSize" -> size(value).map(size -> size + " == " + source.operand(operands.get(0)));
            case "contains" -> contains(value, text, operands.get(0));
            case "unorderedEquals" -> tallies(value, matcher).map(both -> both.get(0) + ".equals(" + both.get(1) + ")");
            case "withinAbs" ->
                Optional.of("Math.abs(" + asDouble(value) + " - " + source.operand(operands.get(0)) + ") <= "
                        + source.operand(operands.get(1)));
            case "withinRel" ->
                source.meanings.isSteady(operands.get(0)) || ConditionWriter.isNumber(operands.get(0))
                        // An infinite value gives NaN here, and so fails, as it should.
                        ? Optional.of("Math.abs(" + asDouble(value) + " - " + source.operand(operands.get(0)) + ") - "
                                + source.operand(operands.get(1)) + " * Math.max(Math.abs(" + asDouble(value)
                                + "), Math.abs(" + first + ")) <= 0")
                        : Optional.empty();
            default -> Optional.empty();
        };
    }

    private Optional<String> contains(Subject value, String text, TreePath wanted) {
        TypeMirror type = source.meanings.typeOf(wanted);
        if (source.meanings.isA(value.type(), "java.lang.CharSequence")) {
            return Optional.of(text + ".contains("
                    + (source.meanings.isA(type, "java.lang.String")
                            ? source.code(wanted)
                            : "String.valueOf(" + source.code(wanted) + ")")
                    + ")");
        }
        return elements(value).flatMap(all -> {
            boolean widens = source.meanings.primitiveOf(all.type()) == TypeKind.LONG && type.getKind() == TypeKind.INT;
            // A set goes by hash codes, which a class of the user's may get wrong. The matcher goes by equals.
            boolean isDirect = source.meanings.isA(value.type(), "java.util.List")
                    || value.type() instanceof ArrayType
                    || Mutability.of(all.type()) != Mutability.CHANGEABLE;
            String list = isDirect
                    ? all.code()
                    : "new " + source.imports.className("java.util.ArrayList") + "<>(" + all.code() + ")";
            return widens || comparesAlike(all.type(), type)
                    ? Optional.of(list + ".contains("
                            + (widens ? "(long) " + source.operand(wanted) : source.code(wanted)) + ")")
                    : Optional.empty();
        });
    }

    private Optional<List<String>> tallies(Subject value, TreePath matcher) {
        TreePath argument = arguments(matcher).get(0);
        Subject expected =
                new Subject(source.operand(argument), source.code(argument), source.meanings.typeOf(argument));
        List<Subject> both = List.of(value, expected);
        if (both.stream().allMatch(each -> source.meanings.isA(each.type(), "java.util.Map"))) {
            return IntStream.range(0, 2)
                            .allMatch(at -> comparesAlike(
                                    typeArgument(value.type(), "java.util.Map", at),
                                    typeArgument(expected.type(), "java.util.Map", at)))
                    ? Optional.of(both.stream()
                            .map(map -> junit.helper("tally") + "(" + map.code() + ".entrySet())")
                            .toList())
                    : Optional.empty();
        }
        return elements(value)
                .flatMap(first -> elements(expected)
                        .filter(second -> comparesAlike(first.type(), second.type()))
                        .map(second -> Stream.of(first, second)
                                .map(all -> junit.helper("tally") + "(" + all.code() + ")")
                                .toList()));
    }

    /** As a collection, with the type of its elements. */
    private Optional<Subject> elements(Subject value) {
        if (value.type() instanceof ArrayType array) {
            TypeMirror element = array.getComponentType();
            String arrays = source.imports.className("java.util.Arrays");
            return switch (element.getKind()) {
                case DECLARED -> Optional.of(new Subject(arrays + ".asList(" + value.argument() + ")", element));
                case INT, LONG, DOUBLE ->
                    Optional.of(new Subject(
                            arrays + ".stream(" + value.argument() + ").boxed().collect("
                                    + source.imports.className("java.util.stream.Collectors") + ".toList())",
                            element));
                default -> Optional.empty();
            };
        } else if (source.meanings.isA(value.type(), "java.util.Map")) {
            return Optional.of(new Subject(value.code() + ".keySet()", typeArgument(value.type(), "java.util.Map", 0)));
        }
        return Optional.of(value)
                .filter(each -> source.meanings.isA(each.type(), "java.util.Collection"))
                .map(each -> new Subject(each.code(), typeArgument(each.type(), "java.util.Collection", 0)));
    }

    private TypeMirror typeArgument(TypeMirror type, String generic, int index) {
        Element parameter =
                source.elements.getTypeElement(generic).getTypeParameters().get(index);
        return source.types.erasure(
                type instanceof DeclaredType declared
                        ? source.types.asMemberOf(declared, parameter)
                        : parameter.asType());
    }

    /** Whether {@code equals} says of values of these types what the matchers do, which also take 1 for 1L and look into arrays. */
    private boolean comparesAlike(TypeMirror first, TypeMirror second) {
        Predicate<TypeMirror> mayBeWhole = type -> Set.of(TypeKind.BYTE, TypeKind.SHORT, TypeKind.INT, TypeKind.LONG)
                        .contains(source.meanings.primitiveOf(type))
                || source.types
                        .erasure(type)
                        .toString()
                        .matches("java\\.(lang\\.(Object|Number|Comparable)|io\\.Serializable)");
        boolean areSameNumbers = source.meanings.primitiveOf(first) != TypeKind.NONE
                && source.meanings.primitiveOf(first) == source.meanings.primitiveOf(second);
        return !(first instanceof ArrayType)
                && !(second instanceof ArrayType)
                && (areSameNumbers || !mayBeWhole.test(first) || !mayBeWhole.test(second));
    }

    private Optional<String> size(Subject value) {
        return value.type() instanceof ArrayType
                ? Optional.of(value.code() + ".length")
                : source.meanings.isA(value.type(), "java.lang.CharSequence")
                        ? Optional.of(value.code() + ".length()")
                        : elements(value).map(all -> value.code() + ".size()");
    }

    private String asDouble(Subject value) {
        return value.type().getKind() == TypeKind.DOUBLE
                ? value.code()
                : value.type().getKind().isPrimitive() ? "(double) " + value.code() : value.code() + ".doubleValue()";
    }

    private static String grouped(String condition) {
        return condition.contains(" || ") ? "(" + condition + ")" : condition;
    }
}
