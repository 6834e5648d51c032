package io.es2doris.core.state;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.Job;
import io.es2doris.core.source.DocumentSource;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Subset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Holds a job to the terms on which its tables' copies began. */
public final class CopyTerms {
    private static final Texts TEXTS = Texts.beside(CopyTerms.class);

    private CopyTerms() {}

    public static Terms of(Job job, DocumentSource source, TablePlan table) throws MigrationException {
        return new Terms(
                table.source().name(),
                source.address(),
                Subset.of(job.forIndex(table.source().name())).fingerprint(),
                settings(job, table),
                TableShapes.of(table));
    }

    /** A digest of what the user chose for the table. */
    public static String settings(Job job, TablePlan table) {
        Map<String, List<String>> settings = new TreeMap<>();
        job.forIndex(table.source().name()).settings().forEach(setting -> {
            List<String> path = setting.key().path();
            if (setting.key().general().startsWith("table.")) {
                settings.put(
                        String.join(".", path.subList(path.get(0).equals("table") ? 1 : 2, path.size())),
                        setting.texts());
            }
        });
        // A cluster's mapping may grow; a file's is the user's own, like a setting.
        String mapping = table.source().kind() == Source.Kind.FILE
                ? TableShapes.of(table).fingerprint()
                : "";
        return CopyState.digest(settings + mapping);
    }

    /** The plan to go on with. */
    public static TablePlan resume(DocumentSource source, TablePlan table, Terms before, Terms now)
            throws MigrationException {
        requireSame(table, "terms.source", before.source(), now.source());
        requireSame(table, "terms.subset", before.subset(), now.subset());
        if (!source.mayHaveMovedFrom(before.address())) {
            requireSame(table, "terms.dump", before.address(), now.address());
        }
        String difference = TableShapes.difference(before.table(), now.table());
        if (!before.settings().equals(now.settings()) && !difference.isEmpty()) {
            throw JournalCode.PLAN_CHANGED.failure(table.name(), difference);
        }
        return TableShapes.pin(table, before.table());
    }

    private static void requireSame(TablePlan table, String what, String before, String now) throws MigrationException {
        if (!before.equals(now)) {
            throw SourceCode.SOURCE_CHANGED.failure(table.name(), TEXTS.get(what, before), TEXTS.get(what, now));
        }
    }
}
