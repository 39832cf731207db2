package litmus.internal.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.StackWalker.StackFrame;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import litmus.internal.value.Names;

/**
 * Answers the JDK's patched methods, through which all reflection, class definition, native code and opening of files
 * must pass. It returns if the {@link Access} may go on, and throws if it may not.
 */
public final class AccessGuard implements BiConsumer<String, Object> {
    /** These load further libraries, or agents, whose paths the caller chooses. */
    private static final Pattern LOADS_OTHER_CODE = Pattern.compile("j2pkcs11|j2pcsc|j2gss|jsound|attach|saproc");

    /** Through {@code /proc/self/fd}, code could open the pipe to a command's shell, or a hidden file that is gone. */
    private static final Pattern PRIVATE_TO_A_PROCESS = Pattern.compile("/proc/.*/mem|pipe:.*|.* \\(deleted\\)");

    private static final Pattern ABOUT_A_PROCESS = Pattern.compile("/proc/\\d+/.*");

    /** In the mode with which a file is opened, alike for {@code RandomAccessFile} and for Linux. */
    private static final int ACCESS_BITS = 3;

    private static final int READ_WRITE = 2;

    private final Function<Class<?>, Origin> origins;
    private final CallStack stack;
    private final Permits permits;
    private final GuardedData data;
    private final GuardedPrograms programs;
    private final GuardedSettings settings;
    private final String jdkFolder;
    private final OpenFiles openFiles;

    /** {@code java.io} must have been opened to this module. */
    public AccessGuard(Function<Class<?>, Origin> origins, Permits permits, GuardedData data, GuardedPrograms programs)
            throws IOException {
        this.origins = origins;
        this.stack = new CallStack(origins);
        this.permits = permits;
        this.data = data;
        this.programs = programs;
        this.settings = new GuardedSettings(origins, stack, permits);
        this.jdkFolder = Path.of(System.getProperty("java.home")).toRealPath() + File.separator;
        this.openFiles = new OpenFiles();
        // Loading the guard's own classes, and linking its lambdas, would later call the guard again, and without end.
        accept(Access.REFLECT.name(), AccessGuard.class);
        accept(Access.DEFINE_BY_LOOKUP.name(), "");
        if (OpenFiles.ARE_KNOWN) {
            accept(Access.USE_FILE.name(), FileDescriptor.out);
        }
    }

    @Override
    public void accept(String access, Object subject) {
        switch (Access.valueOf(access)) {
            case REFLECT -> reflect((Class<?>) subject);
            case DEFINE_IN_LOADER -> {
                if (!definesOnlyKnownClasses(subject.getClass())) {
                    requireUnlessTrusted(Permits.DEFINE_CLASSES);
                }
            }
            case DEFINE_BY_LOOKUP -> {
                if (!stack.includesInJdk(AccessGuard::linksCallSite)) {
                    requireUnlessTrusted(Permits.DEFINE_CLASSES);
                }
            }
            case LOAD_LIBRARY -> {
                if (!isHarmlessLibrary((String) subject)) {
                    requireUnlessTrusted(Permits.NATIVE_CODE);
                }
            }
            case CALL_NATIVE -> {
                if (subject instanceof Class<?> caller && !caller.getModule().isNamed()) {
                    requireUnlessTrusted(Permits.NATIVE_CODE);
                }
            }
            case OPEN_FILE -> chooseMode((Object[]) subject);
            case USE_FILE -> useFile(subject);
            case NAME_FILE -> bringBack(subject);
            case OPEN_MEMBER -> settings.openMember(subject);
            case OPEN_CLASS -> settings.openClass((Class<?>) subject);
            case CHANGE_SETTING -> settings.changeSetting(subject);
            case CHANGE_PROVIDER -> settings.changeProvider(subject.getClass());
            case END_THREAD -> settings.endThread((Throwable) subject);
            case INSPECT_PROGRAM -> keepFromCommands();
            case FORK -> {
                boolean isForTests = stack.worksForTests();
                programs.give(
                        new String((byte[]) subject, UTF_8).replace('\0', ' '),
                        place -> isForTests || permits.ask(GuardedData.permitToRead(place)));
            }
            case START_PROGRAM -> {
                keepFromCommands();
                // One of many threads might start it just as a test gets its hidden data back.
                if (data.hasHidden() && !stack.worksForTests()) {
                    permits.require(Permits.START_PROGRAMS);
                }
            }
            case CONTROL_JVM -> {
                if (!stack.isTrusted()) {
                    throw Permits.refusal("take control of the JVM");
                }
            }
        }
    }

