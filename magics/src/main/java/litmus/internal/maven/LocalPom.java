package litmus.internal.maven;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.WorkspaceReader;
import org.eclipse.aether.repository.WorkspaceRepository;
import org.jspecify.annotations.Nullable;

/** Offers a file as an artifact, so that the resolver applies its parents, properties, profiles and BOMs. */
final class LocalPom implements WorkspaceReader {
    static final Artifact ARTIFACT = new DefaultArtifact("litmus:notebook:pom:0");

    private final WorkspaceRepository repository = new WorkspaceRepository();
    private final Path file;

    LocalPom(Path file) throws IOException {
        // The resolver skips elements that it does not know, and with them a misspelt dependency.
        try (InputStream xml = Files.newInputStream(file)) {
            new MavenXpp3Reader().read(xml, true);
        } catch (XmlPullParserException e) {
            throw new IOException(String.valueOf(e.getMessage()).replaceFirst("(?s) \\(position: .*", ""));
        }
        this.file = file;
    }

    @Override
    public WorkspaceRepository getRepository() {
        return repository;
    }

    @Override
    public @Nullable File findArtifact(Artifact artifact) {
        return artifact.toString().equals(ARTIFACT.toString()) ? file.toFile() : null;
    }

    @Override
    public List<String> findVersions(Artifact artifact) {
        return List.of();
    }
}
