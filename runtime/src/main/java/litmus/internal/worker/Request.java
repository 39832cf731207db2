package litmus.internal.worker;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.ctest.CTest;
import litmus.internal.code.CodeFacts;
import litmus.internal.debug.DebugRequest;
import litmus.internal.run.CheckingCode;
import litmus.internal.run.TestsOwnCells;
import litmus.internal.trace.TraceTarget;
import litmus.report.FileResults;
import litmus.result.Location;
import litmus.result.TestInfo;

/** From the host to the worker. One with an id is answered by a {@link Reply} with that id. */
public sealed interface Request {
    /** Classes by binary name, and the top-level methods that calls should reach from now on. */
    record Define(Map<String, byte[]> classes, List<Binding> bindings) implements Request {}

    /**
     * Says that a wrapper can do without the loader of the others. With no {@code layerOwners}, any side layer may define it. Otherwise
     * each class that is listed goes to the layer that its owner, a wrapper, has to itself, and the rest stay in the main layer.
     */
    record LoadApart(String wrapper, Map<String, String> layerOwners) implements Request {}

    /** Names the wrappers that no later request will. */
    record ForgetClasses(List<String> wrappers) implements Request {}

    /** Asks for the forgotten wrappers that the main layer keeps loaded: a line for each, with the name of its type or its own. */
    record ListStuckWrappers(int id) implements Request {}

    /** A top-level method, and the class that holds its newest version. */
    record Binding(String owner, String name, String descriptor) {}

    /** A static method without parameters. */
    record EntryPoint(String owner, String method) {}

    /** For each wrapper class, a location in the cell or file that it comes from. */
    record MapSources(Map<String, Location> sources) implements Request {}

    /**
     * Makes the class in a wrapper the newest version of the user's type with this name.
     *
     * @param sourceName the cell or file that its class files name
     * @param asTopLevel its class file as it would be outside the wrapper
     */
    @SuppressWarnings("ArrayRecordComponent")
    record DeclareType(String name, String wrapper, String sourceName, byte[] asTopLevel) implements Request {}

    record DropType(String name) implements Request {}

    /** Class files by name, and those of the user's types as they would be outside their wrappers, by wrapper. */
    record Classes(Map<String, byte[]> byName, Map<String, byte[]> asTopLevel) {}

    /**
     * Has these classes stand in for the usual ones, or none. For the session, classes that are loaded change at once. For
     * copies, it concerns those that are opened from now on.
     */
    record SetSubstitutes(boolean isForCopies, Optional<Classes> classes) implements Request {}

    /** The substitutes for a wrapper or a project's class that is about to be sent, in place of any that it had. */
    record AddSubstitutes(boolean isForCopies, String name, Classes classes) implements Request {}

    /** The files, other than sources, that annotation processors have written. */
    record SetResources(Map<String, byte[]> byPath) implements Request {}

    /** Asks for the types whose names, in the session, lead to another class than in a fresh run: one to a line. */
    record ListMisnamedTypes(int id) implements Request {}

    /** The user's whole class path. Only an entry that has not been used may be taken away. */
    record SetClassPath(List<String> paths) implements Request {}

    /** Asks for the entries of the class path from which a class has been loaded: one to a line. */
    record ListUsedLibraries(int id) implements Request {}

    /** Classes of the JDK, rewritten to ask {@link ExitTrap} or {@link EffectGuard} first. */
    record PatchJdk(Map<String, byte[]> classes) implements Request {}

    /** Makes a {@link FreshCopy}, which may have its own static state in libraries and its own system properties. */
    record OpenCopy(boolean ownLibraries, boolean ownSettings) implements Request {}

    /** Runs plain code again, in the copy. */
    record Replay(int id, EntryPoint entry) implements Request {}

    /** Gives a variable of the copy the value that it has in the session. */
    record CopyVariable(int id, String owner, String name) implements Request {}

    /** Stops a {@link Replay}, and nothing else. */
    record StopReplay() implements Request {}

    record CloseCopy() implements Request {}

    /** Runs plain code, stopping at the first entry that fails. */
    record RunCode(int id, List<EntryPoint> entries) implements Request {}

    /**
     * Runs tests one after another, and answers each, up to one that {@linkplain Reply.Tested#endsRequest ends it}.
     *
     * @param mayShareThread whether the session has no code that could tell one thread from another
     */
    record RunTests(List<TestToRun> tests, long timeoutMillis, boolean wantsPassedChecks, boolean mayShareThread)
            implements Request {}

    record TestToRun(int id, EntryPoint body, TestInfo info, TestsOwnCells ownCells, TestEnvironment environment) {}

    /** Where a test runs. */
    enum TestEnvironment {
        /** On the user's own variables. */
        SESSION,
        COPY,
        /** In the copy and with no effect outside the session: as part of a later test's set-up, or in a side run. */
        COPY_SET_UP
    }

    /** Asks whether tests or plain code have left a thread at work. The answer is the text of a boolean. */
    record FindBusyThreads(int id) implements Request {}

    /** Waits for those threads. The limit is for one that no test started, and 0 means none. */
    record AwaitUnjoinedThreads(int id, CheckingCode code, long timeoutMillis) implements Request {}

    /** JUnit tests are about to run, so outcomes cached from earlier runs must be dropped. */
    record NewJUnitRound() implements Request {}

    /** Asks whether a standard stream was set to one of the user's when this plain code last ended. */
    record LeftStreamsRedirected(int id, EntryPoint code) implements Request {}

    /** From now on, the worker notes which files each entry point uses. */
    record WatchFiles() implements Request {}

