/** What a project consists of, as its build tool or its folders tell. Nothing here compiles or runs it. */
@NullMarked
package litmus.internal.project;

import org.jspecify.annotations.NullMarked;
