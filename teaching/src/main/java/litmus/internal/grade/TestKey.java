package litmus.internal.grade;

import litmus.result.TestInfo;

/**
 * Names a master's test in every session that declares it.
 *
 * @param origin the index of its cell in the master
 * @param repeat counts from 0 the tests before it that are alike in all else
 */
record TestKey(int origin, TestInfo test, int repeat) {}
