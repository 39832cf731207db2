package litmus.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A static method that runs once, before any test with a later {@code @Order}, whichever tests are chosen. If it
 * throws, the tests still run, and then their class fails.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Step {
    /** Whether it may throw. */
    boolean mayFail() default false;

    /** The name of the test of which this is an earlier run. It runs as a test, and only its effects count. */
    String rehearses() default "";
}
