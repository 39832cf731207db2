package litmus.internal.magic;

import java.util.List;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.internal.source.PackageLines;
import litmus.session.Event;

/** {@code %package}. The session has acted on it before its cell began, so all that is left is to answer the bare word. */
final class PackageMagic implements Magic {
    @Override
    public List<String> names() {
        return List.of(PackageLines.MAGIC);
    }

    @Override
    public String help() {
        return """
                Puts this cell and those below it in a package, whose package-private classes and members they can use.

                %package com.example.shop

                %package default goes back to the unnamed package.""";
    }

    @Override
    public void run(MagicCall call, MagicContext context) {
        if (call.arguments().isEmpty()) {
            String name = context.control().packageName();
            context.show(new Event.Notice(
                    "This cell is in " + (name.isEmpty() ? "the unnamed package." : "the package " + name + ".")));
        }
    }
}
