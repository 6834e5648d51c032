package io.es2doris.core.job;

import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.copy.CopyOptions;
import io.es2doris.core.copy.load.Endpoint;
import io.es2doris.core.copy.load.LoadProperties;
import io.es2doris.core.copy.pace.RateLimit;
import io.es2doris.core.copy.read.Part;
import io.es2doris.core.copy.read.Searcher;
import io.es2doris.core.copy.read.Subset;
import io.es2doris.core.copy.row.ValueLimits;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.Model;
import io.es2doris.core.plan.TablePlan;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The {@code copy} section as the engine takes it: with its defaults, and checked for settings that do not go together. */
record CopySettings(Job job) {
    private static final int BATCH_ROWS = 1_000_000;
    private static final int BATCH_MB = 48;
    /** Enough that a distant cluster's latency is hidden behind the conversion of other pages. */
    private static final int READERS = 6;

    private static final long HEAP_PER_READER = 32 << 20;
    private static final int LOADERS = 3;
    private static final int LOAD_TIMEOUT_SECONDS = 600;
    private static final int RETRY_SECONDS = 45;
    /** Following is unattended, and should outlast the restart of a server. */
    private static final int FOLLOWING_RETRY_SECONDS = 900;

    private static final int FOLLOW_SECONDS = 5;
    private static final int OVERLAP_SECONDS = 300;

    CopySettings checked() throws MigrationException {
        for (Job.Setting setting : job.settings()) {
            // A query that names an unset variable would otherwise count as no query.
            if (!setting.unsetVariable().isEmpty()
                    && (!setting.key().isSecret() || setting.key().path().get(0).equals("copy"))) {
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
                    Texts.beside(CopyCode.class).get("form.later", CopyKeys.FROM));
        }
        needs(CopyKeys.CATCH_UP_OVERLAP, CopyKeys.CATCH_UP_FIELD);
        clash(SourceKeys.DOCS, CopyKeys.QUERY, CopyKeys.TIME_FIELD, CopyKeys.PART, CopyKeys.CATCH_UP_FIELD);
        clash(CopyKeys.TO_DIR, CopyKeys.SQL_BEFORE, CopyKeys.SQL_AFTER);
        for (Key<Boolean> inDoris : List.of(CutoverKeys.DELETES, CutoverKeys.ADD_COLUMNS, CutoverKeys.VIEWS)) {
            if (job.isOn(inDoris)) {
                clash(CopyKeys.TO_DIR, inDoris);
            }
        }
        if (job.isOn(CopyKeys.FOLLOW)) {
            clash(SourceKeys.DOCS, CopyKeys.FOLLOW);
        }
        if (!job.has(SourceKeys.DOCS) && (!SourceKeys.namesCluster(job) || job.has(SourceKeys.TEMPLATE))) {
            throw (SourceKeys.PLACES.stream().anyMatch(job::has) ? CopyCode.COPY_NEEDS_DOCUMENTS : JobCode.NO_SOURCE)
                    .failure("");
        }
        subset();
        LoadProperties.check(loadProperties());
        loadUrls();
        backends();
        return this;
    }

    private void needs(Key<?> key, Key<?> other) throws MigrationException {
        if (job.has(key) && !job.has(other)) {
            throw CopyCode.COPY_OPTION_NEEDS.failure(key.toString(), other);
        }
    }

    private void clash(Key<?> key, Key<?>... others) throws MigrationException {
        for (Key<?> other : others) {
            if (job.has(key) && job.has(other)) {
                throw CopyCode.COPY_OPTION_CLASH.failure(other.toString(), key);
            }
        }
    }

    /** A misspelt date field would match nothing, and the copy would succeed with no rows. */
    void check(TablePlan table) throws MigrationException {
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

    Subset subset() throws MigrationException {
        Subset subset = Subset.ALL.in(job.get(CopyKeys.PART).orElse(Part.WHOLE));
        if (!job.text(CopyKeys.QUERY).isBlank()) {
            subset = subset.matching(job.text(CopyKeys.QUERY));
        }
        return job.has(CopyKeys.TIME_FIELD)
                ? subset.between(job.text(CopyKeys.TIME_FIELD), job.get(CopyKeys.FROM), job.get(CopyKeys.TO))
                : subset;
    }

    /** 0 for a whole copy. */
    int part() {
        return job.get(CopyKeys.PART)
                .filter(part -> !part.isWhole())
                .map(Part::number)
                .orElse(0);
    }

    int readers() {
        long affordable = Math.max(1, Math.min(READERS, Runtime.getRuntime().maxMemory() / HEAP_PER_READER));
        return job.get(CopyKeys.READERS).orElse((int) affordable);
    }

    int loaders() {
        return job.get(CopyKeys.LOADERS).orElse(LOADERS);
    }

    /** @param sharers how many tables are copied at once; no more than there are readers or loaders */
    CopyOptions options(TablePlan table, int sharers) throws MigrationException {
        return new CopyOptions(
                subset(),
                limits(table),
                batchRows(),
                (long) job.get(CopyKeys.BATCH_MB).orElse(BATCH_MB) << 20,
                readers() / sharers,
                loaders() / sharers,
                job.get(CopyKeys.CATCH_UP_FIELD),
                seconds(CopyKeys.CATCH_UP_OVERLAP, OVERLAP_SECONDS));
    }

    ValueLimits limits(TablePlan table) {
        ValueLimits limits = job.get(CopyKeys.VALUE_LIMIT_MB)
                .map(megabytes -> ValueLimits.ofBytes(megabytes << 20))
                .orElseGet(() -> ValueLimits.of(table.version()));
        return job.has(CopyKeys.TO_DIR) ? limits.forFiles() : limits;
    }

    private int batchRows() {
        return job.get(CopyKeys.BATCH_ROWS).orElse(BATCH_ROWS);
    }

    Searcher searcher(Cluster cluster) {
        return new Searcher(cluster, patience(), rateLimit(), batchRows());
    }

    RateLimit rateLimit() {
        return job.get(CopyKeys.RATE_LIMIT).map(RateLimit::new).orElse(RateLimit.NONE);
    }

    Duration patience() {
        return seconds(CopyKeys.RETRY_FOR, job.isOn(CopyKeys.FOLLOW) ? FOLLOWING_RETRY_SECONDS : RETRY_SECONDS);
    }

    Duration loadTimeout() {
        return seconds(CopyKeys.LOAD_TIMEOUT, LOAD_TIMEOUT_SECONDS);
    }

    Duration followInterval() {
        return seconds(CopyKeys.FOLLOW_INTERVAL, FOLLOW_SECONDS);
    }

    private Duration seconds(Key<Integer> key, int usual) {
        return Duration.ofSeconds(job.get(key).orElse(usual));
    }

    String labelPrefix() {
        return job.get(CopyKeys.LABEL_PREFIX).orElse("es2doris");
    }

    List<Endpoint> loadUrls() throws MigrationException {
        return Endpoint.parse(job.get(CopyKeys.LOAD_URLS).orElse(List.of()), Endpoint.FRONT_END_PORT);
    }

    List<Endpoint> backends() throws MigrationException {
        return Endpoint.parse(job.get(CopyKeys.BACKENDS).orElse(List.of()), Endpoint.BACK_END_PORT);
    }

    Map<String, String> loadProperties() {
        return job.names(CopyKeys.LOAD_PROPERTY).stream()
                .collect(Collectors.toMap(name -> name, name -> job.text(CopyKeys.LOAD_PROPERTY.of(name))));
    }
}
