package litmus.internal.maven;

import static java.util.Objects.requireNonNull;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.apache.maven.settings.io.xpp3.SettingsXpp3Reader;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.ArtifactType;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactDescriptorPolicy;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.resolution.ArtifactDescriptorResult;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResult;
import org.eclipse.aether.util.graph.visitor.PreorderNodeListGenerator;
import org.eclipse.aether.util.repository.SimpleResolutionErrorPolicy;

/** One use of Maven's resolver, with the settings as they are now. */
final class ResolverSession implements AutoCloseable {
    private final Context context;
    private final DefaultRepositorySystemSession session;
    private final List<RemoteRepository> repositories;

    ResolverSession(Path mavenHome, Map<String, String> added, Consumer<String> downloading, AtomicBoolean cancelled)
            throws IOException {
        context = Runtimes.INSTANCE
                .getRuntime()
                .create(ContextOverrides.create()
                        .withUserSettings(true)
                        .withMavenUserHomeOverride(mavenHome)
                        .offline(isOffline(mavenHome.resolve("settings.xml")))
                        .keepBareRepositories(true)
                        .transferListener(new DownloadListener(downloading, cancelled))
                        .build());
        session = new DefaultRepositorySystemSession(context.repositorySystemSession());
        // A proxy in JAVA_TOOL_OPTIONS then serves where settings.xml names none.
        session.setConfigProperty("aether.connector.http.useSystemProperties", true);
        // A failure is tried again at the next call, and a damaged POM never just loses its dependencies.
        session.setResolutionErrorPolicy(new SimpleResolutionErrorPolicy(false, false));
        session.setArtifactDescriptorPolicy((unused, request) -> ArtifactDescriptorPolicy.IGNORE_MISSING);
        repositories = new ArrayList<>(context.remoteRepositories());
        added.forEach((id, url) -> repositories.add(new RemoteRepository.Builder(id, "default", url).build()));
    }

    /** The versions in {@code chosen} are used wherever {@code wanted} does not give one itself. */
    List<Library> libraries(List<Coordinates> wanted, List<Coordinates> boms, List<Coordinates> chosen)
            throws IOException {
        return resolve(request(wanted, boms, chosen));
    }

    /** The one version of each library that these lead to. It fetches only POMs. */
    List<Coordinates> choose(List<Coordinates> wanted, List<Coordinates> boms) throws IOException {
        PreorderNodeListGenerator nodes = new PreorderNodeListGenerator();
        try {
            context.repositorySystem()
                    .collectDependencies(session, request(wanted, boms, List.of()))
                    .getRoot()
                    .accept(nodes);
        } catch (RepositoryException e) {
            throw new IOException(e.getMessage(), e);
        }
        return nodes.getArtifacts(true).stream()
                .map(ResolverSession::coordinates)
                .toList();
    }

    private CollectRequest request(List<Coordinates> wanted, List<Coordinates> boms, List<Coordinates> chosen)
            throws IOException {
        Map<String, Dependency> managed = new LinkedHashMap<>();
        for (Coordinates bom : boms) {
            for (Dependency entry : describe(artifact(bom)).getManagedDependencies()) {
                managed.putIfAbsent(coordinates(entry.getArtifact()).key(), entry);
            }
        }
        for (Coordinates each : chosen) {
            managed.merge(
                    each.key(),
                    new Dependency(artifact(each), ""),
                    (ofBom, own) -> ofBom.setArtifact(own.getArtifact()));
        }
        List<Dependency> dependencies = new ArrayList<>();
        for (Coordinates coordinates : wanted) {
            Dependency entry = managed.get(coordinates.key());
            if (coordinates.version().isEmpty() && entry == null) {
                throw new IOException(coordinates.key() + " needs a version, as in " + coordinates.key()
                        + ":1.0, or a BOM that gives one, as in group:bom:pom:1.0");
            }
            Dependency named = coordinates.version().isEmpty()
                    ? requireNonNull(entry).setScope("compile")
                    : new Dependency(artifact(coordinates), "compile");
            dependencies.add(named.setArtifact(asPublished(named.getArtifact())));
        }
        return new CollectRequest(dependencies, List.copyOf(managed.values()), mirrored());
    }

