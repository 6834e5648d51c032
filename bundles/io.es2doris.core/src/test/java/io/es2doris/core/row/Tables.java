package io.es2doris.core.row;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.SourceJson;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.plan.TablePlanner;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.source.Survey;
import io.es2doris.core.types.DorisVersion;
import io.es2doris.core.types.Precedent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Tables planned for a copy, and their rows. */
final class Tables {
    private Tables() {}

    static TablePlan ofFields(String properties, String options) throws MigrationException {
        return of("{\"mappings\":{\"properties\":{" + properties + "}}}", options, DorisVersion.OLDEST);
    }

    /** @param options the inside of a YAML map, as in a job's table section */
    static TablePlan of(String mappings, String options, DorisVersion version) throws MigrationException {
        return of(FileCatalog.ofText("t", mappings).sources(), options, version);
    }

    static TablePlan of(List<Source> sources, String options, DorisVersion version) throws MigrationException {
        Source source = sources.size() == 1 ? sources.get(0) : Source.merge("t", sources);
        Job job = JobFile.parse("job", "{copy: {enabled: true}, table: {" + options + "}}", Map.of());
        return TablePlanner.plan(
                "t", new Survey.Item(source, Profile.NONE), Precedent.NONE, job, version, OptionalInt.empty());
    }

    static Row row(TablePlan plan, String source) {
        return new RowConverter(plan).convert(Document.of("t", "1", source));
    }

    static JsonNode json(String text) {
        try {
            return SourceJson.tree(Document.of("", "", text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The columns that have a value, without the identity and the batch. */
    static JsonNode values(Row row) {
        row.reject().ifPresent(cause -> {
            throw new AssertionError(cause.message());
        });
        RowBuffer line = new RowBuffer(0);
        row.appendFileLine(line, 1);
        ObjectNode values = ((ObjectNode) json(line.toString())).remove(List.of("_id", "_index", "_routing", "_batch"));
        values.properties().removeIf(member -> member.getValue().isNull());
        return values;
    }
}
