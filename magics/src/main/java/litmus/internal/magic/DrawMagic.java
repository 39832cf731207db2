package litmus.internal.magic;

import java.util.ArrayList;
import java.util.List;
import javax.lang.model.SourceVersion;
import litmus.internal.heap.HeapSnapshot;
import litmus.internal.picture.HeapPicture;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.session.Event;

/** {@code %draw}: a box-and-arrow picture of variables. */
final class DrawMagic implements Magic {
    private static final String STRINGS = "--strings";

    @Override
    public List<String> names() {
        return List.of("%draw");
    }

    @Override
    public String help() {
        return """
                Draws these variables, or all of them, with an arrow to each object that they lead to.

                %draw head tail

                With --strings, a string has a box too, so that you can see which are the same object.""";
    }

    @Override
    public Effect effect() {
        return Effect.NONE;
    }

    @Override
    public void run(MagicCall call, MagicContext context) {
        // Commas, a semicolon and a comment are Java's habits.
        List<String> names = new ArrayList<>(
                List.of(call.arguments().replaceFirst("//.*", "").split("[\\s,;]+")));
        names.removeIf(String::isEmpty);
        boolean stringsAreObjects = names.removeIf(STRINGS::equals);
        for (String name : names) {
            if (name.startsWith("--")) {
                throw call.failure("%draw has no option " + name + ". Its only one is " + STRINGS + ".");
            } else if (!SourceVersion.isIdentifier(name) || SourceVersion.isKeyword(name)) {
                throw call.failure("%draw takes the names of variables, as in %draw head tail. To draw another value,"
                        + " first put it in a variable.");
            }
        }
        HeapSnapshot heap = context.control().snapshot(names, stringsAreObjects, call.location());
        context.show(
                heap.frames().get(0).variables().isEmpty()
                        ? new Event.Notice("No variable has a value, so there is nothing to draw.")
                        : new Event.Display(
                                "draw-" + Long.toHexString(System.nanoTime()), HeapPicture.of(heap), false));
    }
}
