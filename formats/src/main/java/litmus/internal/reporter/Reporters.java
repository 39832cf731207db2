package litmus.internal.reporter;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.stream.Stream;
import litmus.report.Reporter;

/** The reporters that can be chosen by name: the built-in ones, and those that a class path provides as services. */
public final class Reporters {
    public static final String CONSOLE = "console";

    private static final List<String> BUILT_IN =
            List.of(CONSOLE, "github", "html", "json", "junit", "tap", "teamcity", "xml");

    private final List<Path> classPath;

    public Reporters(List<Path> classPath) {
        this.classPath = List.copyOf(classPath);
    }

    public static Optional<Reporter> builtIn(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case CONSOLE -> new ConsoleReporter();
                    case "github" -> new GitHubReporter();
                    case "html" -> new HtmlReporter();
                    case "json" -> new JsonReporter();
                    case "junit" -> new JUnitReporter();
                    case "tap" -> new TapReporter();
                    case "teamcity" -> new TeamCityReporter();
                    case "xml" -> new Catch2Reporter();
                    default -> null;
                });
    }

    public List<String> names() {
        return Stream.concat(BUILT_IN.stream(), services().keySet().stream())
                .distinct()
                .toList();
    }

    /** A new instance. */
    public Optional<Reporter> find(String name) {
        return builtIn(name).or(() -> Optional.ofNullable(services().get(name)));
    }

    /** A service is named after its class: {@code CsvReporter} is {@code csv}. */
    private Map<String, Reporter> services() {
        Map<String, Reporter> services = new TreeMap<>();
        try {
            List<URL> urls = new ArrayList<>();
            for (Path entry : classPath) {
                urls.add(entry.toUri().toURL());
            }
            // Left open, since a reporter loads its classes as it runs.
            ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), Reporter.class.getClassLoader());
            for (Reporter service : ServiceLoader.load(Reporter.class, loader)) {
                String name = service.getClass().getSimpleName().replaceFirst("(?<=.)Reporter$", "");
                services.putIfAbsent(name.toLowerCase(Locale.ROOT), service);
            }
        } catch (ServiceConfigurationError | LinkageError | MalformedURLException fault) {
            throw new IllegalArgumentException(
                    "A reporter on the class path cannot be loaded: " + fault.getMessage(), fault);
        }
        return services;
    }
}
