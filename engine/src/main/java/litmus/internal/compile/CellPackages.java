package litmus.internal.compile;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import litmus.internal.javac.session.WrapperPackages;
import litmus.internal.value.Names;

/** What both compilers need to know of {@code %package}. An empty name is the unnamed package. */
public final class CellPackages implements WrapperPackages.Known {
    private final Map<String, String> byWrapper = new ConcurrentHashMap<>();
    /** The imports that compile only in one package, as they name what is not public. */
    private final Map<String, String> localImports = new ConcurrentHashMap<>();

    private volatile boolean areInUse;
    private volatile String current = "";

    /** From now on cells are classes of real packages, and so see the unnamed one too. Until then, that costs nothing. */
    public void putInUse() {
        areInUse = true;
    }

    public boolean areInUse() {
        return areInUse;
    }

    /** The package of the text that is being run or completed. */
    public String current() {
        return current;
    }

    public void setCurrent(String packageName) {
        current = packageName;
        areInUse |= !packageName.isEmpty();
    }

    @Override
    public Optional<String> ofWrapper(String wrapper) {
        return Optional.ofNullable(byWrapper.get(wrapper));
    }

    public void noteWrapper(String wrapper, String packageName) {
        byWrapper.put(wrapper, packageName);
    }

    void keepOnly(Set<String> binaryNames) {
        byWrapper.keySet().removeIf(wrapper -> !binaryNames.contains(Names.SESSION_PACKAGE + "." + wrapper));
    }

    public void keepLocal(String importText, String packageName) {
        localImports.put(importText, packageName);
    }

    @Override
    public Optional<String> onlyPackageOf(String importText) {
        return Optional.ofNullable(localImports.get(importText));
    }
}
