package io.es2doris.core.compare;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.Content.Meta;
import io.es2doris.core.source.DocumentSet;
import io.es2doris.core.source.Identity;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.state.BatchNumbers;
import io.es2doris.core.state.RepairState.Departure;
import io.es2doris.core.text.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The rows of indices that have left a table's source. If their documents went on in another index, as after a split or
 * a reindex, they are compared with those. Otherwise they are history, which is counted and left alone.
 */
public final class History {
    private static final String INDEX = Sql.name(Meta.INDEX.columnName());
    private static final Pattern DATED = Pattern.compile("(.*?)[-_.]?\\d[-_.\\d]{5,}");
    /** For so long an index that is still being filled may yet prove to be the successor. */
    private static final Duration OPEN_FOR = Duration.ofDays(1);

    private static final int NAMES_SHOWN = 5;

    private final Map<String, Departure> departures = new TreeMap<>();
    private final SortedMap<String, Long> kept = new TreeMap<>();
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final Comparison comparison;
    private final StoredRows stored;
    private final DocumentSet documents;
    private final Optional<Set<String>> live;
    private final Progress progress;

    History(Comparison comparison, StoredRows stored, DocumentSet documents, Progress progress)
            throws MigrationException {
        this.comparison = comparison;
        this.stored = stored;
        this.documents = documents;
        this.progress = progress;
        live = documents.indices(progress);
        Map<String, Departure> known = comparison.repairs().departures();
        if (live.isEmpty()) {
            return;
        } else if (!stored.plan().has(Meta.INDEX)) {
            known.forEach((index, old) -> departures.put(index, new Departure(index, old.noticed(), old.batch())));
            return;
        }
        Departure unsettled = new Departure("", comparison.context().clock().millis(), 0);
        for (Map.Entry<String, Long> rows : stored.countByIndex(progress).entrySet()) {
            String index = rows.getKey();
            Departure departure = known.getOrDefault(index, unsettled);
            if (live.get().contains(index)) {
                if (departure.batch() > 0) {
                    settle(index, departure, rows.getValue());
                }
            } else if (stored.plan().source().indices().contains(index)) {
                // It is closed, and may be opened again.
                kept.put(index, rows.getValue());
            } else if (known.containsKey(index) || comparison.mayHaveRead(index)) {
                settle(index, new Departure(departure.successor(), departure.noticed(), 0), rows.getValue());
            }
        }
        known.forEach(this::followSuccessor);
    }

    /** The few rows that an index has left may show nothing of where its successor went, but that one's own do. */
    private void followSuccessor(String index, Departure known) {
        Departure own = departures.get(index);
        Departure next = departures.get(known.successor());
        if (own != null && own.successor().isEmpty() && next != null && isLive(next.successor())) {
            departures.put(index, new Departure(next.successor(), own.noticed(), own.batch()));
            kept.remove(index);
        }
    }

    private void settle(String index, Departure before, long rows) throws MigrationException {
        Duration age = Duration.ofMillis(comparison.context().clock().millis() - before.noticed());
        departures.put(index, before);
        String successor = before.successor();
        if (before.batch() > 0 && !stored.plan().has(Meta.BATCH)) {
            successor = index;
        } else if (successor.isEmpty()
                ? age.compareTo(OPEN_FOR) < 0
                : !live.orElseThrow().contains(successor)) {
            // A successor that has left in its turn passes these rows on, or takes them into history.
            successor = findSuccessor(index, successor.isEmpty() ? index : successor);
        }
        departures.put(index, new Departure(successor, before.noticed(), before.batch()));
        if (successor.isEmpty()) {
            kept.put(
                    index,
                    before.batch() == 0 ? rows : stored.where(rowsOf(index)).count(progress));
        } else if (!successor.equals(before.successor()) && !successor.equals(index)) {
            diagnostics.add(VerifyCode.INDEX_SUCCEEDED.at(index, successor));
        }
    }

