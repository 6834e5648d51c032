package io.es2doris.core.record;

import io.es2doris.core.copy.CopySql;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.Target;
import io.es2doris.core.plan.Content;
import io.es2doris.core.record.MigrationStatus.State;
import io.es2doris.core.record.RecordRow.Kind;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Part;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.SavedCopy;
import io.es2doris.core.state.Terms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes rows for the copies that only a state directory knows: an earlier release's, or those of a user without a record. */
final class Takeover {
    private final RecordTable table;
    private final CopyState state;
    private final RecordContents contents;
    private final Trust trust;
    private final Progress progress;
    private final List<RecordRow> rows = new ArrayList<>();

    private Takeover(RecordTable table, CopyState state, RecordContents contents, Progress progress)
            throws MigrationException {
        this.table = table;
        this.state = state;
        this.contents = contents;
        this.progress = progress;
        trust = new Trust(state);
    }

    /** Adds them to the contents, and to the record if this user may write it. */
    static void run(RecordTable table, Target target, CopyState state, RecordContents contents, Progress progress)
            throws MigrationException {
        Takeover takeover = new Takeover(table, state, contents, progress);
        for (SavedCopy saved : takeover.saved(CopyState.ofCutovers(state.directory()))) {
            if (!saved.finished()) {
                takeover.take(saved, true);
            }
        }
        for (SavedCopy saved : takeover.saved(state.directory())) {
            takeover.take(saved, false);
        }
        takeover.trust.save();
        Optional<TableEntry> any = contents.entries.values().stream().findAny();
        try {
            if (!takeover.rows.isEmpty() && any.isPresent()) {
                target.require(Target.Access.LOAD_DATA);
                if (!contents.exists()) {
                    target.require(Target.Access.CREATE_TABLES);
                    table.createLike(any.get().table(), progress);
                }
                table.write(takeover.rows, progress);
            }
        } catch (MigrationException e) {
            contents.diagnostics.add(RecordContents.refusal(table, e));
        }
    }

    /** This connection's first, and then the newest. */
    private List<SavedCopy> saved(Path directory) {
        List<SavedCopy> all = List.of();
        try {
            all = SavedCopy.in(directory);
        } catch (MigrationException unreadable) {
            contents.diagnostics.add(unreadable.diagnostic());
        }
        return all.stream()
                .filter(saved -> saved.job().text(JobKeys.DATABASE).equals(table.database())
                        && !saved.job().has(CopyKeys.TO_DIR))
                .sorted(Comparator.comparing(saved -> !isOwn(saved)))
                .toList();
    }

    private boolean isOwn(SavedCopy saved) {
        return saved.targetId().equals(state.targetId());
    }

    private void take(SavedCopy saved, boolean rebuilding) throws MigrationException {
        Part part = CopyKeys.part(saved.job());
        for (String name : saved.tables()) {
            Path folder = new CopyState(saved.job(), state.directory(), saved.targetId(), "").journal(name);
            Long id = contents.tableIds.get(name);
            boolean known = rebuilding
                    ? contents.rebuilds.containsKey(name)
                    : contents.entry(name, part).isPresent() || contents.dropped.contains(name);
            Optional<Ledger> ledger = id == null || known ? Optional.empty() : Journals.ofWrittenTable(folder);
            if (id != null && ledger.isPresent() && (isOwn(saved) || wasWrittenBy(name, ledger.get()))) {
                take(saved, name, id, folder, ledger.get(), rebuilding);
            }
        }
    }

    private void take(SavedCopy saved, String name, long id, Path folder, Ledger ledger, boolean rebuilding)
            throws MigrationException {
        Job job = saved.job();
        String source = ledger.terms().source();
        List<String> indices = ledger.indices().isEmpty()
                ? List.of(source)
                : List.copyOf(ledger.indices().keySet());
        SharedJob shared = SharedJob.of(job, indices.equals(List.of(source)) && SharedJob.isChosenByName(job, source));
        if (!contents.jobs.containsKey(shared.name())) {
            add(Kind.JOB.row(shared.name(), shared));
        }
        Origin origin = shared.originOf(job, Resumption.addressOf(job), source, indices);
        long at = saved.updated().toEpochMilli();
        boolean following = job.isOn(CopyKeys.FOLLOW);
        State left = !rebuilding && !following && ledger.isComplete() ? State.COPIED : State.STOPPED;
        RunNote run = new RunNote(
                ledger.run(),
                rebuilding ? "cutover" : "copy",
                Holder.THIS.withoutProcess(),
                at,
                at,
                following,
                left,
                rebuilding ? 0 : ledger.tally().loaded(),
                0,
                0,
                "");
        Map<Long, String> builds = Rebuild.buildsBeside(folder);
        if (rebuilding) {
            add(Kind.REBUILD.row(name, new Rebuild(origin, run, builds, true)));
            trust.set(Trust.Matter.REBUILD, name, origin, true);
            return;
        } else if (!builds.isEmpty() && !contents.rebuilds.containsKey(name)) {
            add(Kind.REBUILD.row(name, new Rebuild(origin, run, builds, false)));
        }
        boolean mirrors = job.forIndex(source).isOn(CopyKeys.MIRROR_DELETES);
        TableEntry entry = new TableEntry(
                name,
                id,
                CopyKeys.part(job),
                origin,
                mirrors,
                TableEntry.Tally.of(ledger, folder, TableEntry.Tally.NONE),
                List.of(run));
        add(Kind.TABLE.row(entry.key(), entry));
        rows.add(Journals.row(entry, ledger, CopySql.sharedSteps(job)));
        trust.set(Trust.Matter.JOB, entry.key(), origin, true);
        trust.set(Trust.Matter.MIRRORING, entry.key(), origin, mirrors);
    }

    private void add(RecordRow row) {
        rows.add(row);
        contents.add(row);
    }

    /** A journal under another connection's name may be of this Doris, or of another with the same names. */
    private boolean wasWrittenBy(String name, Ledger ledger) throws MigrationException {
        TableRef ref = new TableRef(table.database(), name);
        List<String> columns =
                ledger.terms().table().columns().stream().map(Terms.Shape::name).toList();
        String batch = Content.Meta.BATCH.columnName();
        String ours = columns.contains(batch)
                ? " WHERE %1$s >= %2$s AND %1$s < %3$s"
                        .formatted(Sql.name(batch), ledger.firstBatch(), ledger.nextBatch())
                : "";
        String query = "SELECT " + Sql.names(columns) + " FROM " + ref.sql() + ours + " LIMIT 1";
        return table.sessions()
                .repeatable(session -> session.shown(query).findAny().isPresent(), progress);
    }
}
