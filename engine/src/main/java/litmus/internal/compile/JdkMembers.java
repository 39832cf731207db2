package litmus.internal.compile;

import com.sun.source.tree.Tree;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import litmus.internal.compile.StateUse.Trait;

/** What is known of some of the JDK's methods and constructors. Each goes by the class that declares it. */
public final class JdkMembers {
    private static final Pattern READS_ITS_TARGET = Pattern.compile(
            "java\\.util\\.(Abstract|Array|Linked|LinkedHash|Hash|Tree|Sorted|Navigable|Sequenced)?(Collection|List|Set|Map|Queue|Deque)"
                    + "\\.(size|isEmpty|contains\\w*|get|getOrDefault|get(First|Last)|peek|(last)?[iI]ndexOf|equals|hashCode|toString"
                    + "|keySet|values|subList)"
                    + "|java\\.lang\\.(Abstract)?StringBuilder\\.(length|charAt|toString|indexOf)"
                    + "|java\\.util\\.concurrent\\.atomic\\.Atomic(Integer|Long|Boolean)\\.get");
    private static final Pattern READS_ITS_ARGUMENTS =
            Pattern.compile("java\\.util\\.(Arrays|Objects)\\.(toString|deepToString|equals|deepEquals|hashCode)"
                    + "|java\\.util\\.(Abstract|Array)?(List|Set|Map)\\.equals"
                    + "|java\\.io\\.PrintStream\\.(print|println|printf|format)"
                    + "|java\\.lang\\.String\\.(valueOf|join|format|formatted)"
                    + "|java\\.nio\\.file\\.Files\\.write(String)?");
    private static final Pattern STARTS_A_STREAM = Pattern.compile("java\\.util\\.(Collection|Arrays)\\.stream");

    private static final Pattern OPENS_IN_A_MODE = Pattern.compile(
            "java\\.(io\\.RandomAccessFile\\.<init>|nio\\.(channels\\.\\w*FileChannel\\.open|file\\.Files\\.newByteChannel))");

    private static final Pattern OPENS_WITH_A_FLAG = Pattern.compile("java\\.io\\.File(OutputStream|Writer)\\.<init>");
    private static final String WRITERS_IN_FILES = "(write|newOutputStream|newBufferedWriter|copy|move|create|delete)";

