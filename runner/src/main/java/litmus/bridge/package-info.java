/** Runs notebooks as part of a Maven or Gradle build, through one JUnit {@code @TestFactory}. */
@NullMarked
package litmus.bridge;

import org.jspecify.annotations.NullMarked;
