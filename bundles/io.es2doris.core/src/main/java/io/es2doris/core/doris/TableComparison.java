package io.es2doris.core.doris;

import io.es2doris.core.ddl.AlterTable;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.ExistingTable.Described;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Comments;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.Layout;
import io.es2doris.core.plan.TableIndex;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import io.es2doris.core.types.Model;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Whether an existing table can take the rows of a plan. Indexes, buckets and properties may differ: they lose nothing.
 *
 * @param statements what would bring it up to the plan, in order; under the verdict SAME, only indexes
 * @param diagnostics why it cannot, and what else to know
 */
public record TableComparison(Verdict verdict, List<String> statements, List<Diagnostic> diagnostics) {
    private static final int NAMES_SHOWN = 10;

    public enum Verdict {
        SAME,
        NEEDS_ALTER,
        CANNOT_HOLD
    }

    public TableComparison {
        statements = List.copyOf(statements);
        diagnostics = List.copyOf(diagnostics);
    }

    /** Of a table and its child together. */
    public TableComparison plus(TableComparison other) {
        return new TableComparison(
                Collections.max(List.of(verdict, other.verdict)),
                Lists.concat(statements, other.statements),
                Lists.concat(diagnostics, other.diagnostics));
    }

    /** The table must exist. */
    public static TableComparison of(DorisSession session, TablePlan plan, String database) throws MigrationException {
        TableRef table = new TableRef(database, plan.name());
        return of(ExistingTable.read(session, table), plan, table);
    }

    public static TableComparison of(ExistingTable existing, TablePlan plan, TableRef table) {
        List<Diagnostic> found = checkModel(existing, plan, table);
        Map<String, Described> unmatched = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        existing.columns().forEach(column -> unmatched.put(column.name(), column));
        List<Column> added = new ArrayList<>();
        List<String> statements = new ArrayList<>();
        for (Column planned : plan.columns()) {
            Described column = unmatched.remove(planned.name());
            if (column == null) {
                added.add(new Column(planned.name(), planned.type(), true, planned.content(), planned.comment()));
            } else if (column.hasDefault() && planned.nullable() && plan.has(Content.Meta.RESCUED)) {
                found.add(DorisCode.EXISTING_COLUMN_HAS_DEFAULT.at(column.name()));
            } else {
                change(existing, column, planned, found)
                        .ifPresent(changed -> statements.add(AlterTable.modifyColumn(table, changed)));
            }
        }
        unmatched.values().stream()
                .filter(extra -> !extra.nullable() && !extra.hasDefault())
                .forEach(extra -> found.add(DorisCode.EXISTING_COLUMN_REQUIRED.at(extra.name())));
        if (Severity.worstOf(found) == Severity.ERROR) {
            return new TableComparison(Verdict.CANNOT_HOLD, List.of(), found);
        }
        statements.addAll(0, AlterTable.addColumns(table, added));
        Verdict verdict = statements.isEmpty() ? Verdict.SAME : Verdict.NEEDS_ALTER;
        MissingIndexes indexes = MissingIndexes.of(existing, plan.columns(), plan.indexes(), plan.version());
        statements.addAll(indexes.statements(table));
        found.addAll(indexes.diagnostics());
        if (verdict == Verdict.SAME && !statements.isEmpty()) {
            found.add(DorisCode.EXISTING_LACKS_INDEXES.at(
                    table.toString(), Texts.list(Lists.map(indexes.addable(), TableIndex::name), NAMES_SHOWN)));
        }
        return new TableComparison(verdict, statements, found);
    }

