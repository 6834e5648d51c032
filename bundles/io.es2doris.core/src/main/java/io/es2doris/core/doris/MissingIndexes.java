package io.es2doris.core.doris;

import io.es2doris.core.ddl.AlterTable;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TableIndex;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import io.es2doris.core.types.DorisVersion;
import io.es2doris.core.types.Feature;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The planned indexes that an existing table lacks. They are found from the table itself, so a run that stopped between
 * a column and its index is completed by the next.
 *
 * @param diagnostics one for each index that cannot be added
 */
public record MissingIndexes(List<TableIndex> addable, List<Diagnostic> diagnostics) {
    private static final Pattern INDEX = Pattern.compile("(?m)^\\s*INDEX `?([^`\\s]+)`? \\(`(.*?)`\\) USING (\\w+)");

    /** @param columns as the table has them or is about to; only their indexes are looked for */
    public static MissingIndexes of(
            ExistingTable existing, List<Column> columns, List<TableIndex> planned, DorisVersion version) {
        Set<String> plannedNames = planned.stream().map(TableIndex::name).collect(Collectors.toSet());
        Set<String> present = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        // An index of the user's own, under another name, stands for ours.
        INDEX.matcher(existing.definition())
                .results()
                .forEach(found -> present.addAll(
                        plannedNames.contains(found.group(1))
                                ? List.of(found.group(1))
                                : List.of(found.group(1), found.group(2) + " " + found.group(3))));
        Map<String, Column> byName = columns.stream().collect(Collectors.toMap(Column::name, column -> column));
        List<TableIndex> addable = new ArrayList<>();
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (TableIndex index : planned) {
            Column column = byName.get(index.column());
            if (column == null
                    || present.contains(index.name())
                    || present.contains(index.column() + " " + index.kind())) {
                continue;
            } else if (canAdd(index, column.type(), version)) {
                addable.add(index);
            } else {
                diagnostics.add(DorisCode.INDEX_NOT_ADDED.at(column.name(), version, index.name()));
            }
        }
        return new MissingIndexes(addable, diagnostics);
    }

    /** An added column is nullable, which an ANN index forbids; and a column may be older than the plan's type for it. */
    private static boolean canAdd(TableIndex index, DorisType type, DorisVersion version) {
        if (type.scalar().isAddress()) {
            return version.has(Feature.ADDED_ADDRESS_INDEX);
        }
        return index.kind() != TableIndex.Kind.ANN
                && (index.properties().isEmpty()
                        ? type != Plain.JSON && !type.scalar().isFloating()
                        : type.isString() || type == Plain.VARIANT);
    }

    public List<String> statements(TableRef table) {
        return Lists.map(addable, index -> AlterTable.addIndex(table, index));
    }
}
