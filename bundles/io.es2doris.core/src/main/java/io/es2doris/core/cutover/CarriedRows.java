package io.es2doris.core.cutover;

import io.es2doris.core.compare.ColumnChecksums;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Takes the rows of indices that have left the source from the live table to the rebuilt one. They may exist nowhere else.
 *
 * @param live with the columns that it has
 */
record CarriedRows(RunContext context, TablePlan live, TablePlan rebuilt) {
    private static final int NAMES_SHOWN = 5;

    /** It may be repeated. Returns what could not be carried over as it was. */
    List<Diagnostic> carry(List<String> indices, Progress progress) throws MigrationException {
        if (indices.isEmpty() || !rebuilt.has(Content.Meta.INDEX)) {
            return List.of();
        }
        progress.begin(Step.CARRY, live.name(), indices.size());
        Map<Column, Column> homes = new LinkedHashMap<>();
        for (Column column : live.columns()) {
            rebuilt.columns().stream()
                    .filter(other -> other.settingPath().equals(column.settingPath())
                            && (canTake(other.type(), column.type()) || feedsChild(other)))
                    .findFirst()
                    .ifPresent(other -> homes.put(column, other));
        }
        Set<String> changed = new TreeSet<>();
        for (String index : indices) {
            String where = " WHERE " + Sql.name(Content.Meta.INDEX.columnName()) + " = " + Sql.literal(index);
            try {
                insert(homes, where, progress);
            } catch (MigrationException e) {
                if (!e.is(DorisCode.DORIS_REFUSED)) {
                    throw e;
                }
                return List.of(
                        CutoverCode.HISTORY_NOT_CARRIED.at(index, e.diagnostic().cause()));
            }
            changed.addAll(changedColumns(homes, where, progress));
            progress.advance(1);
        }
        return changed.isEmpty()
                ? List.of()
                : List.of(CutoverCode.HISTORY_CHANGED.at(
                        context.table(live.name()).toString(),
                        Texts.list(indices, NAMES_SHOWN),
                        Texts.list(changed, NAMES_SHOWN)));
    }

    private boolean feedsChild(Column column) {
        return rebuilt.children().stream().anyMatch(child -> child.isMadeFrom(column));
    }

    /** Whether a cast can even be tried. Whether it kept the values shows afterwards. */
    private static boolean canTake(DorisType to, DorisType from) {
        return to.equals(from)
                || (to.isVariant() && from.isVariant())
                || (!to.isDocument()
                        && !from.isDocument()
                        && to instanceof DorisType.Array == from instanceof DorisType.Array);
    }

    private void insert(Map<Column, Column> homes, String where, Progress progress) throws MigrationException {
        TableRef from = context.table(live.name());
        TableRef to = context.table(rebuilt.name());
        if (context.sessions().count(to, where, progress) > 0) {
            // One statement brought them, so they are all there.
            return;
        }
        List<String> targets = new ArrayList<>(Lists.map(homes.values(), Column::name));
        List<String> values =
                new ArrayList<>(Lists.map(homes.entrySet(), home -> value(home.getKey(), home.getValue())));
        if (rebuilt.has(Content.Meta.SEQ_NO) && !live.has(Content.Meta.SEQ_NO)) {
            targets.add(Content.Meta.SEQ_NO.columnName());
            values.add("0");
        }
        for (Column derived : newlyDerived()) {
            words(derived).ifPresent(value -> {
                targets.add(derived.name());
                values.add(value);
            });
        }
        String insert = "INSERT INTO " + to.sql() + " (" + Sql.names(targets) + ") SELECT " + String.join(", ", values)
                + " FROM " + from.sql() + where;
        context.sessions().once(session -> session.execute(insert), progress);
    }

    /** What to tell of the columns that serve searches, where only a copy could have filled them for certain. */
    List<Diagnostic> searchLimits(List<String> indices) {
        List<String> columns = Lists.map(newlyDerived(), Column::name);
        return indices.isEmpty() || columns.isEmpty()
                ? List.of()
                : List.of(CutoverCode.HISTORY_SEARCH_PARTIAL.at(
                        context.table(live.name()).toString(), Texts.list(columns, NAMES_SHOWN)));
    }

    private List<Column> newlyDerived() {
        Set<String> had = Set.copyOf(Lists.map(live.columns(), Column::settingPath));
        return Lists.filter(
                rebuilt.columns(), column -> column.part().isDerived() && !had.contains(column.settingPath()));
    }

    /** From the live column that stores the text. */
    private Optional<String> words(Column derived) {
        for (Column holder : derived.part() == Content.Part.WORDS ? live.columns() : List.<Column>of()) {
            String name = Sql.name(holder.name());
            if (holder.path().equals(derived.path()) && holder.type() instanceof DorisType.Array) {
                return Optional.of("array_join(" + name + ", " + Sql.literal("\n") + ")");
            } else if (holder.path().equals(derived.path()) && holder.type().isString()) {
                return Optional.of(name);
            } else if (derived.path().startsWith(holder.path() + ".")
                    && holder.type().isVariant()) {
                List<String> keys = List.of(
                        derived.path().substring(holder.path().length() + 1).split("\\.", -1));
                return Optional.of(
                        "CAST(" + name + Lists.join(keys, key -> "[" + Sql.literal(key) + "]", "") + " AS STRING)");
            }
        }
        return Optional.empty();
    }

    /** Doris casts no VARIANT to one with other typed paths or another limit, but reads its text into any. */
    private String value(Column from, Column to) {
        boolean alike =
                from.type().equals(to.type()) && rebuilt.subcolumnLimit(to).isEmpty();
        return (to.type().isVariant() || feedsChild(to)) && !alike
                ? "CAST(" + Sql.name(from.name()) + " AS STRING)"
                : Sql.name(from.name());
    }

    /** Whether the same text would mean another time in the rebuilt table. */
    private boolean changesZone(Column column) {
        return column.type().scalar() instanceof DorisType.DateTime
                && !live.zone().normalized().equals(rebuilt.zone().normalized());
    }

    /** A column that the user has left out on purpose is no loss, nor are words that a child table takes over. */
    private List<String> changedColumns(Map<Column, Column> homes, String where, Progress progress)
            throws MigrationException {
        List<Column> kept = Lists.filter(
                live.columns(),
                column -> (column.field().isPresent() || column.content() == Content.Meta.RESCUED)
                        && !(column.part().isDerived()
                                && rebuilt.children().stream()
                                        .anyMatch(child -> Field.overlap(child.path(), column.path())))
                        && rebuilt.skipped().stream().noneMatch(path -> Field.overlap(path, column.path())));
        List<Long> before = ColumnChecksums.of(context, live, Lists.map(kept, Optional::of), where, progress);
        List<Long> after = ColumnChecksums.of(
                context, rebuilt, Lists.map(kept, column -> Optional.ofNullable(homes.get(column))), where, progress);
        return IntStream.range(0, kept.size())
                .filter(i -> !before.get(i).equals(after.get(i)) || (changesZone(kept.get(i)) && before.get(i) != 0))
                .mapToObj(i -> kept.get(i).name())
                .toList();
    }
}
