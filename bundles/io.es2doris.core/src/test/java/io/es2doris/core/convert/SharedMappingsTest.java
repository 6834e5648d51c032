package io.es2doris.core.convert;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.DiagnosticGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedMappingsTest {
    private static Conversion convert(Path file, String yaml) throws MigrationException {
        Job job = Plans.job(yaml).with(SourceKeys.FILE, file.toString());
        return Migration.of(job).convert(Progress.NONE);
    }

    @Test
    void allButFourConvertAndThoseSayWhy() throws IOException {
        Map<String, String> refused = new TreeMap<>();
        List<Path> files;
        try (Stream<Path> all = Files.list(Plans.shared("mappings"))) {
            files = all.filter(path -> path.toString().endsWith(".json")).toList();
        }
        for (Path file : files) {
            try {
                Conversion conversion = convert(file, "");
                if (conversion.severity() == Severity.ERROR
                        || !conversion.output().startsWith("CREATE TABLE")) {
                    refused.put(
                            file.getFileName().toString(),
                            Plans.codes(conversion.plan().allDiagnostics()));
                }
            } catch (MigrationException e) {
                refused.put(file.getFileName().toString(), e.diagnostic().code().name());
            }
        }
        assertEquals(46, files.size() - refused.size());
        assertEquals(
                Map.of(
                        "catalog-traces-malformed.json",
                        "JSON_SYNTAX",
                        "jaeger-span-es5.json",
                        "JSON_SYNTAX",
                        "doris-es7-only-dynamic.json",
                        "NO_FIELDS",
                        "ecs-composable.json",
                        "COMPONENT_MISSING NO_FIELDS TABLE_RENAMED"),
                refused);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "table: {flatten_fields: '*'}"})
    void theCommonSchemaGivesAScreenful(String yaml) throws MigrationException {
        int lines = DiagnosticGroup.of(convert(Plans.shared("mappings/ecs-legacy.json"), yaml)
                        .plan()
                        .allDiagnostics())
                .size();
        assertTrue(lines > 0 && lines <= 12, lines + " lines");
    }
}
