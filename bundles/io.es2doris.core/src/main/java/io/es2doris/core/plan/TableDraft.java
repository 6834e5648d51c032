package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.profile.Count;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.types.DorisVersion;
import io.es2doris.core.types.Feature;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A table while its rules run: the request, the columns so far, and what was found. */
final class TableDraft {
    final PlanRequest request;
    final TableOptions options;
    final Profile profile;
    final DorisVersion version;
    private static final Texts TEXTS = Texts.beside(TableDraft.class);

    final Texts texts = TEXTS;
    final List<Column> columns = new ArrayList<>();
    final Set<String> skipped = new HashSet<>();
    final List<Diagnostic> diagnostics = new ArrayList<>();

    TableDraft(PlanRequest request) {
        this.request = request;
        options = request.options();
        profile = request.profile();
        version = request.version();
    }

    void report(PlanCode code, String field, Object... arguments) {
        diagnostics.add(code.at(field, arguments));
    }

    /** The column that a user means by a field path or a column name. {@code _id} is ours even if a field has that name. */
    Optional<Column> find(String reference) {
        return first(column -> column.content() instanceof Content.Meta
                        && column.name().equals(reference))
                .or(() -> first(column -> column.content() instanceof Content.Value value
                        && value.settingPath().equals(reference)))
                .or(() -> first(column -> column.name().equalsIgnoreCase(reference)));
    }

    private Optional<Column> first(Predicate<Column> condition) {
        return columns.stream().filter(condition).findFirst();
    }

    Column replace(Column old, Column changed) {
        columns.set(columns.indexOf(old), changed);
        return changed;
    }

    boolean allowsUnicode() {
        return options.unicodeNames() || version.has(Feature.UNICODE_NAMES);
    }

    /** Says how many documents, and whether exactly or in the sample. */
    String evidence(Count count) {
        return texts.get(
                count.exact() ? "evidence.exact" : "evidence.sampled",
                Texts.count(count.documents()),
                Texts.count(profile.sampled()));
    }

    String sample() {
        return texts.get(profile.sampledEverything() ? "sample.all" : "sample.some", Texts.count(profile.sampled()));
    }
}
