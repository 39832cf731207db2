package litmus.internal.project.maven;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a run of {@code mvn test-compile} down to what generates sources and resources, and at its end writes the answer
 * that {@code BuildAnswer} reads.
 */
public final class MavenProbe extends AbstractMavenLifecycleParticipant {
    /** Maven sets it. */
    private @Nullable RepositorySystem resolver;

    private List<MavenProject> opened = List.of();
    private Set<MavenProject> tools = Set.of();

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        File folder = new File(session.getUserProperties().getProperty("litmus.module"));
        Reactor reactor = new Reactor(session);
        opened = reactor.modulesAt(folder);
        if (opened.isEmpty()) {
            throw new MavenExecutionException(
                    "No module with Java is active in " + folder + ". Is it only in a profile?", folder);
        }
        Set<MavenProject> needed = reactor.neededBy(opened);
        tools = reactor.toolsAmong(needed);
        needed.forEach(project -> BuildSteps.keepOnlyGenerators(project, tools.contains(project)));
        session.setProjects(
                session.getProjects().stream().filter(needed::contains).toList());
    }

    @Override
    public void afterSessionEnd(MavenSession session) throws MavenExecutionException {
        if (opened.isEmpty() || session.getResult().hasExceptions()) {
            return;
        }
        File file = new File(session.getUserProperties().getProperty("litmus.answer"));
        try {
            Properties answer = new Properties();
            List<String> sets = new ArrayList<>();
            for (MavenProject project : session.getProjects()) {
                if (Reactor.hasJava(project)) {
                    ModuleFacts facts = new ModuleFacts(session, project, requireNonNull(resolver), answer);
                    sets.addAll(facts.describe(tools.contains(project)));
                }
            }
            answer.setProperty("sets", String.join("\n", sets));
            answer.setProperty(
                    "opened",
                    String.join(
                            "\n", opened.stream().map(ModuleFacts::testSetOf).toList()));
            answer.setProperty("inputs", String.join("\n", new Reactor(session).inputs(tools)));
            try (OutputStream out = Files.newOutputStream(file.toPath())) {
                answer.store(out, null);
            }
        } catch (IOException | RepositoryException | DependencyResolutionRequiredException e) {
            throw new MavenExecutionException(String.valueOf(e.getMessage()), e);
        }
    }
}
