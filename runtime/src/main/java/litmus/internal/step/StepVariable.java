package litmus.internal.step;

/**
 * A local variable, a parameter or {@code this}.
 *
 * @param index its number within the method
 * @param signature its declared type with type arguments, in the JVM's notation
 */
public record StepVariable(int index, String name, String descriptor, String signature) {
    public boolean isThis() {
        return name.equals("this");
    }
}
