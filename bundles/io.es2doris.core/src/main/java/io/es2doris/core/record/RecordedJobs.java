package io.es2doris.core.record;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the record back into jobs. */
final class RecordedJobs {
    private static final int CODE_LENGTH = 20;
    /**
     * What only shapes a table, or chooses and paces its documents. Any other setting needs consent, also one that a later
     * release adds.
     */
    private static final Pattern HARMLESS = Pattern.compile(
            "(?s)exclude|merge|groups\\..*|doris\\.version|output\\.table_prefix|table\\.needed_by\\..*"
                    + "|source\\.(index|user|proxy_user|timeout|profile|sample_size|dynamic|encoding|docs_encoding)"
                    + "|copy\\.(enabled|part|route|batch_\\w+|value_limit_mb|readers|loaders|rate_limit|load_timeout|retry_for"
                    + "|label_prefix|follow_interval|catch_up_\\w+|query|time_field|from|to)"
                    + "|table\\.(name|model|include_id|append_only|replication_num|compression|ip_type|array_fields|flatten_fields"
                    + "|key_columns|partition_field|partition_unit|bucket_strategy|buckets|time_zone|unicode_names|comment"
                    + "|child_tables|cluster_by_time|source_time_zone|search_fields|custom_analyzers|types\\..*|columns\\..*)");

    /** What decides who receives the secrets. */
    private static final List<Key<?>> ACCESS = List.of(
            SourceKeys.URL, SourceKeys.CLOUD_ID, SourceKeys.PROXY, SourceKeys.VERIFY_SSL, SourceKeys.CA_FINGERPRINT);

    /** @param subject what consent to it is filed under */
    private record Wanted(String table, Trust.Matter matter, String subject, Origin origin) {}

    private final RecordContents contents;
    private final Job given;
    private final Map<String, String> environment;
    private final Trust trust;

    /** The state's job is laid over the recorded ones. */
    RecordedJobs(RecordContents contents, CopyState state, Map<String, String> environment) throws MigrationException {
        this.contents = contents;
        this.environment = environment;
        given = state.job();
        trust = new Trust(state);
    }

    /** @param tables none for all */
    List<Resumption> resume(Set<String> tables) throws MigrationException {
        List<Wanted> wanted = wanted(tables);
        Set<String> unknown = new TreeSet<>(tables);
        wanted.forEach(one -> unknown.remove(one.table));
        if (wanted.isEmpty() || !unknown.isEmpty()) {
            String database = given.text(JobKeys.DATABASE);
            throw RecordCode.NOTHING_RECORDED.failure(unknown.stream()
                    .map(table -> database + "." + table)
                    .findFirst()
                    .orElse(database));
        }
        String code = Trust.digest(wanted.stream()
                        .map(one -> one.table + Trust.terms(one.origin))
                        .toArray())
                .substring(0, CODE_LENGTH);
        if (given.text(JobKeys.TRUST).equals(code)) {
            wanted.forEach(one -> trust.set(one.matter, one.subject, one.origin, true));
            trust.save();
        }
        // A job makes one table of each source, so a source's second table needs a second job.
        Map<List<String>, Integer> uses = new HashMap<>();
        Map<String, List<Wanted>> byJob = new LinkedHashMap<>();
        for (Wanted one : wanted) {
            int use = uses.merge(List.of(one.origin.job(), one.origin.source()), 1, Integer::sum);
            byJob.computeIfAbsent(one.origin.job() + use, any -> new ArrayList<>())
                    .add(one);
        }
        List<Resumption> resumptions = new ArrayList<>();
        for (List<Wanted> group : byJob.values()) {
            resumptions.add(resume(group, code));
        }
        return resumptions;
    }

    private List<Wanted> wanted(Set<String> tables) {
        Map<String, List<Wanted>> byTable = new TreeMap<>();
        contents.entries.values().stream()
                .collect(Collectors.groupingBy(TableEntry::table))
                .forEach((table, entries) -> {
                    Stream<TableEntry> parts = given.has(CopyKeys.PART)
                            ? entries.stream().filter(entry -> entry.part().equals(CopyKeys.part(given)))
                            : Statuses.latestDivision(entries).stream();
                    // A finished table's rows are its own writers' now, so it is taken only by name.
                    byTable.put(
                            table,
                            parts.filter(entry -> !tables.isEmpty()
                                            || entry.lastRun().state() != MigrationStatus.State.FINISHED)
                                    .map(entry -> new Wanted(table, Trust.Matter.JOB, entry.key(), entry.origin()))
                                    .toList());
                });
        contents.rebuilds.forEach((table, rebuild) -> {
            if (rebuild.unfinished() && given.isOn(CutoverKeys.ENABLED)) {
                byTable.put(table, List.of(new Wanted(table, Trust.Matter.REBUILD, table, rebuild.origin())));
            }
        });
        return byTable.values().stream()
                .flatMap(List::stream)
                .filter(one -> tables.isEmpty() || tables.contains(one.table))
                .toList();
    }