    /** A member has every trait whose pattern matches its name and parameter types. */
    private static final List<Map.Entry<Pattern, Trait>> TRAITS = List.of(
            trait(
                    Trait.CHANGES_SETTINGS,
                    "java\\.(lang\\.System\\.((set|clear)Propert\\w+|getProperties)|util\\.(Locale|TimeZone)\\.setDefault)\\(.*"),
            trait(
                    Trait.READS_SETTINGS,
                    "java\\.(lang\\.(System\\.getProperty|Integer\\.getInteger|Long\\.getLong|Boolean\\.getBoolean)"
                            + "|util\\.(Locale|TimeZone)\\.getDefault|time\\.ZoneId\\.systemDefault)\\(.*"),
            trait(
                    Trait.WRITES_FILES,
                    "java\\.io\\.File(OutputStream|Writer)\\.<init>.*|java\\.io\\.File\\.(create|delete|mkdir|rename).*"
                            + "|java\\.(io\\.Print(Writer|Stream)|util\\.Formatter)\\.<init>\\(java\\.(lang\\.String|io\\.File)\\b.*"
                            + "|java\\.nio\\.file\\.Files\\." + WRITERS_IN_FILES + ".*"
                            + "|java\\.(io\\.RandomAccessFile|nio\\.channels\\.(\\w*File|SeekableByte)Channel)\\.(write|setLength|truncate|transferFrom).*"
                            + "|javax\\.imageio\\.ImageIO\\.write.*"),
            trait(Trait.MAKES_TEMPORARY_FILES, "java\\.(io\\.File|nio\\.file\\.Files)\\.createTemp.*"),
            trait(
                    Trait.READS_FILES,
                    "java\\.io\\.(FileInputStream|FileReader|RandomAccessFile)\\.<init>.*|java\\.io\\.File\\.(exists|is[DF]|length|list).*"
                            + "|java\\.nio\\.(file\\.Files\\.(?!" + WRITERS_IN_FILES
                            + ")|channels\\.\\w*FileChannel\\.open).*|javax\\.imageio\\.ImageIO\\.read.*"
                            + "|java\\.util\\.Scanner\\.<init>\\(java\\.(io\\.File|nio\\.file\\.Path)\\b.*"),
            trait(
                    Trait.REFLECTS,
                    "java\\.(lang\\.(Class\\.|Object\\.getClass|StackTraceElement\\.|reflect\\.)|io\\.Object\\w+Stream\\.).*"),
            trait(
                    Trait.NAMES_CLASSES,
                    "java\\.lang\\.(Class\\.(get(Type|Canonical)?Name|to\\w*String|descriptorString)|StackTraceElement\\.getClassName)\\(.*"),
            trait(
                    Trait.DESCRIBES_OBJECTS,
                    "java\\.(lang\\.(Object|Throwable)|util\\.\\w+)\\.(toString|deepToString|get\\w*Message|printStackTrace)\\(.*"
                            + "|java\\.[\\w.]+\\.(valueOf|append|insert|format|formatted|print\\w*)\\(.*java\\.lang\\.Object.*"),
            trait(
                    Trait.READS_RESOURCES,
                    "java\\.(lang\\.Class(Loader)?\\.(get(System)?Resource|resources)|util\\.ResourceBundle\\.getBundle).*"),
            trait(Trait.ASSERTS, "java\\.lang\\.AssertionError\\.<init>.*"),
            trait(Trait.CHANGES_WHEN_READ, "java\\.util\\.LinkedHashMap\\.<init>\\(int,float,boolean\\)"),
            trait(
                    Trait.FINDS_CLASSES,
                    "java\\.(lang\\.Class(\\.forName|Loader\\.loadClass)|util\\.ServiceLoader\\.load|sql\\.DriverManager).*"),
            trait(
                    Trait.UNGUARDED_EFFECTS,
                    "(javax\\.(sound|print|swing\\.J(Frame|Dialog|Window|OptionPane|FileChooser))|java\\.util\\.prefs"
                            + "|java\\.awt\\.(Window|Frame|Dialog|Desktop|Robot|Toolkit)|java\\.lang\\.foreign\\.Linker)\\..*"
                            + "|java\\.lang\\.System\\.load(Library)?\\(.*"),
            trait(
                    Trait.EXTENDS_JDK,
                    "java\\.(util\\.logging\\.Logger\\.(add|remove)Handler|security\\.Security\\.(add|insert|remove|set)).*"),
            trait(Trait.CHANGES_LOCALE, "java\\.util\\.(Locale|TimeZone)\\.setDefault.*"),
            trait(
                    Trait.USES_LOCALE,
                    "java\\.(text|time|util\\.(Date|(Gregorian)?Calendar|Scanner|Formatter|Currency|ResourceBundle))\\..*"
                            + "|java\\.(lang\\.String|io\\.Print\\w+)\\.(format|printf|to(Upper|Lower)Case).*"),
            trait(Trait.USES_STREAMS, "java\\.lang\\.(IO\\.|Throwable\\.printStackTrace).*"),
            trait(Trait.REDIRECTS_STREAMS, "java\\.lang\\.System\\.set(Out|Err|In)\\(.*"),
            trait(
                    Trait.STARTS_THREADS,
                    "java\\.(lang\\.Thread[\\w.]*\\.start|util\\.Timer\\.schedule"
                            + "|util\\.concurrent\\.\\w+\\.(submit|execute|schedule|\\w+Async)).*"),
            trait(Trait.READS_KEYBOARD, "java\\.(lang\\.System\\.console|io\\.Console\\.|(io|lang)\\.IO\\.readln).*"),
            trait(Trait.DISPLAYS, "java\\.util\\.logging\\..*"),
            trait(Trait.REGISTERS_GLOBALLY, "java\\.lang\\.(Runtime\\.addShutdownHook|Thread\\.setDefault).*"),
            trait(
                    Trait.CALLS_OUTSIDE,
                    "java\\.(lang\\.(Process\\w*\\.|Runtime\\.exec)|io\\.RandomAccessFile\\.(write|set)|nio\\.channels\\.|rmi\\."
                            + "|sql\\.(Connection|\\w*Statement)\\.|net\\.(?!UR(I|LEncoder|LDecoder)\\.)).*"
                            + "|(javax\\.(net|sql|naming)|com\\.sun\\.net)\\..*"),
            trait(
                    Trait.USES_THREADS,
                    "java\\.(lang\\.Thread\\w*|util\\.(Timer\\w*|concurrent\\.\\w*(Executor|Future|ForkJoin)\\w*))\\..*"
                            + "|java\\.util\\.[\\w.]+\\.parallel\\w*\\(.*"),
            trait(
                    Trait.VARIES_BY_RUN,
                    "java\\.lang\\.(System\\.(currentTimeMillis|nanoTime|getenv|identityHashCode|exit)|Runtime\\.|\\w*Math\\.random).*"
                            + "|java\\.time\\.([\\w.]+\\.(now|dateNow)\\(|Clock\\.|InstantSource\\.).*"
                            + "|java\\.util\\.((Date|GregorianCalendar)\\.<init>\\(\\)|Calendar\\.getInstance.*)"
                            + "|java\\.(util|security)\\.([\\w.]*Random\\w*\\.|UUID\\.randomUUID|Collections\\.shuffle).*"),
            trait(Trait.SLEEPS, "java\\.(lang\\.Thread|util\\.concurrent\\.TimeUnit)\\.sleep.*"));

