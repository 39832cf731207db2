package litmus.internal.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The outline of a type, or of one of its members: annotations, modifiers, name and members. */
final class ClassMember {
    private final List<Annotation> annotations = new ArrayList<>();
    /** What stands before the body, without annotations or what is in brackets. */
    private final List<Token> header = new ArrayList<>();

    private List<Token> body = List.of();

    private record Annotation(String name, List<Token> arguments) {}

    public ClassMember(List<Token> tokens) {
        int at = 0;
        while (at < tokens.size() && !tokens.get(at).is("=")) {
            Token token = tokens.get(at);
            if (token.is("{")) {
                body = Tokens.inside(tokens, at);
                return;
            } else if (token.is("@")
                    && at + 1 < tokens.size()
                    && !tokens.get(at + 1).is("interface")) {
                at = readAnnotation(tokens, at + 1);
            } else {
                header.add(token);
                at += token.span + 1;
            }
        }
    }

    private int readAnnotation(List<Token> tokens, int first) {
        int name = first;
        while (name + 2 < tokens.size() && tokens.get(name + 1).is(".")) {
            name += 2;
        }
        boolean hasArguments = name + 1 < tokens.size() && tokens.get(name + 1).is("(");
        annotations.add(
                new Annotation(tokens.get(name).text, hasArguments ? Tokens.inside(tokens, name + 1) : List.of()));
        return name + 1 + (hasArguments ? tokens.get(name + 1).span + 1 : 0);
    }

    /** Each ends at a semicolon or a body. */
    public List<ClassMember> members() {
        List<ClassMember> members = new ArrayList<>();
        int start = 0;
        for (int at = 0; at < body.size(); at += body.get(at).span + 1) {
            if (body.get(at).is(";") || body.get(at).is("{")) {
                int end = at + body.get(at).span + 1;
                members.add(new ClassMember(body.subList(start, end)));
                start = end;
            }
        }
        return members;
    }

    public Optional<Token> typeName() {
        for (int at = 0; at + 1 < header.size(); at++) {
            if (header.get(at).text.matches("class|interface|enum|record")
                    && header.get(at + 1).isWord()) {
                return Optional.of(header.get(at + 1));
            }
        }
        return Optional.empty();
    }

    public Optional<Token> methodName() {
        int open = indexOf("(");
        return open > 0 && typeName().isEmpty() ? Optional.of(header.get(open - 1)) : Optional.empty();
    }

    public boolean hasModifier(String modifier) {
        return indexOf(modifier) >= 0;
    }

    boolean isConcreteClass() {
        return (hasModifier("class") || hasModifier("record")) && typeName().isPresent() && !hasModifier("abstract");
    }

    /** The words after its name, among which are the simple names of its supertypes. */
    public List<String> supertypes() {
        List<String> names = new ArrayList<>();
        int depth = 0;
        for (Token token : header.subList(typeName().map(header::indexOf).orElse(-1) + 1, header.size())) {
            if (token.is("permits")) {
                break;
            }
            depth += token.is("<") ? 1 : token.is(">") ? -1 : 0;
            if (depth == 0 && token.isWord() && !token.is("extends") && !token.is("implements")) {
                names.add(token.text);
            }
        }
        return names;
    }

    List<String> annotationNames() {
        return annotations.stream().map(Annotation::name).toList();
    }

    /** The arguments of the annotations with this name that are plain string literals. */
    List<String> annotationTexts(String name) {
        return annotations.stream()
                .filter(annotation -> annotation.name().equals(name))
                .flatMap(annotation -> Tokens.string(annotation.arguments()).stream())
                .toList();
    }

    private int indexOf(String text) {
        return header.stream().map(Token::text).toList().indexOf(text);
    }
}
