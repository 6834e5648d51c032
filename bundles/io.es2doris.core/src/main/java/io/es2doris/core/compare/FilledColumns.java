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
 */
record FilledColumns(TablePlan plan, List<Column> columns) {
    private static final int NAMES_SHOWN = 5;

    static FilledColumns of(TablePlan plan) {
        Set<String> unfit = new HashSet<>(plan.skipped());
        plan.source().mappings().stream().flatMap(IndexMapping::allFields).forEach(field -> {
            field.parameter("copy_to").ifPresent(targets -> unfit.addAll(List.of(targets.split(",", -1))));
            if (!isIndexedAsWritten(field)
                    || !field.multiFields().stream().allMatch(FilledColumns::isIndexedAsWritten)) {
                unfit.add(field.path());
            }
        });
        return new FilledColumns(
                plan,
                Lists.filter(
                        plan.columns(),
                        column -> column.content() instanceof Content.Value value
                                && value.part() == Content.Part.WHOLE
                                && unfit.stream().noneMatch(path -> Field.overlap(path, column.path()))));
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
        return Lists.map(columns, Column::path);
    }

    /** @param rowless how many documents are known to lack their rows */
    Optional<Diagnostic> check(StoredRows rows, Testimony source, long rowless, Progress progress)
            throws MigrationException {
        List<Column> counted = Lists.filter(columns, column -> source.filled().getOrDefault(column.path(), 0L) > 0);
        if (counted.isEmpty()) {
            return Optional.empty();
        }
        String unrescued = plan.has(Content.Meta.RESCUED)
                ? " AND " + Sql.name(Content.Meta.RESCUED.columnName()) + " IS NULL"
                : "";
        List<Long> filled = rows.sums(
                Lists.map(counted, column -> "SUM(IF(" + Sql.name(column.name()) + " IS NULL" + unrescued + ", 0, 1))"),
                progress);
        List<String> wanting = new ArrayList<>();
        for (int i = 0; i < counted.size(); i++) {
            long due = source.filled().getOrDefault(counted.get(i).path(), 0L);
            if (due > filled.get(i) + rowless + source.newer()) {
                wanting.add(Texts.beside(FilledColumns.class)
                        .get("filled", counted.get(i).path(), Texts.count(due), Texts.count(filled.get(i))));
            }
        }
        return wanting.isEmpty()
                ? Optional.empty()
                : Optional.of(VerifyCode.VERIFY_VALUES_UNREAD.at(plan.name(), Texts.list(wanting, NAMES_SHOWN)));
    }
}