    /** The days of a log may use the same ids again, for documents that have nothing to do with each other. */
    private String findSuccessor(String index, String lastHolder) throws MigrationException {
        IndexLife life = comparison.copied().getOrDefault(lastHolder, new IndexLife(lastHolder, "", "", ""));
        Optional<String> declared = documents.successor(life, progress).filter(name -> !name.equals(index));
        if (declared.isPresent()) {
            return declared.get();
        }
        Twins twins = Twins.of(stored.where(rowsOf(index)), documents, comparison.limits(progress), progress);
        Matcher one = DATED.matcher(index);
        Matcher other = DATED.matcher(twins.holder());
        boolean days = one.matches() && other.matches() && one.group(1).equals(other.group(1));
        boolean moved = days || twins.ambiguous()
                ? twins.areMostlyEqual() && !twins.ambiguous() && comparison.isNewcomer(twins.holder())
                : twins.equal() > 0 || (twins.shared() > 0 && 2 * twins.shared() >= twins.rows());
        return moved ? twins.holder() : "";
    }

    /** The condition that the rows of its earlier life meet. */
    private String rowsOf(String index) {
        long batch = departures.containsKey(index) ? departures.get(index).batch() : 0;
        String named = INDEX + " = " + Sql.literal(index);
        String number = "ifnull(" + Sql.name(Meta.BATCH.columnName()) + ", " + batch + ")";
        return batch == 0
                ? named
                : named + " AND (" + number + " < " + batch + " OR " + number + " >= " + BatchNumbers.journalEnd(batch)
                        + ")";
    }

    /** The condition that all other rows meet; empty if there is no history. */
    String exclusion() {
        List<String> conditions = new ArrayList<>();
        Lists.slices(indices(), 5000)
                .forEach(some -> conditions.add(
                        "ifnull(" + INDEX + ", '') NOT IN (" + Lists.join(some, Sql::literal, ", ") + ")"));
        kept.keySet().stream().filter(this::isLive).forEach(index -> conditions.add("NOT (" + rowsOf(index) + ")"));
        return String.join(" AND ", conditions);
    }

    private boolean isLive(String index) {
        return live.orElse(Set.of()).contains(index);
    }

    /** Those whose rows are all history. */
    public List<String> indices() {
        return Lists.filter(kept.keySet(), index -> !isLive(index));
    }

    long rows() {
        return kept.values().stream().mapToLong(Long::longValue).sum();
    }

    /** For the journal. */
    public Map<String, Departure> departures() {
        return departures;
    }

    /** The identity that the entry's document has now. */
    Identity current(Entry entry) {
        Identity own = entry.identity();
        Departure departure = departures.get(own.index());
        return departure == null || departure.successor().isEmpty() || !isOfEarlierLife(entry)
                ? own
                : new Identity(departure.successor(), own.id(), own.routing(), own.type());
    }

    /** Whether it is a row of an index that has since been succeeded, if only by its namesake. */
    boolean isOfEarlierLife(Entry entry) {
        return entry.isRow()
                && (stored.plan().has(Meta.INDEX)
                                ? Stream.ofNullable(
                                        departures.get(entry.identity().index()))
                                : departures.values().stream())
                        .anyMatch(departure -> entry.batch() < departure.batch()
                                || entry.batch() >= BatchNumbers.journalEnd(departure.batch())
                                || departure.batch() == 0);
    }

    /** Where to ask for a document. */
    String indexOf(Identity document) {
        return stored.plan().has(Meta.INDEX)
                ? document.index()
                : live.orElse(Set.of()).stream().findFirst().orElse("");
    }

    List<Diagnostic> diagnostics() {
        return rows() == 0
                ? diagnostics
                : Lists.concat(
                        diagnostics,
                        List.of(VerifyCode.RETIRED_ROWS_KEPT.at(
                                stored.plan().name(), Texts.count(rows()), Texts.list(kept.keySet(), NAMES_SHOWN))));
    }
}
