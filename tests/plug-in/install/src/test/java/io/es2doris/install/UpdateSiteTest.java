package io.es2doris.install;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.testkit.SharedFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UpdateSiteTest {
    @Test
    void holdsOurThreeBundlesAtTheProjectsVersion() throws Exception {
        String version = UpdateSite.version();
        assertEquals(UpdateSite.RELEASE, version.replaceFirst("\\.\\d{12}$", "-SNAPSHOT"));
        assertEquals(
                Stream.of("core", "dbeaver", "ui")
                        .map(name -> "io.es2doris." + name + "_" + version + ".jar")
                        .toList(),
                UpdateSite.jars("plugins").stream()
                        .map(jar -> jar.getFileName().toString())
                        .toList());
    }

    @Test
    void everyBundleCarriesTheLicenceAndNoDBeaverClass() throws Exception {
        for (Path bundle : UpdateSite.jars("plugins")) {
            try (JarFile jar = new JarFile(bundle.toFile())) {
                assertNotNull(jar.getEntry("META-INF/LICENSE"), jar.getName());
                assertNotNull(jar.getEntry("META-INF/NOTICE"), jar.getName());
                assertFalse(jar.stream().anyMatch(entry -> entry.getName().startsWith("org/jkiss/")), jar.getName());
            }
        }
    }

    @Test
    void usesOnlyWhatLinksInEverySupportedDBeaver() throws Exception {
        List<String> command = new ArrayList<>();
        command.add(SharedFiles.require("tools/dbeaver-link-check").toString());
        UpdateSite.jars("plugins").forEach(jar -> command.add(jar.toString()));
        Process check = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(check.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        List<String> lines = output.lines().toList();
        assertTrue(lines.get(lines.size() - 1).matches("[1-9]\\d* DBeaver members used.*"), output);
        assertEquals(
                Files.readAllLines(SharedFiles.checkout().resolve("releng/dbeaver-api/checked-in-source.txt")),
                lines.subList(0, lines.size() - 1).stream()
                        .map(problem -> problem.replaceFirst("^unknown ", ""))
                        .toList());
    }
}
