package litmus.internal.magic;

import java.util.List;
import litmus.internal.maven.Coordinates;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;

final class MavenMagic implements Magic {
    private final MavenLibraries libraries;

    MavenMagic(MavenLibraries libraries) {
        this.libraries = libraries;
    }

    @Override
    public List<String> names() {
        return List.of("%maven", "%addMavenDependency", "%addMavenDependencies");
    }

    @Override
    public String help() {
        return """
                Adds libraries from Maven repositories, with all that they need.

                %maven org.assertj:assertj-core:3.27.7
                %maven org.junit:junit-bom:pom:6.1.3 org.junit.jupiter:junit-jupiter

                The full form is group:artifact[:type[:classifier]]:version. One of type pom is a BOM, which
                gives the versions of later libraries. Mirrors, proxies and logins come from ~/.m2/settings.xml.""";
    }

    @Override
    public void run(MagicCall call, MagicContext context) throws InterruptedException {
        List<String> words = call.words();
        if (words.isEmpty()) {
            throw call.failure("Name a library, as in " + call.name() + " org.assertj:assertj-core:3.27.7");
        }
        List<Coordinates> wanted;
        try {
            wanted = words.stream().map(Coordinates::parse).toList();
        } catch (IllegalArgumentException e) {
            throw call.failure(String.valueOf(e.getMessage()));
        }
        libraries.load(
                String.join(" ", words),
                call,
                context,
                progress -> libraries.resolver().resolve(wanted, progress));
    }
}
