package io.es2doris.install;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import io.es2doris.testkit.AwsGateway;
import io.es2doris.testkit.SharedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A fresh copy of the Eclipse installation that stands in for DBeaver's. */
record Installation(Path home) {
    static Installation copyTo(Path home) throws IOException {
        Path original = find(SharedFiles.checkout().resolve("tests/plug-in/host/target/products"), "config.ini")
                .getParent()
                .getParent();
        try (Stream<Path> files = Files.walk(original)) {
            for (Path file : files.toList()) {
                Files.copy(file, home.resolve(original.relativize(file)));
            }
        }
        return new Installation(home);
    }

    void director(String... arguments) throws Exception {
        run(true, "org.eclipse.equinox.p2.director", arguments);
    }

    /** Without boot delegation, so that a package that a manifest fails to import is not found. */
    String probe(String... arguments) throws Exception {
        return run(false, "io.es2doris.probe.application", arguments);
    }

    /** The plug-in's bundles that the next start will load, as {@code name,version}. */
    List<String> bundles() throws IOException {
        return Files.readAllLines(find(home, "bundles.info")).stream()
                .filter(line -> line.matches("io\\.es2doris\\.(?!probe).*"))
                .map(line -> line.replaceFirst("^([^,]*,[^,]*),.*", "$1"))
                .toList();
    }

    private String run(boolean bootDelegation, String application, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=UTF-8",
                "-Duser.home=" + home,
                "-Daws.disableEc2Metadata=true",
                "-Daws.accessKeyId=" + AwsGateway.KEY_ID,
                "-Daws.secretAccessKey=" + AwsGateway.SECRET,
                "-Daws.sessionToken=" + AwsGateway.TOKEN,
                "-Dosgi.compatibility.bootdelegation=" + bootDelegation,
                "-jar",
                find(home, "org.eclipse.equinox.launcher_").toString(),
                "-consoleLog",
                "-nosplash",
                "-data",
                home.resolve("workspace").toString(),
                "-application",
                application));
        command.addAll(List.of(arguments));
        Path log = home.resolve("output.log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (!process.waitFor(3, TimeUnit.MINUTES)) {
            process.destroyForcibly();
            fail(application + " did not end:\n" + Files.readString(log));
        }
        String output = Files.readString(log);
        assertEquals(0, process.exitValue(), output);
        return output;
    }

    private static Path find(Path root, String prefix) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> file.getFileName().toString().startsWith(prefix))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