    private Resumption resume(List<Wanted> group, String code) {
        List<String> tables = group.stream().map(Wanted::table).toList();
        try {
            SharedJob shared = contents.jobs.get(group.get(0).origin.job());
            if (shared == null) {
                throw RecordCode.NOTHING_RECORDED.failure(given.text(JobKeys.DATABASE) + "." + tables.get(0));
            }
            Job recorded = recorded(shared, group, Map.of());
            Job secrets = secrets(recorded);
            boolean trusted = group.stream().allMatch(one -> trust.covers(one.matter, one.subject, one.origin));
            List<Diagnostic> doubts = new ArrayList<>(trusted ? List.of() : doubts(recorded, secrets, code));
            List<Key<?>> sent = Lists.filter(
                    secrets.keys(),
                    key -> isSourceSecret(key) && !secrets.text(key).isEmpty());
            // Having read from an address is no consent to send it secrets.
            boolean sentBefore = trusted && recorded.keys().containsAll(sent);
            if (!sent.isEmpty() && !sentBefore && !given.text(JobKeys.TRUST).equals(code)) {
                String access = ACCESS.stream()
                        .filter(recorded::has)
                        .map(key -> key + ": " + recorded.text(key))
                        .collect(Collectors.joining(", "));
                doubts.add(RecordCode.RECORDED_ADDRESS_UNTRUSTED.at("", Texts.oneLine(access), code));
            }
            Job job = (doubts.isEmpty() ? recorded(shared, group, trusted ? environment : Map.of()) : recorded)
                    .overriddenBy(secrets);
            List<Key<?>> missing = recorded.keys().stream()
                    .filter(key -> isSourceSecret(key) && !job.has(key))
                    .toList();
            return new Resumption(tables, job, missing, doubts, code);
        } catch (MigrationException damaged) {
            return new Resumption(tables, Job.EMPTY, List.of(), List.of(damaged.diagnostic()), code);
        }
    }

    private static Job recorded(SharedJob shared, List<Wanted> group, Map<String, String> environment)
            throws MigrationException {
        Job job = SharedJob.parse(shared.text(), environment).only(key -> !key.isIn("indices"));
        Job.Builder names = new Job.Builder();
        for (Wanted one : group) {
            names.put(JobKeys.TABLES.of(one.origin.source()), one.table);
            job = one.origin.own().isEmpty()
                    ? job
                    : job.overlay(SharedJob.parse(one.origin.own(), environment).about(one.origin.source()));
        }
        if (group.size() == 1) {
            names.put(JobKeys.TABLE_NAME, group.get(0).table);
        }
        job = job.overlay(names.build());
        return shared.byName()
                ? job.with(
                        SourceKeys.INDEX,
                        group.stream().map(one -> one.origin.source()).toList())
                : job;
    }

    private static boolean isSourceSecret(Key<?> key) {
        return key.isSecret() && key.isIn("source");
    }

    /** The user's own settings, and from the environment only each secret's usual variable. */
    private Job secrets(Job recorded) throws MigrationException {
        Job job = given.without(JobKeys.TABLE_NAME, JobKeys.TRUST);
        for (Key<?> key : recorded.keys()) {
            String value = environment.get(key.variable());
            if (isSourceSecret(key) && value != null && !job.has(key)) {
                job = job.with(key, value);
            }
        }
        return job;
    }

    private static List<Diagnostic> doubts(Job recorded, Job own, String code) {
        List<Diagnostic> doubts = new ArrayList<>();
        Set<Key<?>> replaced = new HashSet<>(own.keys());
        for (Job.Setting setting : recorded.settings()) {
            Key<?> key = setting.key();
            boolean plain = setting.unsetVariable().isEmpty()
                    && (ACCESS.contains(key)
                            || key.isIn("tables")
                            || key.equals(JobKeys.TABLE_NAME)
                            || HARMLESS.matcher(key.general()).matches());
            if (!plain && !isSourceSecret(key) && !replaced.contains(key)) {
                doubts.add(RecordCode.RECORDED_SETTING_UNTRUSTED.at(
                        key.toString(), Texts.oneLine(String.join("; ", setting.written())), code));
            }
        }
        return doubts;
    }
}
