package io.es2doris.core.record;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.plan.Child;
import io.es2doris.core.record.MigrationStatus.State;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Part;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.Spool;
import io.es2doris.core.text.Lists;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Adds the record's rows up to one status for each table. */
final class Statuses {
    private final RecordContents contents;
    private final CopyState state;
    private final long now;
    private final Map<String, Lease> held;
    /** By run. That of a killed follower still says how far it came. */
    private final Map<String, Lease> leases = new HashMap<>();

    private final Map<String, Job> parsed = new HashMap<>();

    Statuses(RecordContents contents, CopyState state, long now) {
        this.contents = contents;
        this.state = state;
        this.now = now;
        held = RecordContents.byTable(contents.leases.stream());
        Lists.concat(contents.lapsedLeases, contents.leases).forEach(lease -> leases.put(lease.run(), lease));
    }

    List<MigrationStatus> all() {
        Map<String, List<TableEntry>> byTable = new TreeMap<>();
        contents.entries.values().forEach(entry -> byTable.computeIfAbsent(entry.table(), any -> new ArrayList<>())
                .add(entry));
        contents.rebuilds.forEach((table, rebuild) -> {
            if (rebuild.unfinished()) {
                byTable.putIfAbsent(
                        table,
                        List.of(new TableEntry(
                                table,
                                0,
                                Part.WHOLE,
                                rebuild.origin(),
                                false,
                                TableEntry.Tally.NONE,
                                List.of(rebuild.run()))));
            }
        });
        return byTable.values().stream()
                .map(Statuses::latestDivision)
                .map(this::status)
                .toList();
    }

    /** A table may have been copied in parts, and then caught up whole. */
    static List<TableEntry> latestDivision(List<TableEntry> entries) {
        int parts = Collections.max(entries, Comparator.comparingLong(entry -> entry.lastRun()
                        .began()))
                .part()
                .count();
        return entries.stream().filter(entry -> entry.part().count() == parts).toList();
    }

    private MigrationStatus status(List<TableEntry> parts) {
        TableEntry first = parts.get(0);
        String table = first.table();
        Optional<Lease> lease = Optional.ofNullable(held.get(table));
        Optional<Rebuild> rebuild = Optional.ofNullable(contents.rebuilds.get(table));
        Optional<RunNote> unfinished = rebuild.filter(Rebuild::unfinished).map(Rebuild::run);
        boolean whole = parts.size() == first.part().count();
        State left = Collections.min(
                parts.stream().map(part -> ended(part.lastRun())).toList());
        long currentAt = whole
                ? parts.stream()
                        .mapToLong(part -> currentAt(part.lastRun()))
                        .min()
                        .orElse(0)
                : 0;
        Map<String, Long> rescued = new HashMap<>();
        parts.forEach(part -> part.tally().rescued().forEach((field, count) -> rescued.merge(field, count, Long::sum)));
        Optional<Check> verdict =
                parts.stream().map(this::verdict).reduce(Check::plus).filter(check -> whole && check.at() > 0);
        List<String> rejectsAt = parts.stream()
                .map(part -> part.tally().rejectsAt())
                .filter(place -> !place.isEmpty())
                .toList();
        return new MigrationStatus(
                table,
                first.origin().address(),
                first.origin().source(),
                first.origin().indices(),
                Lists.map(first.tally().childColumns(), column -> Child.name(table, column)),
                settings(first),
                lease.filter(run -> !run.run().equals(first.lastRun().id())
                                || first.lastRun().state().isRunning())
                        .map(Lease::state)
                        .orElse(whole || left == State.FAILED ? left : State.STOPPED),
                lease.map(Lease::holder),
                first.lastRun().following(),
                first.mirrorsDeletes(),
                Optional.of(Duration.ofSeconds(Math.max(0, now - currentAt) / 1000))
                        .filter(any -> currentAt > 0 && left != State.FINISHED),
                verdict,
                verdict.isPresent()
                        && parts.stream()
                                .anyMatch(part -> part.lastRun().loadedAt()
                                        > verdict(part).at()),
                parts.stream().mapToLong(part -> part.tally().loaded()).sum(),
                parts.stream().mapToLong(part -> part.tally().rejected()).sum(),
                rescued,
                rejectsAt.stream()
                        .findAny()
                        .map(any -> state.journal(table).resolve(Spool.REJECTS))
                        .filter(Files::exists),
                String.join(", ", rejectsAt),
                rebuild.flatMap(last -> last.kept(table, contents.tableIds.keySet())),
                unfinished.isPresent() && lease.isEmpty(),
                Stream.concat(unfinished.stream(), parts.stream().flatMap(part -> part.runs().stream()))
                        .distinct()
                        .sorted(Comparator.comparingLong(RunNote::began).reversed())
                        .toList());
    }

    private Check verdict(TableEntry entry) {
        return contents.verdicts.getOrDefault(entry.key(), Check.NONE);
    }

    private Job settings(TableEntry entry) {
        Origin origin = entry.origin();
        try {
            SharedJob shared = contents.jobs.get(origin.job());
            if (shared != null && !parsed.containsKey(origin.job())) {
                parsed.put(origin.job(), SharedJob.parse(shared.text(), Map.of()));
            }
            return parsed.getOrDefault(origin.job(), Job.EMPTY).overlay(SharedJob.parse(origin.own(), Map.of()));
        } catch (MigrationException unreadable) {
            // It says why when the table is resumed.
            return Job.EMPTY;
        }
    }

    /** One that has no lease is at work no longer. */
    private static State ended(RunNote run) {
        return run.state().isRunning() ? State.STOPPED : run.state();
    }

    private long currentAt(RunNote run) {
        Lease lease = leases.get(run.id());
        return lease != null && run.state() == State.FOLLOWING
                ? Math.max(lease.currentAt(), run.currentAt())
                : run.currentAt();
    }
}
