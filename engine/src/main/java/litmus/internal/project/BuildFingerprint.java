package litmus.internal.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** A checksum of all that a build tool's answer rests on: files, environment variables and, for versions that move, the day. */
final class BuildFingerprint {
    /** The variables that the tools read by themselves. */
    private static final Pattern OF_TOOLS =
            Pattern.compile("(MAVEN|M2|MVNW|GRADLE|ORG_GRADLE)_\\w+|JAVA_(OPTS|TOOL_OPTIONS)");

    /** Code that is neither the tool's nor the project's, and so may read any variable. A parent POM may bring some. */
    private static final Pattern RUNS_PLUGINS = Pattern.compile(
            "<(execution|extensions?|parent)>|\\bid\\W+[\\w-]+\\.|\\b(alias\\s*\\(|classpath\\b|apply\\W+from)");
    /** These only tell one terminal, login or run from the next. If they counted, the tool would be asked at every start. */
    private static final Pattern OF_SESSION = Pattern.compile(
            "(?i)_.*|=.*|(OLD)?PWD|SHLVL|LINES|COLUMNS|PS\\d|PROMPT.*|(.*_)?(I?TERM(INAL)?|(CLI)?COLORS?|PAGER|SESSION|DISPLAY|TTY|PID)(_.*)?"
                    + "|COLORTERM|SECURITYSESSIONID|WINDOWID|STY|TMUX.*"
                    + "|(ALACRITTY|ATUIN|CONDA|DBUS|DIRENV|GIO|JPY|JUPYTER|KITTY|KONSOLE|LITMUS|P9K|PYDEVD|SSH|STARSHIP|VSCODE|WEZTERM|WSL|WT|XDG|XPC)_.*"
                    + "|INVOCATION_ID|JOURNAL_STREAM|LaunchInstanceID|MPLBACKEND|XAUTHORITY");

    private static final Pattern READS_VARIABLES = Pattern.compile("[eE]nv");
    /** The wrappers name PWD and the like, which say nothing about the project. */
    private static final Pattern WRAPPER = Pattern.compile("(mvnw|gradlew)(\\.\\w+)?|.*\\.jar");

    private static final Pattern VERSION_RANGE =
            Pattern.compile("[vV]ersion>\\s*([\\[(]|LATEST|RELEASE)|[.:]\\+[\"']|latest\\.(release|integration)");
    private static final int LARGEST_TEXT = 1 << 20;

    private final CRC32 sum = new CRC32();
    private final Map<String, String> environment;
    private final Set<String> variables = new TreeSet<>();
    private boolean hasMovingVersion;

    private BuildFingerprint(Map<String, String> environment) {
        this.environment = environment;
        environment.keySet().stream().filter(OF_TOOLS.asMatchPredicate()).forEach(variables::add);
    }

    /** Goes by content, so that a checkout which only touches the files costs nothing. */
    static long of(ProjectModel model, BuildTool tool, Map<String, String> environment, LocalDate today)
            throws IOException {
        BuildFingerprint print = new BuildFingerprint(environment);
        print.add(tool.probeVersion() + tool.buildFiles());
        for (Path path : model.buildFiles()) {
            print.add(path + " " + Files.exists(path));
            if (Files.isDirectory(path)) {
                print.add(BuildInputs.children(path, tool).toString());
                print.hasMovingVersion |= BuildInputs.isOfSnapshot(path);
            } else if (Files.isRegularFile(path)) {
                print.addFile(path);
            }
        }
        // A jar may have been cleared from the tool's repository, and the tool then fetches it again.
        model.allLibraries().forEach(jar -> print.sum.update(Files.exists(jar) ? 1 : 0));
        print.variables.forEach(name -> print.add(name + "=" + environment.get(name)));
        // Both tools look for a newer one once a day.
        print.add(print.hasMovingVersion ? today.toString() : "");
        return print.sum.getValue();
    }

    private void addFile(Path file) throws IOException {
        String text;
        try (InputStream in = new CheckedInputStream(Files.newInputStream(file), sum)) {
            text = new String(in.readNBytes(LARGEST_TEXT), ISO_8859_1);
            in.transferTo(OutputStream.nullOutputStream());
        }
        if (WRAPPER.matcher(String.valueOf(file.getFileName())).matches()) {
            return;
        }
        hasMovingVersion |= VERSION_RANGE.matcher(text).find();
        if (RUNS_PLUGINS.matcher(text).find()) {
            environment.keySet().stream()
                    .filter(OF_SESSION.asMatchPredicate().negate())
                    .forEach(variables::add);
        }
        if (READS_VARIABLES.matcher(text).find()) {
            // A script may keep the name in a variable, so any mention counts. Windows ignores the case of a name.
            Set<String> words = new HashSet<>(List.of(text.split("\\W+")));
            environment.keySet().stream()
                    .filter(name -> !name.equals("_")
                            && (words.contains(name) || words.contains(name.toUpperCase(Locale.ROOT))))
                    .forEach(variables::add);
        }
    }

    private void add(String fact) {
        sum.update((fact + "\n").getBytes(UTF_8));
    }
}
