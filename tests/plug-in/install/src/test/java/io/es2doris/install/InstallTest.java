package io.es2doris.install;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.testkit.AwsGateway;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallTest {
    private static final String FEATURE = "io.es2doris.feature.feature.group";

    @AutoClose
    private final FaultyProxy gateway = new FaultyProxy(SearchServers.openSearch());

    @Test
    void upgradesAnOlderVersionThenConvertsInsideOsgiAndUninstalls(@TempDir Path folder) throws Exception {
        Installation eclipse = Installation.copyTo(folder.resolve("eclipse"));
        Path older = folder.resolve("older");
        UpdateSite.copyAsVersion("0.0.1", older);
        eclipse.director("-repository", older.toUri().toString(), "-installIU", FEATURE);
        assertEquals(bundles("0.0.1"), eclipse.bundles());

        String zip = "jar:" + UpdateSite.ZIP.toUri() + "!/";
        eclipse.director("-repository", zip, "-uninstallIU", FEATURE, "-installIU", FEATURE);
        assertEquals(bundles(UpdateSite.version()), eclipse.bundles());

        String output = eclipse.probe(jobOnARealServer(folder).toString());
        assertEquals(
                List.of(
                        "Loaded FileImportWizard",
                        "Loaded ImportHandler",
                        "Loaded MigrationTask",
                        "Loaded MigrationsHandler",
                        "Loaded MigrationsView",
                        "Loaded TargetTester"),
                output.lines()
                        .filter(line -> line.startsWith("Loaded"))
                        .sorted()
                        .toList());
        String ddl = ".*CREATE TABLE.*`sold` +DATE.*`tags` +ARRAY<.*";
        assertTrue(output.matches("(?s)" + ddl + "From the workbook:" + ddl), output);
        assertTrue(output.contains("array_contains(`tags`, 'gift')"), output);

        eclipse.director("-uninstallIU", FEATURE);
        assertEquals(List.of(), eclipse.bundles());
    }

    /** Only the documents show that {@code tags} is an array, so this takes YAML, signed HTTP, JSON and dates. */
    private Path jobOnARealServer(Path folder) throws Exception {
        SearchServer server = SearchServers.openSearch();
        String index = server.createIndex(
                "sales",
                """
                {"mappings": {"properties": {
                  "sold": {"type": "date", "format": "yyyy/MM/dd"},
                  "tags": {"type": "keyword"}}}}
                """);
        server.index(index, "{\"sold\": \"2024/02/29\", \"tags\": [\"new\", \"gift\"]}");
        gateway.on(any -> true, new AwsGateway("es")).always();
        return Files.writeString(
                folder.resolve("job.yaml"),
                "source: {url: '%s', index: %s, aws_service: es, aws_region: %s}"
                        .formatted(gateway.url(), index, AwsGateway.REGION));
    }

    private static List<String> bundles(String version) {
        return Stream.of("core", "dbeaver", "ui")
                .map(name -> "io.es2doris." + name + "," + version)
                .toList();
    }
}
