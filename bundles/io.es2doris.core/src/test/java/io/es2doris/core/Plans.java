package io.es2doris.core;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.source.Survey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Assumptions;

/** Plans a mapping the way a job does, for tests of the rules. Single quotes in JSON stand for double ones. */
public final class Plans {
    private Plans() {}

    public static String json(String text) {
        return text.replace('\'', '"');
    }

    public static Job job(String yaml) {
        try {
            return JobFile.parse("job.yaml", yaml, Map.of());
        } catch (MigrationException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    public static List<Source> sources(String text) {
        try {
            return FileCatalog.ofText("t", json(text)).sources();
        } catch (MigrationException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    /** From the inside of {@code properties}. */
    public static Source source(String fields) {
        return sources("{'mappings': {'properties': {" + fields + "}}}").get(0);
    }

    public static TablePlan table(String fields, String yaml) {
        return table(source(fields), Profile.NONE, yaml);
    }

    public static TablePlan table(Source source, Profile profile, String yaml) {
        return Plan.of(job(yaml), new Survey(List.of(new Survey.Item(source, profile)), List.of()), Optional.empty())
                .tables()
                .get(0);
    }

    public static String columns(TablePlan table) {
        return table.columns().stream()
                .map(column -> column.name() + " " + column.type().sql() + (column.nullable() ? "" : " NOT NULL"))
                .collect(Collectors.joining("; "));
    }

    public static String codes(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .map(diagnostic -> diagnostic.code().name())
                .distinct()
                .sorted()
                .collect(Collectors.joining(" "));
    }

    public static Diagnostic diagnostic(TablePlan table, Code code) {
        return table.diagnostics().stream()
                .filter(found -> found.code() == code)
                .findFirst()
                .orElseThrow(() -> new AssertionError(code + " is not among " + codes(table.diagnostics())));
    }

    /** The repository's root. Tests run in their module's folder. */
    public static Path checkout() {
        return Path.of("").toAbsolutePath().getParent().getParent();
    }

    public static Path shared(String name) {
        Path path = checkout().resolveSibling("shared").resolve(name);
        Assumptions.assumeTrue(Files.exists(path), "The public test files are not beside the checkout: " + path);
        return path;
    }
}
