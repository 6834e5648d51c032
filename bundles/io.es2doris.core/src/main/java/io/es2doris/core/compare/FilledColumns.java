package io.es2doris.core.compare;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.source.Testimony;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Holds each column's filled rows against the source's count of documents that have the field. That comes from the
 * field's own index, so it shows values that never were in what the copy read.
 *
 * @param unreadable the paths within columns that no document gives, so that no row can have them
 */
record FilledColumns(TablePlan plan, List<Column> columns, List<String> unreadable) {
    private static final int NAMES_SHOWN = 5;

    static FilledColumns of(TablePlan plan) {
        Set<String> unfit = new HashSet<>(plan.skipped());
        unfit.addAll(Field.copyTargets(plan.source().mappings().stream().flatMap(IndexMapping::allFields)));
        plan.source().mappings().stream().flatMap(IndexMapping::allFields).forEach(field -> {
            if (!isIndexedAsWritten(field)
                    || !field.multiFields().stream().allMatch(FilledColumns::isIndexedAsWritten)) {
                unfit.add(field.path());
            }
        });
        List<Column> columns = Lists.filter(
                plan.columns(),
                column -> column.content() instanceof Content.Value value
                        && value.part() == Content.Part.WHOLE
                        && unfit.stream().noneMatch(path -> Field.overlap(path, column.path())));
        List<String> unreadable = plan.source().mappings().stream()
                .flatMap(mapping -> mapping.prunedFields().stream()
                        .filter(field -> isIndexedAsWritten(field)
                                && !mapping.recovered().containsKey(field.path())))
                .map(Field::path)
                .filter(path ->
                        columns.stream().noneMatch(column -> column.path().equals(path))
                                && plan.skipped().stream().noneMatch(skipped -> Field.overlap(skipped, path)))
                .distinct()
                .toList();
        return new FilledColumns(plan, columns, unreadable);
    }

    /** Whether the field's index has a value just where a document wrote one. */
    private static boolean isIndexedAsWritten(Field field) {
        return field.isIndexed()
                && (field.kind().isScalar()
                        || Set.of(FieldKind.OBJECT, FieldKind.GEO_POINT, FieldKind.VECTOR)
                                .contains(field.kind()))
                && !field.type().equals("constant_keyword")
                && !field.path().contains("*")
                && Stream.of("null_value", Field.RUNTIME).noneMatch(field.parameters()::containsKey);
    }

    List<String> fields() {
        return Lists.concat(Lists.map(columns, Column::path), unreadable);
    }

    /** @param rowless how many documents are known to lack their rows */
    Optional<Diagnostic> check(StoredRows rows, Testimony source, long rowless, Progress progress)
            throws MigrationException {
        List<Column> counted = Lists.filter(columns, column -> source.filled().getOrDefault(column.path(), 0L) > 0);
        String unrescued = plan.has(Content.Meta.RESCUED)
                ? " AND " + Sql.name(Content.Meta.RESCUED.columnName()) + " IS NULL"
                : "";
        List<Long> filled = counted.isEmpty()
                ? List.of()
                : rows.sums(
                        Lists.map(
                                counted,
                                column -> "SUM(IF(" + Sql.name(column.name()) + " IS NULL" + unrescued + ", 0, 1))"),
                        progress);
        List<String> wanting = new ArrayList<>();
        for (int i = 0; i < counted.size(); i++) {
            long due = source.filled().getOrDefault(counted.get(i).path(), 0L);
            if (due > filled.get(i) + rowless + source.newer()) {
                wanting.add(line(counted.get(i).path(), due, filled.get(i)));
            }
        }
        for (String path : unreadable) {
            long due = source.filled().getOrDefault(path, 0L);
            if (due > 0) {
                wanting.add(line(path, due, 0));
            }
        }
        return wanting.isEmpty()
                ? Optional.empty()
                : Optional.of(VerifyCode.VERIFY_VALUES_UNREAD.at(plan.name(), Texts.list(wanting, NAMES_SHOWN)));
    }

    private static String line(String path, long documents, long rows) {
        return Texts.beside(FilledColumns.class).get("filled", path, Texts.count(documents), Texts.count(rows));
    }
}
