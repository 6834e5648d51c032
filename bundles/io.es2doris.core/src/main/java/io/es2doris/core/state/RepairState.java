package io.es2doris.core.state;

import io.es2doris.core.text.Lists;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/**
 * What comparing and repairing have to remember of a table. It is stored as it is.
 *
 * @param journals those earlier ones whose rows are this migration's, by the digits that their batches start with
 * @param departures by index
 * @param adrift the indices whose position is not known, or {@link #ALL}. They are read without loading their rows,
 *     which the table may have; repair then brings what it lacks.
 * @param versionBase is added to every {@code _seq_no}. Doris lets no row replace one with a higher number, even a deleted
 *     one, so numbers that start again must start above.
 * @param inDoubt whether something has happened that only a comparison can set right
 * @param claims whether the journal has yet to learn its rows, as those that equal their documents
 */
public record RepairState(
        Set<Long> journals,
        Map<String, Departure> departures,
        Set<String> adrift,
        long versionBase,
        boolean inDoubt,
        boolean claims) {
    public static final String ALL = "*";
    public static final RepairState NONE = new RepairState(Set.of(), Map.of(), Set.of(), 0, false, false);

    /**
     * An index, or one life of it, has left the source.
     *
     * @param successor the index that has its documents now; empty if none has, so that its rows are history
     * @param noticed in epoch milliseconds
     * @param batch the first of the next life; 0 if there is none
     */
    public record Departure(String successor, long noticed, long batch) {}

    public RepairState {
        journals = Set.copyOf(journals);
        departures = Map.copyOf(departures);
        adrift = Set.copyOf(adrift);
    }

    public boolean isAdrift(String index) {
        return adrift.contains(ALL) || adrift.contains(index);
    }

    public RepairState withAdrift(Collection<String> indices) {
        return new RepairState(
                journals, departures, Set.copyOf(indices), versionBase, inDoubt || !indices.isEmpty(), claims);
    }

    public RepairState withDepartures(Map<String, Departure> others) {
        return new RepairState(journals, others, adrift, versionBase, inDoubt, claims);
    }

    public RepairState withVersionBase(long base) {
        return new RepairState(journals, departures, adrift, base, inDoubt, claims);
    }

    public RepairState withDoubt(boolean doubt) {
        return new RepairState(journals, departures, adrift, versionBase, doubt, claims);
    }

    /** @param more whether there may be further rows to claim */
    public RepairState claiming(Collection<Long> earlier, boolean more) {
        return new RepairState(
                Set.copyOf(Lists.concat(journals, earlier)), departures, adrift, versionBase, inDoubt, more);
    }
}