    /** A library that only gathers others has no jar, and is asked for as a POM. */
    private Artifact asPublished(Artifact named) {
        if (!named.getExtension().equals("jar") || !named.getClassifier().isEmpty()) {
            return named;
        }
        Artifact pom = new DefaultArtifact(named.getGroupId(), named.getArtifactId(), "pom", named.getVersion());
        try (InputStream xml = Files.newInputStream(fetch(pom))) {
            boolean hasJar =
                    !new MavenXpp3Reader().read(xml, false).getPackaging().equals("pom") || exists(named);
            return hasJar ? named : pom;
        } catch (RepositoryException | IOException | XmlPullParserException reportedLater) {
            return named;
        }
    }

    private boolean exists(Artifact artifact) {
        try {
            return Files.exists(fetch(artifact));
        } catch (RepositoryException missing) {
            return false;
        }
    }

    private Path fetch(Artifact artifact) throws RepositoryException {
        return context.repositorySystem()
                .resolveArtifact(session, new ArtifactRequest(artifact, mirrored(), null))
                .getArtifact()
                .getFile()
                .toPath();
    }

    /** Puts the repositories that the POM declares in {@code declared}. */
    List<Library> dependencies(Path pom, Path folder, Set<String> scopes, Map<String, String> declared)
            throws IOException {
        session.setWorkspaceReader(new LocalPom(pom));
        session.setSystemProperty("basedir", folder.toString());
        session.setSystemProperty("project.basedir", folder.toString());
        session.setSystemProperty("project.baseUri", folder.toUri().toString());
        ArtifactDescriptorResult model = describe(LocalPom.ARTIFACT);
        for (RemoteRepository repository : model.getRepositories()) {
            if (repositories.stream().noneMatch(known -> known.getId().equals(repository.getId()))) {
                repositories.add(repository);
                declared.put(repository.getId(), repository.getUrl());
            }
        }
        List<Dependency> dependencies = model.getDependencies().stream()
                .filter(dependency -> scopes.isEmpty() || scopes.contains(dependency.getScope()))
                .toList();
        return resolve(new CollectRequest(dependencies, model.getManagedDependencies(), mirrored()));
    }

    private ArtifactDescriptorResult describe(Artifact pom) throws IOException {
        try {
            return context.repositorySystem()
                    .readArtifactDescriptor(session, new ArtifactDescriptorRequest(pom, mirrored(), null));
        } catch (RepositoryException e) {
            boolean local = pom.equals(LocalPom.ARTIFACT) && e.getCause() != null;
            throw new IOException(local ? "The POM cannot be read." : null, local ? e.getCause() : e);
        }
    }

    private List<Library> resolve(CollectRequest collect) throws IOException {
        DependencyResult result;
        try {
            result = context.repositorySystem().resolveDependencies(session, new DependencyRequest(collect, null));
        } catch (RepositoryException e) {
            throw new IOException(e.getMessage(), e);
        }
        List<DependencyNode> requested = result.getRoot().getChildren();
        List<Library> libraries = new ArrayList<>();
        for (ArtifactResult found : result.getArtifactResults()) {
            Artifact artifact = found.getArtifact();
            libraries.add(new Library(
                    coordinates(artifact),
                    artifact.getFile().toPath(),
                    requested.contains(found.getRequest().getDependencyNode()),
                    found.getRequest()
                            .getDependencyNode()
                            .getDependency()
                            .getScope()
                            .equals("test")));
        }
        return libraries;
    }

    /** The resolver applies the rest of the settings itself. */
    private static boolean isOffline(Path settings) throws IOException {
        if (!Files.exists(settings)) {
            return false;
        }
        try (InputStream xml = Files.newInputStream(settings)) {
            return new SettingsXpp3Reader().read(xml, false).isOffline();
        } catch (XmlPullParserException e) {
            throw new IOException(settings + " cannot be read.", e);
        }
    }

    /** The repositories, with the mirrors, proxies and credentials of settings.xml applied. */
    private List<RemoteRepository> mirrored() {
        return context.repositorySystem().newResolutionRepositories(session, repositories);
    }

    private Artifact artifact(Coordinates name) {
        ArtifactType type = session.getArtifactTypeRegistry().get(name.type());
        String extension = type != null ? type.getExtension() : name.type().equals("bundle") ? "jar" : name.type();
        String classifier = name.classifier().isEmpty() && type != null ? type.getClassifier() : name.classifier();
        return new DefaultArtifact(name.group(), name.artifact(), classifier, extension, name.version());
    }

    private static Coordinates coordinates(Artifact artifact) {
        return new Coordinates(
                artifact.getGroupId(),
                artifact.getArtifactId(),
                artifact.getExtension(),
                artifact.getClassifier(),
                artifact.getBaseVersion());
    }

    @Override
    public void close() {
        context.close();
    }
}
