package io.es2doris.core.compare;

import io.es2doris.core.compare.Finding.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** Holds rows by key, is shown the documents, and notes what does not match. */
final class Matches {
    /**
     * @param unique whether documents with one key share one row
     * @param refused the ids of documents whose rows Doris itself refused
     */
    record Rules(boolean unique, Set<String> refused, BiFunction<Entry, Entry, List<Finding>> differences) {}

    private static final class Group {
        /** On a table that is not UNIQUE, a row leaves once a document has matched it. */
        final List<Entry> rows = new ArrayList<>(1);

        int rowCount;
        int documents;
        boolean matched;
        List<Finding> differences = List.of();
    }

    private final Rules rules;
    private final Findings findings;
    private final Map<String, Group> groups = new HashMap<>();

    Matches(Rules rules, Findings findings) {
        this.rules = rules;
        this.findings = findings;
    }

    void addRow(Entry row) {
        Group group = groups.computeIfAbsent(row.key(), key -> new Group());
        group.rows.add(row);
        group.rowCount++;
    }

    /** Gives up its rows. */
    List<Entry> drain() {
        List<Entry> rows =
                groups.values().stream().flatMap(group -> group.rows.stream()).toList();
        groups.clear();
        return rows;
    }

    void addDocument(Entry document) {
        Group group = groups.get(document.key());
        if (group == null || (!rules.unique && group.documents == group.rowCount)) {
            if (rules.refused.contains(document.id())) {
                findings.rejected++;
            } else {
                findings.add(Kind.MISSING, document);
            }
            return;
        }
        group.documents++;
        findings.compared++;
        if (!rules.unique) {
            claim(group, document);
        } else if (!group.matched) {
            // Whichever of the documents with this key came last is the row, so any of them may match.
            group.differences = rules.differences.apply(document, group.rows.get(0));
            group.matched = group.differences.isEmpty();
        }
    }

    private void claim(Group group, Entry document) {
        List<Finding> differences = List.of();
        for (int i = group.rows.size() - 1; i >= 0; i--) {
            differences = rules.differences.apply(document, group.rows.get(i));
            if (differences.isEmpty()) {
                group.rows.remove(i);
                return;
            }
        }
        findings.add(differences);
    }

    /** After the last document. */
    void finish() {
        for (Group group : groups.values()) {
            if (group.documents == 0) {
                group.rows.forEach(row -> findings.add(Kind.EXTRA, row));
            } else if (group.rowCount > (rules.unique ? 1 : group.documents)) {
                findings.add(Kind.DOUBLED, group.rows.get(0));
            }
            findings.collapsed += rules.unique ? Math.max(0, group.documents - 1) : 0;
            findings.add(group.differences);
        }
        groups.clear();
    }
}