    /** Asks for the names of the files that this code has used, one a line. */
    record TakeUsedFiles(int id, EntryPoint code) implements Request {}

    /** From now on, the worker notes which entry points learn a name such as {@code Gear$version2}. */
    record WatchOtherNames() implements Request {}

    /** Asks for such a name that this code has learnt, as one line or none. */
    record TakeOtherNames(int id, EntryPoint code) implements Request {}

    record TakeSnapshot(int id, List<HeldVariable> variables, boolean stringsAreObjects) implements Request {}

    record ShowVariable(int id, String owner, String name) implements Request {}

    /** Lets go of the value of a variable that no longer exists. */
    record ClearVariable(String owner, String name) implements Request {}

    /** Keeps the value that a cell has just shown, under the number of that cell. */
    record KeepValue(int number) implements Request {}

    record ForgetValues(List<Integer> numbers) implements Request {}

    /** Says that the front end has no use for the tables and pictures of values. */
    record ShowOnlyText() implements Request {}

    /** Makes a reporter with {@code factory} and configures it. With no files, that is all. */
    record RunReporter(int id, EntryPoint factory, Map<String, String> options, Optional<List<FileResults>> files)
            implements Request {}

    /**
     * Makes this a graded session. It comes before any code.
     *
     * @param guardHolder the class file of the class in which {@code patches} find their guard
     * @param data maps each place in the working folder to the file or folder that is copied there
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Isolate(
            byte[] guardHolder,
            Map<String, byte[]> patches,
            Map<String, String> data,
            boolean hasHiddenData,
            boolean isInSandbox,
            List<String> permits,
            boolean isLearning,
            boolean hidesClassFiles)
            implements Request {}

    /** Puts a wrapper out of the student's reach. It comes before the wrapper's classes. */
    record AddToTests(String wrapper) implements Request {}

    /** A question to a graded session, which is answered in lines. */
    sealed interface ForIsolation extends Request {
        int id();
    }

    /** The student's cells have run. The hidden files go by their places. */
    record BeginTests(int id, Map<String, byte[]> hiddenData) implements ForIsolation {}

    /** Puts the data back, and asks for the places that were changed without a permit. */
    record SettleData(int id, boolean wasSetUp) implements ForIsolation {}

    /** The host is about to run this command for the master, maybe in the shell with that process id. */
    record BeforeCommand(int id, String command, Optional<Long> shell) implements ForIsolation {}

    record ListPermits(int id) implements ForIsolation {}

    /** A request that {@link ProjectRequests} serves. */
    sealed interface ForProject extends Request {}

    /** The folders of a project's classes and resources, and the classes that are new, changed or gone. */
    record SetProject(List<String> folders, Map<String, ProjectClass> classes, List<String> removed)
            implements ForProject {}

    @SuppressWarnings("ArrayRecordComponent")
    record ProjectClass(String folder, byte[] bytes) {}

    /** Asks whether code has looked for any of these resources. The answer has a line if so. */
    record AskIfSought(int id, List<String> resources) implements ForProject {}

    /**
     * Has the user's session use the classes that were last set. If that takes a new loader, the answer has a line, and then
     * one for each variable that has lost its value.
     *
     * @param reshaped the classes that are gone, or in which more than the bodies of methods have been edited
     * @param methods the numbers of those whose bodies have
     */
    record RenewClasses(
            int id,
            List<String> edited,
            List<String> reshaped,
            List<Integer> methods,
            List<String> resources,
            boolean usedStaticFields,
            List<HeldVariable> variables)
            implements ForProject {}

    record HeldVariable(String owner, String name) {}

    /** For the worker of a project's own tests. */
    sealed interface ForProjectTests extends ForProject {}

    /** With {@code isAside}, no code may have an effect outside the session until the next load. */
    record LoadProjectAfresh(List<String> classPath, boolean isAside) implements ForProjectTests {}

    record FindProjectTests(int id, List<String> classes, String tagExpression) implements ForProjectTests {}

    /** Runs tests of one class, which go by their paths in it. */
    record RunProjectTests(int id, String className, Map<String, TestInfo> tests, long timeoutMillis)
            implements ForProjectTests {}

    record ToDebugger(DebugRequest request) implements Request {}

    /** Ends the session, and readies the worker for another. One that cannot be made as good as new ends instead of answering. */
    record HandOver(int id) implements Request {}

    /** A request that {@link TraceRequests} serves. */
    sealed interface ForTrace extends Request {}

    /** Starts recording. The variables are for the first picture, if the target draws. */
    record BeginTrace(TraceTarget target, List<HeldVariable> variables) implements ForTrace {}

    /** Finishes the newest recording. */
    record EndTrace(int id) implements ForTrace {}

    /** A request that {@link MutantTrial} serves. */
    sealed interface ForMutants extends Request {}

    /** Switches one of {@code count} mutants on, or none, for the tests that follow. Each test has these limits. */
    record BeginTrial(int mutant, int count, long stepLimit, long byteLimit) implements ForMutants {}

    record EndTrial(int id) implements ForMutants {}

    /** Stops all that is running. */
    record Stop() implements Request {}

    /** Answers {@link Reply.InputWanted}; empty is the end of input. */
    record InputLine(Optional<String> line) implements Request {}

    /** Answers {@link Reply.TestsWanted}, with a message if the request was wrong. */
    record TestsRan(List<CTest> tests, String error) implements Request {}

    /**
     * Answers {@link Reply.CodeWanted}, with a message if there are no facts.
     *
     * @param wasCompiled whether javac had to run, which a test's time limit should not pay for
     */
    record CodeRead(Optional<CodeFacts> facts, String error, boolean wasCompiled) implements Request {}
}
