package litmus.internal.worker;

import org.jspecify.annotations.Nullable;

/** What cells call in place of {@code Class.forName}, which would go on giving a type's first version. */
public final class ClassesByName {
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private ClassesByName() {}

    public static Class<?> forName(String name) throws ClassNotFoundException {
        return forName(name, true, STACK.getCallerClass().getClassLoader());
    }

    public static Class<?> forName(String name, boolean initialize, @Nullable ClassLoader loader)
            throws ClassNotFoundException {
        if (CellLayer.of(loader) instanceof CellLayer layer) {
            CellLayer top = layer.whole().top();
            String newest = top.names().newest(name);
            // The JVM would have the top layer keep a side layer's class, once it has been asked for it.
            Class<?> own = top.findOwn(newest);
            return Class.forName(newest, initialize, own == null ? top : own.getClassLoader());
        }
        return Class.forName(name, initialize, loader);
    }
}
