package io.es2doris.cli;

import io.es2doris.core.net.Http;
import io.es2doris.core.net.Route;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hc.client5.http.classic.HttpClient;
import org.apache.hc.core5.http.HttpHost;

/** Loads the classes that commands need, for the launcher to archive. It uses no network, and leaves no file. */
public final class ClassPreloader {
    /** What only a server would make them load. */
    private static final Pattern WANTED = Pattern.compile("(io/es2doris/core|java/sql"
            + "|org/apache/hc(?!.*/(async|nio|reactor|bootstrap|cookie|compress|http2)/)"
            + "|com/mysql/cj(?!/(x|xdevapi|protocol/x)/))/.*\\.class");

    private ClassPreloader() {}

    /** Takes a mapping file. */
    public static void main(String[] arguments) throws IOException, URISyntaxException {
        run("-i", arguments[0]);
        copyToFiles(arguments[0]);
        new Http(Route.DIRECT, Optional.empty(), Optional.empty(), Duration.ZERO).close();
        FileSystem modules = FileSystems.getFileSystem(URI.create("jrt:/"));
        loadAll(modules.getPath("/modules/java.sql"));
        loadJarOf(ClassPreloader.class);
        loadJarOf(HttpClient.class);
        loadJarOf(HttpHost.class);
        for (Driver driver : DriverManager.drivers().toList()) {
            loadJarOf(driver.getClass());
        }
    }

    private static void copyToFiles(String mapping) throws IOException {
        Path folder = Files.createTempDirectory("es2doris");
        try {
            Path dump = Files.writeString(folder.resolve("dump"), "{\"@timestamp\": \"2024-01-01T00:00:00Z\"}");
            Path job = Files.writeString(folder.resolve("job.yaml"), "source:\n  profile: true\n");
            // The second reads what the first has stored.
            for (int run = 0; run < 2; run++) {
                run(
                        "copy",
                        "-f",
                        job,
                        "-i",
                        mapping,
                        "--docs",
                        dump,
                        "--to-dir",
                        folder.resolve("rows"),
                        "--state-dir",
                        folder);
            }
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    private static void run(Object... arguments) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        Main.run(
                new Console(InputStream.nullInputStream(), nowhere, nowhere, Map.of(), false, new AtomicBoolean()),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    }

    private static void loadJarOf(Class<?> member) throws IOException, URISyntaxException {
        URI location =
                member.getProtectionDomain().getCodeSource().getLocation().toURI();
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(location))) {
            loadAll(jar.getPath("/"));
        }
    }

    private static void loadAll(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            files.map(file -> root.relativize(file).toString())
                    .filter(WANTED.asMatchPredicate())
                    .forEach(ClassPreloader::load);
        }
    }

    private static void load(String file) {
        try {
            Class.forName(
                    file.replace(".class", "").replace('/', '.'),
                    !file.startsWith("org"),
                    ClassPreloader.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError needsAnotherLibrary) {
            // Then no command can use it either.
        }
    }
}