    /** A session calls few distinct members, and calls them often. */
    private static final Map<String, List<Trait>> KNOWN = new ConcurrentHashMap<>();

    private JdkMembers() {}

    /** As in {@code java.util.List.size}. */
    public static String nameOf(Element member) {
        return member.getEnclosingElement() + "." + member.getSimpleName();
    }

    /** Whether the method leaves the object that it is called on as it was. Its result may be a part of that. */
    public static boolean readsItsTarget(Element method) {
        return READS_ITS_TARGET.matcher(nameOf(method)).matches();
    }

    /** Whether the method neither changes nor keeps what it is given. */
    public static boolean readsItsArguments(Element method) {
        return READS_ITS_ARGUMENTS.matcher(nameOf(method)).matches();
    }

    public static boolean startsAStream(Element method) {
        return STARTS_A_STREAM.matcher(nameOf(method)).matches();
    }

    /** Whether this call opens a file so that it can be written, or in a mode that its text does not show. */
    static boolean opensForWriting(Element member, List<? extends Tree> arguments) {
        // Every call is asked about, so the quick tests come first.
        return arguments.size() > 1
                && (member.getSimpleName().contentEquals("open")
                        || member.getSimpleName().contentEquals("newByteChannel")
                        || member.getKind() == ElementKind.CONSTRUCTOR)
                && OPENS_IN_A_MODE.matcher(nameOf(member)).matches()
                && !arguments.stream().skip(1).allMatch(mode -> mode.toString().matches("\"r\"|([\\w.]+\\.)?READ"));
    }

    /** Whether this is the option to append to a file, or a call that opens one with a flag which may ask for that. */
    static boolean appends(Element member, Supplier<List<? extends Tree>> arguments) {
        if (member.getKind() == ElementKind.ENUM_CONSTANT) {
            return nameOf(member).equals("java.nio.file.StandardOpenOption.APPEND");
        }
        return member instanceof ExecutableElement call
                && call.getKind() == ElementKind.CONSTRUCTOR
                && call.getParameters().stream().anyMatch(flag -> flag.asType().getKind() == TypeKind.BOOLEAN)
                && OPENS_WITH_A_FLAG.matcher(nameOf(call)).matches()
                && arguments.get().stream().noneMatch(flag -> flag.toString().equals("false"));
    }

    static List<Trait> traitsOf(ExecutableElement member) {
        StringJoiner signature = new StringJoiner(",", nameOf(member) + "(", ")");
        ((ExecutableType) member.asType()).getParameterTypes().forEach(type -> signature.add(type.toString()));
        return traitsOf(signature.toString());
    }

    /** Of a member such as {@code java.lang.System.getProperty(java.lang.String)}. */
    public static List<Trait> traitsOf(String signature) {
        return KNOWN.computeIfAbsent(
                signature,
                text -> TRAITS.stream()
                        .filter(each -> each.getKey().matcher(text).matches())
                        .map(Map.Entry::getValue)
                        .toList());
    }

    private static Map.Entry<Pattern, Trait> trait(Trait trait, String members) {
        return Map.entry(Pattern.compile(members), trait);
    }
}
