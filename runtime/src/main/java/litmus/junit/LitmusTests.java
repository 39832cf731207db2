package litmus.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;

/** Lets a class's {@code @Test} methods use checks and sections, and runs them and its {@link Step}s by {@code @Order}. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(LitmusExtension.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public @interface LitmusTests {}
