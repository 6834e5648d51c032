package io.es2doris.core.record;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.copy.CopySql;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.record.MigrationStatus.State;
import io.es2doris.core.record.RecordRow.Kind;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Turns what one run knows of its tables into rows of the record, and notes that this user has run their job. */
final class RunRows {
    private final CopyState state;
    private final Job job;
    private final LoadingVerb verb;
    private final String run;
    private final Clock clock;
    private final long began;
    private final UnaryOperator<Set<String>> sharedSteps;
    private final Map<Boolean, SharedJob> shared = new HashMap<>();
    /** By table, the journal that {@code --restart} is about to throw away. */
    private final Map<String, String> discarded = new HashMap<>();

    RunRows(CopyState state, LoadingVerb verb, String run, Clock clock) {
        this.state = state;
        this.verb = verb;
        this.run = run;
        this.clock = clock;
        job = state.job();
        began = clock.millis();
        sharedSteps = CopySql.sharedSteps(job);
    }

    /** Its day's row keeps the last verdict of each day, for the report. */
    static List<RecordRow> of(TableEntry entry, Check check) {

        return List.of(Kind.VERDICT.row(entry.key(), check), Kind.DAY.row(check.day() + " " + entry.series(), check));
    }

    /** The jobs that the rows so far refer to. */
    List<RecordRow> jobs() {
        return shared.values().stream()
                .map(one -> Kind.JOB.row(one.name(), one))
                .toList();
    }

    /** @param id of the table that has the name now; 0 if none has */
    List<RecordRow> of(TrackedTable table, TrackedTable.Snapshot news, long id, Trust trust) throws MigrationException {
        String name = table.plan.name();
        Path folder = state.journal(name);
        Origin origin = origin(table.plan.source());
        RunNote note = new RunNote(
                run,
                verb.word(),
                Holder.THIS,
                began,
                clock.millis(),
                job.isOn(CopyKeys.FOLLOW),
                news.state(),
                news.loaded(),
                news.loadedAt(),
                news.currentAt(),
                news.problem());
        List<RecordRow> rows = new ArrayList<>();
        Optional<Ledger> ledger = ledger(table);
        boolean building = verb == LoadingVerb.CUTOVER && id == table.firstId && news.state() != State.COPIED;
        if (verb == LoadingVerb.CUTOVER || (id != table.firstId && table.firstId != 0)) {
            rows.add(Kind.REBUILD.row(name, new Rebuild(origin, note, Rebuild.buildsBeside(folder), building)));
            trust.set(Trust.Matter.REBUILD, name, origin, true);
        }
        if (building || id == 0 || (id == table.firstId && !isItsMigration(table, origin, ledger))) {
            return rows;
        }
        Optional<Boolean> asked = job.forIndex(origin.source()).get(CopyKeys.MIRROR_DELETES);
        TableEntry.Tally earlier = table.before.map(TableEntry::tally).orElse(TableEntry.Tally.NONE);
        TableEntry entry = new TableEntry(
                name,
                id,
                CopyKeys.part(job),
                origin,
                asked.orElse(table.before.filter(TableEntry::mirrorsDeletes).isPresent()),
                ledger.map(known -> TableEntry.Tally.of(known, folder, earlier)).orElse(TableEntry.Tally.NONE),
                Lists.concat(List.of(note), table.before.map(TableEntry::runs).orElse(List.of())));
        rows.add(Kind.TABLE.row(entry.key(), entry));
        news.check().ifPresent(check -> rows.addAll(of(entry, check)));
        ledger.ifPresent(known -> rows.add(Journals.row(entry, known, sharedSteps)));
        ledger.ifPresent(known -> rows.add(Kind.MAPPING.row(
                String.valueOf(id),
                RecordedMapping.of(table.latest, known.terms().table()))));
        trust.set(Trust.Matter.JOB, entry.key(), origin, true);
        trust.set(Trust.Matter.MIRRORING, entry.key(), origin, asked.orElse(false));
        return rows;
    }

    /** Of a table that was there already. It may be somebody else's, which the copy will refuse or only add to. */
    private boolean isItsMigration(TrackedTable table, Origin origin, Optional<Ledger> ledger)
            throws MigrationException {
        if (table.before.isPresent() && table.before.get().origin().isOf(job, origin.source())) {
            return true;
        }
        boolean guest = job.isOn(CopyKeys.APPEND)
                || ledger.filter(known -> known.hasRun(Ledger.APPENDED)).isPresent();
        return ledger.filter(known -> origin.isOf(known.terms())).isPresent() && !(guest && table.before.isPresent());
    }

    private Optional<Ledger> ledger(TrackedTable table) {
        Optional<Ledger> ledger = Journals.ofWrittenTable(state.journal(table.plan.name()));
        String old = discarded.computeIfAbsent(
                table.plan.name(),
                any -> job.isOn(CopyKeys.RESTART) && verb != LoadingVerb.CUTOVER
                        ? ledger.map(Ledger::run).orElse("")
                        : "");
        return ledger.filter(known -> !known.run().equals(old));
    }

    private Origin origin(Source source) throws MigrationException {
        boolean byName = source.kind() != Source.Kind.FAMILY && SharedJob.isChosenByName(job, source.name());
        SharedJob common = shared.get(byName);
        if (common == null) {
            common = SharedJob.of(job, byName);
            shared.put(byName, common);
        }
        return common.originOf(job, Resumption.addressOf(job), source.name(), source.indices());
    }
}
