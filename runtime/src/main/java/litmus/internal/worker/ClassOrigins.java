package litmus.internal.worker;

import litmus.internal.isolation.Origin;

/** Says whose each class of a graded session is. */
final class ClassOrigins extends ClassValue<Origin> {

    @Override
    protected Origin computeValue(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        if (type.isArray()) {
            return Origin.JDK;
        }
        if (loader instanceof CellLayer layer) {
            String compiled = layer.names().compiledName(type.getName());
            // A holder has no code, and keeps an earlier version of anybody's variable.
            boolean isTests = layer.whole().cells().isOfTests(compiled) || compiled.contains(".$JShell$held");
            return isTests ? Origin.TESTS : Origin.STUDENT;
        }
        if (Origin.isInTestLibrary(type.getName())) {
            return Origin.TEST_LIBRARY;
        }
        if (loader == null || type.getModule().isNamed()) {
            return Origin.JDK;
        }
        boolean isLitmus =
                loader.equals(Worker.class.getClassLoader()) || type.getName().startsWith("litmus.");
        return isLitmus ? Origin.LITMUS : Origin.LIBRARY;
    }
}
