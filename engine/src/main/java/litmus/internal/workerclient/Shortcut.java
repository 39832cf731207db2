package litmus.internal.workerclient;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import litmus.internal.session.MagicCall;
import litmus.internal.worker.Request;

/**
 * The ways for a headless session to do without a JVM of its own, and the magics and requests that each allows. One that is not
 * listed here only makes its file slower.
 */
public enum Shortcut {
    /** A turn in a {@link SharedWorker}. It allows what reads nothing outside the session, and leaves nothing in the JVM. */
    SHARING,
    /** Recording the requests, to send them to other JVMs later. It allows what has no effect but through the worker. */
    RECORDING;

    /** By a magic's name or a request's class. */
    private static final Map<Object, Set<Shortcut>> ALLOWED = new HashMap<>();

    static {
        allow(EnumSet.of(SHARING, RECORDING), "%%test", "%scope");
        allow(EnumSet.of(SHARING), "%drop", "/drop", "%watch", "%time", "%%time", "%tests");
        allow(EnumSet.of(SHARING), "/vars", "/methods", "/types", "/imports", "%deps", "%help");
        allow(EnumSet.of(RECORDING), "%package", "%maven", "%mavenRepo", "%jars", "%classpath");
        allow(
                EnumSet.of(SHARING, RECORDING),
                Request.AwaitUnjoinedThreads.class,
                Request.ClearVariable.class,
                Request.CloseCopy.class,
                Request.CopyVariable.class,
                Request.DeclareType.class,
                Request.Define.class,
                Request.DropType.class,
                Request.FindBusyThreads.class,
                Request.KeepValue.class,
                Request.LeftStreamsRedirected.class,
                Request.ListMisnamedTypes.class,
                Request.MapSources.class,
                Request.OpenCopy.class,
                Request.PatchJdk.class,
                Request.Replay.class,
                Request.RunCode.class,
                Request.RunTests.class,
                Request.SetClassPath.class,
                Request.ShowOnlyText.class);
        allow(
                EnumSet.of(SHARING),
                Request.CodeRead.class,
                Request.InputLine.class,
                Request.NewJUnitRound.class,
                Request.ShowVariable.class);
        allow(
                EnumSet.of(RECORDING),
                Request.ListUsedLibraries.class,
                Request.SetResources.class,
                Request.TakeOtherNames.class,
                Request.TakeUsedFiles.class,
                Request.WatchOtherNames.class,
                Request.WatchFiles.class);
    }

    public boolean allows(MagicCall call) {
        // An option of %tests may name a file.
        return isListed(call.name())
                && !(call.name().equals("%tests") && call.arguments().contains("-"));
    }

    public boolean allows(Request request) {
        return isListed(request.getClass()) && (this == RECORDING || bringsOnlySelfContainedCode(request));
    }

    private static boolean bringsOnlySelfContainedCode(Request request) {
        if (request instanceof Request.Define define) {
            return define.classes().values().stream().allMatch(SelfContained::allows);
        }
        return !(request instanceof Request.SetClassPath set) || set.paths().isEmpty();
    }

    private boolean isListed(Object magicOrRequest) {
        return ALLOWED.getOrDefault(magicOrRequest, Set.of()).contains(this);
    }

    private static void allow(Set<Shortcut> shortcuts, Object... magicsOrRequests) {
        for (Object each : magicsOrRequests) {
            ALLOWED.put(each, shortcuts);
        }
    }
}
