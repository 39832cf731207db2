package litmus.internal.magic;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import litmus.internal.maven.MavenResolver;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;

final class MavenRepoMagic implements Magic {
    private final MavenResolver resolver;

    MavenRepoMagic(MavenResolver resolver) {
        this.resolver = resolver;
    }

    @Override
    public List<String> names() {
        return List.of("%mavenRepo", "%addMavenRepo");
    }

    @Override
    public String help() {
        return """
                Adds a repository for %maven to search, by its URL or its folder.

                %mavenRepo course https://example.org/maven

                The first word is an id, which settings.xml can give a login.""";
    }

    @Override
    public void run(MagicCall call, MagicContext context) {
        List<String> words = call.words();
        if (words.size() != 2 || !words.get(0).matches("[\\w.-]+")) {
            throw call.failure("Give an id and a URL, as in " + call.name() + " course https://example.org/maven");
        }
        String url = words.get(1);
        if (!url.matches("(?i)(https?://|file:).+")) {
            Path folder = UserPath.resolve(url, call, context);
            if (!Files.isDirectory(folder)) {
                throw call.failure(url + " is neither a folder nor an https, http or file URL.");
            }
            url = folder.toUri().toString();
        }
        resolver.addRepository(words.get(0), url);
    }
}
