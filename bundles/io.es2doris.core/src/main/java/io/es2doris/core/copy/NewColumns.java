package io.es2doris.core.copy;

import io.es2doris.core.ddl.AlterTable;
import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.doris.MissingIndexes;
import io.es2doris.core.doris.SchemaChanges;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.Names;
import io.es2doris.core.plan.TableIndex;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.TableShapes;
import io.es2doris.core.state.Terms;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Gives a column to each field that has joined a table's source since its copy began.
 *
 * @param table with today's fields and the journal's columns; the journal must have no batch pending
 * @param child the path of the table's field, if it is a child of the journal's
 */
record NewColumns(RunContext context, Journal journal, TablePlan table, Optional<String> child) {
    /** Returns the plan to go on with. After a crash it adds only what the table and its children still lack. */
    static TablePlan addAll(
            RunContext context, Journal journal, TablePlan table, Consumer<Diagnostic> report, Progress progress)
            throws MigrationException {
        new NewColumns(context, journal, table, Optional.empty()).add(report, progress);
        for (Child child : table.children()) {
            new NewColumns(context, journal, child.table(), Optional.of(child.path())).add(report, progress);
        }
        return TableShapes.pin(table, journal.ledger().terms().table());
    }

    private Terms.Table shape() {
        Terms.Table whole = journal.ledger().terms().table();
        return child.map(whole.children()::get).orElse(whole);
    }

    private void add(Consumer<Diagnostic> report, Progress progress) throws MigrationException {
        if (!hasNewFields()) {
            return;
        }
        // Only the documents tell whether a field holds arrays, and how long its texts are.
        Optional<TablePlan> profiled = context.planForSink(progress)
                .tableOf(table.source())
                .flatMap(whole -> child.isEmpty()
                        ? Optional.of(whole)
                        : whole.child(child.get()).map(Child::table));
        List<Column> wanted = profiled.map(this::newColumns).orElse(List.of());
        if (wanted.isEmpty()) {
            return;
        }
        progress.begin(Step.ADD_COLUMNS, table.name(), Progress.UNKNOWN);
        List<TableIndex> indexes = profiled.orElseThrow().indexes();
        List<Column> added =
                context.sessions().repeatable(session -> alter(session, wanted, indexes, report, progress), progress);
        Set<String> rescued = journal.ledger().tally().rescued().byField().keySet();
        for (Column column : added) {
            report.accept(CopyCode.NEW_COLUMN_ADDED.at(
                    column.path(), column.name(), column.type().sql()));
            if (rescued.stream().anyMatch(path -> Field.overlap(path, column.path()))) {
                report.accept(CopyCode.NEW_COLUMN_STARTS_LATE.at(column.path()));
            }
        }
        amend(added, profiled.orElseThrow());
    }

    private boolean hasNewFields() {
        return table.fields().stream()
                .flatMap(Field::tree)
                .anyMatch(field -> field.children().isEmpty()
                        && field.kind() != FieldKind.COMPUTED
                        && isNew(field.path())
                        && !context.job().forIndex(table.source().name()).isOn(TableKeys.COLUMN_SKIP.of(field.path())));
    }

    /** A field inside one that has a column, such as a VARIANT, is stored already. */
    private boolean isNew(String path) {
        return Stream.concat(
                        table.skipped().stream(),
                        table.columns().stream()
                                .flatMap(column -> column.field().stream())
                                .map(Field::path))
                .noneMatch(known -> Field.overlap(known, path));
    }

    /** A new field may wish for a name that an older one has. */
    private List<Column> newColumns(TablePlan today) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        shape().columns().forEach(column -> taken.add(column.name()));
        List<Column> columns = new ArrayList<>();
        for (Column column : today.columns()) {
            if (column.field().isPresent() && isNew(column.path())) {
                String name = column.name();
                for (int n = 2; !taken.add(name); n++) {
                    name = Names.COLUMN.withSuffix(column.name(), "_" + n);
                }
                columns.add(new Column(name, column.type(), true, column.content(), column.comment()));
            }
        }
        return columns;
    }

    /** Returns the columns as the table has them: one that is there already keeps its type, and is filled by that. */
    private List<Column> alter(
            DorisSession session,
            List<Column> wanted,
            List<TableIndex> indexes,
            Consumer<Diagnostic> report,
            Progress progress)
            throws MigrationException {
        TableRef name = context.table(table.name());
        Map<String, ExistingTable.Described> existing = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        ExistingTable described = ExistingTable.read(session, name);
        described.columns().forEach(column -> existing.put(column.name(), column));
        List<Column> columns = new ArrayList<>();
        for (Column column : wanted) {
            ExistingTable.Described there = existing.get(column.name());
            if (there != null
                    && there.type()
                            .filter(found -> isAlike(found, column.type()))
                            .isEmpty()) {
                throw DorisCode.EXISTING_TYPE_DIFFERS.failure(
                        there.name(), there.spelling(), column.type().sql());
            }
            String spelt = there == null ? column.name() : there.name();
            DorisType type = there == null ? column.type() : there.type().orElseThrow();
            columns.add(new Column(spelt, type, true, column.content(), column.comment()));
        }
        List<Column> missing = Lists.filter(wanted, column -> !existing.containsKey(column.name()));
        if (missing.stream().anyMatch(column -> !Names.COLUMN.accepts(column.name(), false))) {
            session.execute(CreateTable.UNICODE_SWITCH);
        }
        MissingIndexes lacking =
                MissingIndexes.of(described, columns, indexes, session.server().version());
        SchemaChanges.run(session, name, AlterTable.addColumns(name, missing), progress);
        SchemaChanges.run(session, name, lacking.statements(name), progress);
        lacking.diagnostics().forEach(report);
        return columns;
    }

    /** Two samples of one field may differ in the length of its texts, and in whether it has arrays. */
    private static boolean isAlike(DorisType one, DorisType other) {
        return one.scalar().equals(other.scalar())
                || (one.scalar().isString() && other.scalar().isString());
    }

    private void amend(List<Column> added, TablePlan today) throws MigrationException {
        Terms terms = journal.ledger().terms();
        Terms.Table before = shape();
        List<Content> contents = Lists.map(today.columns(), Column::content);
        List<Terms.Shape> planned = TableShapes.of(today).columns();
        List<Terms.Shape> shapes = new ArrayList<>(before.columns());
        added.forEach(column -> shapes.add(new Terms.Shape(
                column.name(),
                column.type().sql(),
                true,
                planned.get(contents.indexOf(column.content())).content())));
        Terms.Table after = before.withColumns(shapes);
        journal.commit(new JournalEntry.Amended(terms.with(
                child.map(path -> terms.table().withChild(path, after)).orElse(after))));
    }
}
