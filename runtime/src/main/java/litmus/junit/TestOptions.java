package litmus.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Litmus's options for a test that JUnit has no annotation for. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface TestOptions {
    /** Such as {@code [!mayfail][!timeout=5]}. */
    String tags() default "";

    /** A static method that runs before the first test that names it. Unless it passes, none of those runs. */
    String setUp() default "";

    /** A static method that runs after this test, which fails if it does. */
    String tearDown() default "";
}