    private static List<Diagnostic> checkModel(ExistingTable existing, TablePlan plan, TableRef table) {
        List<Diagnostic> found = new ArrayList<>();
        Layout layout = plan.layout();
        boolean sameKey =
                layout.model() == Model.DUPLICATE || Set.copyOf(existing.keys()).equals(Set.copyOf(layout.keys()));
        if (!existing.kind().equals(layout.model().name()) || !sameKey) {
            found.add(DorisCode.EXISTING_KIND_DIFFERS.at(
                    table.toString(),
                    describe(existing.kind(), existing.keys()),
                    describe(layout.model().name(), layout.keys())));
        } else if (plan.has(Content.Meta.SEQ_NO) && !existing.hasSequenceColumn()) {
            found.add(DorisCode.EXISTING_LACKS_SEQUENCE.at(table.toString()));
        }
        existing.source()
                .filter(source -> !Sql.comment(Comments.TABLE_PREFIX + source).equals(Sql.comment(plan.comment()))
                        && plan.comment().startsWith(Comments.TABLE_PREFIX))
                .ifPresent(source -> found.add(DorisCode.EXISTING_FROM_OTHER_SOURCE.at(table.toString(), source)));
        return found;
    }

    private static String describe(String kind, List<String> keys) {
        return kind.equals("VIEW") || keys.isEmpty() ? kind : kind + " KEY(" + String.join(", ", keys) + ")";
    }

    /** What the column must become, if it must change and can. */
    private static Optional<Column> change(
            ExistingTable existing, Described column, Column planned, List<Diagnostic> found) {
        Optional<DorisType> type = column.type();
        // A load matches names by case, and would leave a column in another case empty.
        if (!column.name().equals(planned.name())) {
            found.add(DorisCode.EXISTING_TYPE_DIFFERS.at(
                    column.name(), Sql.name(column.name()), Sql.name(planned.name())));
            return Optional.empty();
        }
        boolean fits = type.isPresent() && holds(type.get(), planned.type());
        boolean nullsFit = column.nullable() || !planned.nullable();
        if (fits && nullsFit) {
            return Optional.empty();
        }
        if (!existing.isFixed(column) && (fits || (type.isPresent() && canWiden(type.get(), planned.type())))) {
            DorisType wider = fits ? type.orElseThrow() : planned.type();
            return Optional.of(new Column(column.name(), wider, true, planned.content(), planned.comment()));
        }
        String actual = column.spelling().toUpperCase(Locale.ROOT);
        DorisCode code = fits ? DorisCode.EXISTING_COLUMN_REQUIRED : DorisCode.EXISTING_TYPE_DIFFERS;
        found.add(code.at(column.name(), actual, planned.type().sql()));
        return Optional.empty();
    }

    /** Whether a column of the wide type takes every value written for the narrow one, and gives it back the same. */
    static boolean holds(DorisType wide, DorisType narrow) {
        if (wide instanceof DorisType.Array array) {
            return narrow instanceof DorisType.Array other && holds(array.element(), other.element());
        }
        if (wide instanceof DorisType.Varchar varchar) {
            return narrow instanceof DorisType.Varchar other && varchar.bytes() >= other.bytes();
        }
        if (wide instanceof DorisType.DateTime time) {
            return narrow instanceof DorisType.DateTime other && time.fractionDigits() >= other.fractionDigits();
        }
        if (wide instanceof DorisType.Decimal decimal) {
            return narrow instanceof DorisType.Decimal other
                    && decimal.scale() >= other.scale()
                    && decimal.precision() - decimal.scale() >= other.precision() - other.scale();
        }
        return wide.equals(narrow)
                || (wide.isString() && narrow.isString())
                || (wide.isInteger() && narrow.isInteger() && ((Plain) wide).compareTo((Plain) narrow) > 0);
    }

    /** The changes that Doris makes in place and that keep the values already there. */
    private static boolean canWiden(DorisType from, DorisType to) {
        return !(from instanceof DorisType.Array)
                && (holds(to, from)
                        || (from == Plain.DATE && to instanceof DorisType.DateTime)
                        || (from.isInteger() && to == Plain.STRING)
                        || (to == Plain.DOUBLE && (from == Plain.FLOAT || holds(Plain.INT, from))));
    }
}
