package litmus.check;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method that returns {@code Object} as the body of an {@code EXO_TEST}, so that the plugin shows the values
 * behind a false {@code return}. Its caller gives the result to {@code EXO_RESULT}.
 */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.METHOD)
public @interface ExoBody {}
