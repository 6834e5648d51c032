package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Count;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Glob;
import io.es2doris.core.types.DorisVersion;
import io.es2doris.core.types.Precedent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A table while its rules run: all that decides it, the columns so far, and what was found. */
final class TableDraft {
    static final Texts TEXTS = Texts.beside(TableDraft.class);

    final Source source;
    final Profile profile;
    final Precedent precedent;
    final Job job;
    final DorisVersion version;
    /** Whether documents will be copied into it, which needs {@code _id}, {@code _rescued} and so on. */
    final boolean forCopy;

    final Predicate<String> declaredArray;

    final List<Column> columns = new ArrayList<>();
    final Set<String> skipped = new HashSet<>();
    final List<Diagnostic> diagnostics = new ArrayList<>();

    TableDraft(Source source, Profile profile, Precedent precedent, Job job, DorisVersion version) {
        this.source = source;
        this.profile = profile;
        this.precedent = precedent;
        this.job = job;
        this.version = version;
        forCopy = job.isOn(CopyKeys.ENABLED);
        List<String> arrays = new ArrayList<>(job.list(TableKeys.ARRAY_FIELDS));
        source.mappings().forEach(mapping -> arrays.addAll(mapping.arrayHints()));
        declaredArray = Glob.anyOf(arrays);
    }

    void report(PlanCode code, String field, Object... arguments) {
        diagnostics.add(code.at(field, arguments));
    }

    /** The column that a user means by a field path or a column name. {@code _id} is ours even if a field has that name. */
    Optional<Column> find(String reference) {
        return columns.stream()
                .filter(column -> column.settingPath().equals(reference))
                .min(Comparator.comparing(column -> column.field().isPresent()))
                .or(() -> columns.stream()
                        .filter(column -> column.name().equalsIgnoreCase(reference))
                        .findFirst());
    }

    /** Whether the job, the mapping or the documents say that the field holds arrays. */
    boolean holdsSeveral(Field field) {
        return job.get(TableKeys.COLUMN_ARRAY.of(field.path())).orElse(declaredArray.test(field.path()))
                || profile.field(field.path()).multiValued().any();
    }

    boolean has(Content.Meta meta) {
        return columns.stream().anyMatch(column -> column.content() == meta);
    }

    Column replace(Column old, Column changed) {
        columns.set(columns.indexOf(old), changed);
        return changed;
    }

    /** Says how many documents, and whether exactly or in the sample. */
    String evidence(Count count) {
        String key = count.exact() ? "evidence.exact" : "evidence.sampled";
        return TEXTS.get(key, Texts.count(count.documents()), Texts.count(profile.sampled()));
    }

    String sample() {
        return TEXTS.get(profile.sampledEverything() ? "sample.all" : "sample.some", Texts.count(profile.sampled()));
    }

    /** Of a field that is not itself inside a nested one. */
    boolean hasChildTable(Field field) {
        return Child.isPossible(field)
                && job.get(TableKeys.COLUMN_CHILD_TABLE.of(field.path()))
                        .orElseGet(() ->
                                Glob.anyOf(job.list(TableKeys.CHILD_TABLES)).test(field.path()));
    }
}
