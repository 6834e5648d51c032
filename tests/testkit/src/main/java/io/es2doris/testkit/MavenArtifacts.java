package io.es2doris.testkit;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.opensearch.Version;

/** Gets a server through Maven when a test first needs it, so that other builds do not download it. */
public final class MavenArtifacts {
    private static final String GET = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:get";

    private MavenArtifacts() {}

    /** The artifact's file in the local repository. */
    public static synchronized Path resolve(String group, String artifact, String version, String type)
            throws IOException {
        Path repository = localRepository();
        Path file = repository
                .resolve(Path.of(group.replace('.', '/'), artifact, version))
                .resolve(artifact + "-" + version + "." + type);
        // The other test JVM may want the same server.
        try (FileChannel turn = FileChannel.open(
                repository.resolve(".es2doris-lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            turn.lock();
            if (!Files.exists(file)) {
                String coordinates = String.join(":", group, artifact, version, type);
                Commands.run(
                        repository,
                        List.of(
                                "mvn",
                                "-B",
                                "-q",
                                "-Dmaven.repo.local=" + repository,
                                GET,
                                "-Dtransitive=false",
                                "-Dartifact=" + coordinates));
            }
        }
        return file;
    }

    /** The repository that this class path came from, whatever the user's settings call it. */
    private static Path localRepository() throws IOException {
        try {
            Path jar = Path.of(Version.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            // Above the jar are its version, its artifact and the two folders of org.opensearch.
            return jar.toRealPath().resolveSibling("../../../..").normalize();
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }
}
