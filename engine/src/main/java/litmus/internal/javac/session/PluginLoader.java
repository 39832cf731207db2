package litmus.internal.javac.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import litmus.internal.file.MemoryUrl;
import litmus.internal.processor.AnnotationProcessors;

/**
 * The class loader in which javac looks for plugins. It offers only {@link SessionPlugin}, and gives it the session's
 * observer.
 */
public final class PluginLoader extends ClassLoader {
    private static final String PLUGINS = "META-INF/services/com.sun.source.util.Plugin";

    private final UnitObserver observer;
    private final Overloads.Index methods;
    private final SessionPackage.Classes classes;
    private final WrapperPackages.Known packages;
    private final Supplier<AnnotationProcessors> processors;
    private final BooleanSupplier expandsChecks;

    /** {@code expandsChecks} is false during completion, which needs the trees as the user typed them. */
    public PluginLoader(
            UnitObserver observer,
            Overloads.Index methods,
            SessionPackage.Classes classes,
            WrapperPackages.Known packages,
            Supplier<AnnotationProcessors> processors,
            BooleanSupplier expandsChecks) {
        super(PluginLoader.class.getClassLoader());
        this.methods = methods;
        this.classes = classes;
        this.packages = packages;
        this.processors = processors;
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

    WrapperPackages.Known packages() {
        return packages;
    }

    AnnotationProcessors processors() {
        return processors.get();
    }

    boolean expandsChecks() {
        return expandsChecks.getAsBoolean();
    }

    @Override
    public Enumeration<URL> getResources(String name) {
        return Collections.enumeration(
                name.equals(PLUGINS)
                        ? List.of(
                                MemoryUrl.of(name, SessionPlugin.class.getName().getBytes(UTF_8)))
                        : List.of());
    }
}
