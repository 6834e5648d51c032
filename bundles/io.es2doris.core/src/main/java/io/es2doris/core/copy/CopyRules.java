package io.es2doris.core.copy;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.repair.Consent;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.sink.doris.Endpoint;
import io.es2doris.core.sink.doris.LoadProperties;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Subset;
import io.es2doris.core.types.Model;
import java.util.List;
import java.util.Optional;

/** Refuses settings of a copy that do not go together, or not with its table. No I/O. */
public record CopyRules(Job job) {
    /** The job as a copy. */
    public static Job checked(Job job) throws MigrationException {
        new CopyRules(job).check();
        return job.with(CopyKeys.ENABLED, true);
    }

    private void check() throws MigrationException {
        for (Job.Setting setting : job.settings()) {
            // A query that names an unset variable would otherwise count as no query.
            if (!setting.unsetVariable().isEmpty()
                    && (!setting.key().isSecret() || setting.key().isIn("copy"))) {
                throw JobCode.VARIABLE_UNSET.failure(setting.key().toString(), setting.unsetVariable());
            }
        }
        needs(CopyKeys.FROM, CopyKeys.TIME_FIELD);
        needs(CopyKeys.TO, CopyKeys.TIME_FIELD);
        if (!job.has(CopyKeys.TO)) {
            needs(CopyKeys.TIME_FIELD, CopyKeys.FROM);
        }
        if (job.get(CopyKeys.FROM)
                .flatMap(from -> job.get(CopyKeys.TO).map(to -> !from.isBefore(to)))
                .orElse(false)) {
            throw JobCode.BAD_VALUE.failure(
                    "",
                    CopyKeys.TO,
                    job.text(CopyKeys.TO),
                    Texts.beside(CopyKeys.class).get("form.later", CopyKeys.FROM));
        }
        needs(CopyKeys.CATCH_UP_OVERLAP, CopyKeys.CATCH_UP_FIELD);
        clash(SourceKeys.DOCS, CopyKeys.QUERY, CopyKeys.TIME_FIELD, CopyKeys.PART, CopyKeys.CATCH_UP_FIELD);
        clash(CopyKeys.TO_DIR, CopyKeys.SQL_BEFORE, CopyKeys.SQL_AFTER);
        for (Key<Boolean> inDoris :
                List.of(CutoverKeys.DELETES, CopyKeys.MIRROR_DELETES, CutoverKeys.ADD_COLUMNS, CutoverKeys.VIEWS)) {
            if (job.isOn(inDoris)) {
                clash(CopyKeys.TO_DIR, inDoris);
            }
        }
        if (job.isOn(CopyKeys.FOLLOW)) {
            clash(SourceKeys.DOCS, CopyKeys.FOLLOW);
        }
        if (!job.has(SourceKeys.DOCS) && (!SourceKeys.namesCluster(job) || job.has(SourceKeys.TEMPLATE))) {
            throw (SourceKeys.LOCATIONS.stream().anyMatch(job::has)
                            ? SourceCode.COPY_NEEDS_DOCUMENTS
                            : JobCode.NO_SOURCE)
                    .failure("");
        }
        Subset.of(job);
        LoadProperties.check(job.byName(CopyKeys.LOAD_PROPERTY));
        Endpoint.parse(job.list(CopyKeys.LOAD_URLS), Endpoint.FRONT_END_PORT);
        Endpoint.parse(job.list(CopyKeys.BACKENDS), Endpoint.BACK_END_PORT);
    }

    private void needs(Key<?> key, Key<?> other) throws MigrationException {
        if (job.has(key) && !job.has(other)) {
            throw JobCode.COPY_OPTION_NEEDS.failure(key.toString(), other);
        }
    }

    private void clash(Key<?> key, Key<?>... others) throws MigrationException {
        for (Key<?> other : others) {
            if (job.has(key) && job.has(other)) {
                throw JobCode.COPY_OPTION_CLASH.failure(other.toString(), key);
            }
        }
    }

    /** A misspelt date field would match nothing, and the copy would succeed with no rows. */
    static void check(Job job, TablePlan table) throws MigrationException {
        for (Key<String> key : List.of(CopyKeys.TIME_FIELD, CopyKeys.CATCH_UP_FIELD)) {
            if (job.has(key)
                    && table.fields().stream()
                            .flatMap(Field::tree)
                            .noneMatch(field -> field.path().equals(job.text(key))
                                    && List.of("date", "date_nanos", "alias").contains(field.type()))) {
                throw CopyCode.NOT_A_DATE_FIELD.failure(
                        job.text(key), key, table.source().name());
            }
        }
        if (job.has(CopyKeys.TO_DIR) && !table.children().isEmpty()) {
            throw JobCode.COPY_OPTION_CLASH.failure(TableKeys.CHILD_TABLES.toString(), CopyKeys.TO_DIR);
        }
        Optional<Source.Member> unsequenced = table.source().members().stream()
                .filter(member -> !member.sequenced())
                .findFirst();
        if (unsequenced.isPresent()
                && job.has(CopyKeys.CATCH_UP_FIELD)
                && table.layout().model() != Model.UNIQUE) {
            throw CopyCode.CATCH_UP_NEEDS_UNIQUE.failure(table.name());
        }
        if (unsequenced.isPresent() && job.isOn(CopyKeys.FOLLOW) && !job.has(CopyKeys.CATCH_UP_FIELD)) {
            throw CopyCode.FOLLOW_NEEDS_FIELD.failure(unsequenced.get().index());
        }
    }

    static boolean verifies(Job job) {
        return job.isOn(CopyKeys.VERIFY) || needsProof(job);
    }

    /** Whether the job has asked for something that only a whole comparison gives. */
    static boolean needsProof(Job job) {
        return job.has(CopyKeys.SQL_AFTER) || Consent.of(job, true).deletes();
    }
}