    public boolean isStudentCalling() {
        return !stack.worksForTests();
    }

    /** What is to stand in for the system properties. */
    public Properties guarded(Properties initial) {
        return new GuardedProperties(initial, stack, permits);
    }

    /** A thread that the student's code has left could otherwise watch a command test, and answer for its programs. */
    private void keepFromCommands() {
        if (programs.isCommandTestRunning() && !stack.worksForTests()) {
            throw Permits.refusal("use other programs during a command test");
        }
    }

    /** A test that turns to a hidden file has finished with the programs that it started. */
    private void bringBack(Object file) {
        if (data.isWithheld(file) && stack.worksForTests()) {
            programs.showAll();
        }
    }

    private void reflect(Class<?> target) {
        Origin origin = origins.apply(target);
        boolean isOpen = origin == Origin.STUDENT
                || origin == Origin.LIBRARY
                || (origin == Origin.JDK
                        && !"jdk.unsupported".equals(target.getModule().getName()))
                || target.isAnnotation();
        if (isOpen || stack.mayReflectOn(origin) || stack.includesInJdk(frame -> isJdksOwnNeed(frame, target))) {
            return;
        }
        if (origin == Origin.TESTS && stack.isSerializing()) {
            // A test that hands over a Serializable object has agreed to that.
            return;
        }
        boolean isNamedHelper = origin == Origin.TESTS && !Names.isSessionClass(target.getName());
        if (isNamedHelper) {
            permits.require("use reflection on " + Names.clean(target.getName()).replaceFirst("\\$\\$Lambda.*", ""));
        } else {
            throw Permits.refusal("use reflection on " + (origin == Origin.TESTS ? "the tests" : target.getName()));
        }
    }

    /** Code that opens a data file with "rw" often only reads it. It gets the file for reading, so that only a write fails. */
    private void chooseMode(Object[] pathAndMode) {
        int mode = (Integer) pathAndMode[1];
        if ((mode & ACCESS_BITS) == READ_WRITE && data.isReadOnly(pathAndMode[0].toString())) {
            // RandomAccessFile names its file with a string, and has a bit for reading. Linux has none.
            pathAndMode[1] = (mode & ~ACCESS_BITS) | (pathAndMode[0] instanceof String ? 1 : 0);
        }
    }

    private void useFile(Object descriptor) {
        OpenFiles.Opened file = openFiles.describe(descriptor);
        try {
            if (PRIVATE_TO_A_PROCESS.matcher(file.path()).matches()
                    && !openFiles.isStandardStream(file)
                    && !stack.worksForTests()) {
                throw Permits.refusal("open " + file.path());
            }
            if (ABOUT_A_PROCESS.matcher(file.path()).matches()) {
                keepFromCommands();
            }
            Optional<String> permit = data.permitToUse(file);
            if (permit.isPresent() && !stack.worksForTests()) {
                permits.require(permit.get());
            }
        } catch (SecurityException refused) {
            openFiles.invalidate(descriptor);
            throw refused;
        }
    }

    private void requireUnlessTrusted(String permit) {
        if (!stack.isTrusted()) {
            permits.require(permit);
        }
    }

    private boolean definesOnlyKnownClasses(Class<?> loader) {
        return origins.apply(loader) == Origin.LITMUS
                || loader.getName().startsWith("jdk.internal.loader.ClassLoaders$")
                || loader.getName().equals("sun.reflect.misc.MethodUtil");
    }

    /** A library that is linked into the launcher has no folder. */
    private boolean isHarmlessLibrary(String path) {
        String name = path.substring(path.lastIndexOf(File.separatorChar) + 1);
        return (path.startsWith(jdkFolder) || name.equals(path))
                && !LOADS_OTHER_CODE.matcher(name).find();
    }

    /** The JDK makes a class for each lambda, and for each switch on patterns. */
    private static boolean linksCallSite(StackFrame frame) {
        return frame.getClassName().equals("java.lang.invoke.InnerClassLambdaMetafactory")
                || frame.getClassName().startsWith("java.lang.runtime.");
    }

    /** Reflection that the language itself takes, and whose members the caller never gets. */
    private static boolean isJdksOwnNeed(StackFrame frame, Class<?> target) {
        return (target.isHidden() && linksCallSite(frame))
                || (target.isEnum() && frame.getMethodName().equals("getEnumConstantsShared"))
                || (frame.getDeclaringClass() == target && frame.getMethodName().equals("<clinit>"));
    }
}
