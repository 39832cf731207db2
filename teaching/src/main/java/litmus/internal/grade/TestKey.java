package litmus.internal.grade;

import litmus.result.TestInfo;

/**
 * Identifies one of the master's tests, alike in every session that declares it.
 *
 * @param origin the index of its cell in the master
 * @param repeat how many tests before it have the same cell, name, tags and line
 */
record TestKey(int origin, TestInfo test, int repeat) {}
