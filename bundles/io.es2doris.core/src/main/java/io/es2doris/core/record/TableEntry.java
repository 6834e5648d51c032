package io.es2doris.core.record;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.es2doris.core.settings.Part;
import io.es2doris.core.state.Counts;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.Spool;
import io.es2doris.core.state.TableShapes;
import io.es2doris.core.text.Lists;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * One table's migration, or one part of it.
 *
 * @param tableId Doris's own, so that a table which has taken the name since is not mistaken for it
 * @param runs the newest first, and the very first last
 */
record TableEntry(
        String table, long tableId, Part part, Origin origin, boolean mirrorsDeletes, Tally tally, List<RunNote> runs) {
    private static final int RUNS_KEPT = 20;

    /**
     * What its journal adds up to.
     *
     * @param journal that journal's run id; empty if it has loaded nothing
     * @param rejectsAt a host and a path, for people to read
     * @param childColumns those that have a child table
     */
    record Tally(
            String journal,
            long loaded,
            long rejected,
            Map<String, Long> rescued,
            String rejectsAt,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> childColumns) {
        static final Tally NONE = new Tally("", 0, 0, Map.of(), "", List.of());

        /** @param earlier whose rejects stay where they are if another machine has gone on */
        static Tally of(Ledger ledger, Path folder, Tally earlier) {
            Counts counts = ledger.tally();
            Path rejects = folder.resolve(Spool.REJECTS);
            String rejectsAt = counts.rejected() == 0
                    ? ""
                    : Files.exists(rejects) ? Holder.THIS.host() + ": " + rejects : earlier.rejectsAt;
            return new Tally(
                    ledger.hasBatches() ? ledger.run() : "",
                    counts.loaded(),
                    counts.rejected(),
                    counts.rescued().byField(),
                    rejectsAt,
                    TableShapes.childColumns(ledger.terms().table()));
        }
    }

    TableEntry {
        if (runs.isEmpty()) {
            throw new IllegalArgumentException("No run of " + table);
        }
        runs = runs.size() <= RUNS_KEPT
                ? runs
                : Lists.concat(runs.subList(0, RUNS_KEPT - 1), List.of(runs.get(runs.size() - 1)));
    }

    static String key(long tableId, Part part) {
        return tableId + (part.isWhole() ? "" : " " + part);
    }

    /** Names its rows in the record. */
    String key() {
        return key(tableId, part);
    }

    /** Names its history, which goes on through a rebuild. */
    String series() {
        return part + " " + table;
    }

    RunNote lastRun() {
        return runs.get(0);
    }
}
