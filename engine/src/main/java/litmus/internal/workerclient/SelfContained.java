package litmus.internal.workerclient;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import litmus.internal.link.ConstantReferences;
import litmus.internal.value.Names;
import org.objectweb.asm.ClassReader;

/**
 * The code that may run in a {@link SharedWorker}. None of it reads or changes a file, starts a thread, takes the time, or
 * leaves anything in the JVM that a later session could notice. Whatever is not listed here is taken to do so.
 */
final class SelfContained {
    /** The classes that code may use, except for {@link #REFUSED_MEMBERS}. */
    private static final Pattern CLASSES = Pattern.compile(
            "java/lang/(Object|String|String(Builder|Buffer)|CharSequence|Appendable|Readable|Character|Boolean|Number|Byte|Short"
                    + "|Integer|Long|Float|Double|Void|(Strict)?Math|Enum|Record|Comparable|Iterable|Runnable|Cloneable|AutoCloseable"
                    + "|Throwable|\\w*Exception|(Assertion|NoSuchField|IncompatibleClassChange)?Error)(\\$.*)?"
                    + "|java/lang/runtime/(ObjectMethods|SwitchBootstraps)|java/lang/invoke/(LambdaMetafactory|StringConcatFactory)"
                    + "|java/util/(?!Timer|ServiceLoader|\\w*ResourceBundle)[\\w$]+"
                    + "|java/util/(function|regex|concurrent/atomic)/(?!\\w*FieldUpdater)[\\w$]+"
                    + "|java/util/stream/(?!StreamSupport|Gatherers)[\\w$]+"
                    + "|java/(math|text)/[\\w$]+|java/nio/charset/(Standard)?Charsets?"
                    + "|java/time/(?!Clock|InstantSource)(format/|temporal/)?[\\w$]+|java/time/chrono/Chrono(Local|Zoned)\\w+"
                    + "|java/io/(Serializable|Closeable|\\w*Exception|(Buffered|ByteArray)?(In|Out)putStream|Print(Stream|Writer)"
                    + "|(Buffered|String|CharArray|(In|Out)putStream)?(Reader|Writer))"
                    + "|jdk/jshell/spi/SPIResolutionException"
                    + "|litmus/(match/\\w+|property/Gen|run/TestBody|check/(Recorder|LitmusProperty)|ctest/\\w+)");

    /** Each as its class, a dot, its name and its descriptor. The class may be a subclass of the user's. */
    private static final Pattern REFUSED_MEMBERS =
            Pattern.compile(".*\\.(parallel\\w*|setDefault|intern)\\(.*|.*Ljava/(io/File|nio/file).*"
                    + "|java/(io/Print\\w+|util/Formatter)\\.<init>\\(Ljava/lang/String;.*"
                    + "|java/time/(?!(LocalDate|Year|YearMonth|MonthDay)\\.)\\w+\\.now\\(.*"
                    + "|java/util/(Date\\.<init>\\(\\)|\\w*Calendar\\.).*");

    /** The members of other classes that code may use, each as its class, a dot and its name. */
    private static final Pattern MEMBERS = Pattern.compile("java/lang/System\\.(out|err|in|arraycopy|lineSeparator)"
            + "|java/lang/IO\\.print(ln)?"
            + "|java/lang/Class\\.(get(Simple)?Name|getSuperclass|getEnumConstants|desiredAssertionStatus|cast|is[A-Z]\\w+)"
            + "|litmus/internal/stop/StopPoint\\.poll"
            + "|litmus/internal/worker/(MethodLinks\\.link|CellValue\\.(set|kept))"
            + "|litmus/display/Display\\.(display|updateDisplay|render|printf)"
            + "|litmus/check/LitmusProbe\\.(open|openApart|isTrue|isFalse|that|code|(un)?equal(Ints|Unsigned|Strings|Bytes)|same|notSame"
            + "|isNull|notNull|returned|expecting|discard|run|completed|threw|abandon|note|watch)"
            + "|litmus/check/LitmusScope\\.(section|capture|info|input|output|generate|generateFrom|compiled|closing|runPart|entered"
            + "|reachedEnd|threw|close|run)"
            + "|litmus/(Litmus|\\w+Checks)\\.((FAIL|SKIP)(_CHECK)?|SUCCEED|HINT|NOT_WRITTEN_YET|TODO|ASSUME|DRAW|EXO_\\w+"
            + "|CTEST_(PASS|FAIL|PANIC|SKIP)|ctest_(this_test|state2str|done|fail|panic|assert))");

    /** Files use the same few members, and the patterns are slow. */
    private static final Map<String, Boolean> KNOWN = new ConcurrentHashMap<>();

    private SelfContained() {}

    /** Code can run only what its constants name, and what its classes inherit. */
    static boolean allows(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        for (ConstantReferences.Member member : ConstantReferences.of(reader).members()) {
            if (!allows(member.owner(), member.name(), member.descriptor())) {
                return false;
            }
        }
        // A superclass shows in the call of its constructor. The JVM would call finalize at any later time.
        return Arrays.stream(reader.getInterfaces()).allMatch(SelfContained::allowsClass)
                && !new String(classFile, ISO_8859_1).contains("finalize");
    }

    private static boolean allows(String owner, String name, String descriptor) {
        String member = (isUsers(owner) ? "" : owner) + "." + name;
        return KNOWN.computeIfAbsent(
                member + descriptor,
                whole -> MEMBERS.matcher(member).matches()
                        || (allowsClass(owner)
                                && !REFUSED_MEMBERS.matcher(whole).matches()));
    }

    private static boolean allowsClass(String name) {
        return isUsers(name) || CLASSES.matcher(name).matches();
    }

    /** An array has only {@code clone} and the methods of {@code Object}. */
    private static boolean isUsers(String className) {
        return className.startsWith(Names.SESSION_PACKAGE + "/") || className.startsWith("[");
    }
}
