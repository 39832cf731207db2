package litmus.internal.javac.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * The class loader in which javac looks for plugins. It offers only {@link SessionPlugin}, and gives it the session's
 * observer.
 */
public final class PluginLoader extends ClassLoader {
    private static final String PLUGINS = "META-INF/services/com.sun.source.util.Plugin";

    private final UnitObserver observer;
    private final Overloads.Index methods;
    private final SessionPackage.Classes classes;
    private final BooleanSupplier expandsChecks;

    /** {@code expandsChecks} is false during completion, which needs the trees as the user typed them. */
    public PluginLoader(
            UnitObserver observer,
            Overloads.Index methods,
            SessionPackage.Classes classes,
            BooleanSupplier expandsChecks) {
        super(PluginLoader.class.getClassLoader());
        this.methods = methods;
        this.classes = classes;
        this.observer = observer;
        this.expandsChecks = expandsChecks;
    }

    UnitObserver observer() {
        return observer;
    }

    Overloads.Index methods() {
        return methods;
    }

    SessionPackage.Classes classes() {
        return classes;
    }

    boolean expandsChecks() {
        return expandsChecks.getAsBoolean();
    }

    @Override
    @SuppressWarnings("deprecation")
    public Enumeration<URL> getResources(String name) throws IOException {
        return Collections.enumeration(
                name.equals(PLUGINS) ? List.of(new URL("litmus", "", -1, name, new Listing())) : List.of());
    }

    private static final class Listing extends URLStreamHandler {
        @Override
        protected URLConnection openConnection(URL address) {
            return new URLConnection(address) {
                @Override
                public void connect() {}

                @Override
                public InputStream getInputStream() {
                    return new ByteArrayInputStream(
                            SessionPlugin.class.getName().getBytes(UTF_8));
                }
            };
        }
    }
}
