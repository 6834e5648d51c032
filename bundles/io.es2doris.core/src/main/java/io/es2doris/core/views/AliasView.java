package io.es2doris.core.views;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.query.SearchedTable;
import io.es2doris.core.query.Translation;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.query.sql.Condition;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * The view that stands in for one alias.
 *
 * @param definitions the alias as each of its indices has it, by index
 */
record AliasView(String alias, SortedMap<String, JsonNode> definitions) {
    /** Names the table inside each view, which tells our views from the user's. */
    static final String MARK = "es2doris_alias";

    private static final Set<Content> BOOKKEEPING = Set.of(Content.Meta.BATCH, Content.Meta.SEQ_NO);
    private static final String ALWAYS = Condition.TRUE.sql();
    private static final int NAMES_SHOWN = 5;

    static String create(TableRef view, String query) {
        return "CREATE VIEW " + view.sql() + " AS " + query;
    }

    /** Unlike CREATE OR REPLACE, it never leaves a moment without the view. */
    static String alter(TableRef view, String query) {
        return "ALTER VIEW " + view.sql() + " AS " + query;
    }

    /** @param report gets the warnings; what cannot be a view is thrown */
    String query(String database, List<TablePlan> tables, Consumer<Diagnostic> report) throws MigrationException {
        Map<TablePlan, List<Source.Member>> holders = holders(tables);
        Map<String, Column> columns = columns(holders.keySet());
        StringJoiner union = new StringJoiner("\nUNION ALL\n");
        for (Map.Entry<TablePlan, List<Source.Member>> holder : holders.entrySet()) {
            TablePlan table = holder.getKey();
            String condition = condition(SearchedTable.of(table, database), holder.getValue(), report);
            union.add("SELECT " + selectList(table, columns) + " FROM " + new TableRef(database, table.name()).sql()
                    + " " + MARK + (condition.equals(ALWAYS) ? "" : " WHERE " + condition));
        }
        return union.toString();
    }

    /** One table for each index, which has all of its documents that the alias shows. */
    private Map<TablePlan, List<Source.Member>> holders(List<TablePlan> tables) throws MigrationException {
        Set<String> lacking = new TreeSet<>(definitions.keySet());
        Map<TablePlan, List<Source.Member>> holders = new LinkedHashMap<>();
        for (TablePlan table : tables) {
            List<Source.Member> members = table.source().members().stream()
                    .filter(member -> lacking.contains(member.index()))
                    .filter(member ->
                            member.aliases().isEmpty() || member.aliases().contains(alias))
                    .toList();
            if (!members.isEmpty()
                    && (table.has(Content.Meta.INDEX)
                            || members.equals(table.source().members()))) {
                holders.put(table, members);
                members.forEach(member -> lacking.remove(member.index()));
            }
        }
        if (!lacking.isEmpty()) {
            throw ViewCode.VIEW_LACKS_INDICES.failure(alias, Texts.list(lacking, NAMES_SHOWN));
        }
        return holders;
    }

    private String condition(SearchedTable searched, List<Source.Member> members, Consumer<Diagnostic> report)
            throws MigrationException {
        TablePlan table = searched.plan();
        Map<String, List<String>> indices = new LinkedHashMap<>();
        for (Source.Member member : members) {
            indices.computeIfAbsent(condition(searched, member, report), any -> new ArrayList<>())
                    .add(Sql.literal(member.index()));
        }
        if (indices.size() == 1 && members.equals(table.source().members())) {
            // No list of indices, so that the next one to roll over shows too.
            return indices.keySet().iterator().next();
        } else if (!table.has(Content.Meta.INDEX)) {
            throw ViewCode.VIEW_FIELD_HAS_NO_COLUMN.failure(alias, Content.Meta.INDEX.columnName());
        }
        String column = Sql.name(Content.Meta.INDEX.columnName());
        return Lists.join(
                indices.entrySet(),
                same -> Condition.in(column, same.getValue()).operand()
                        + (same.getKey().equals(ALWAYS) ? "" : " AND " + same.getKey()),
                " OR ");
    }

    private String condition(SearchedTable table, Source.Member member, Consumer<Diagnostic> report)
            throws MigrationException {
        JsonNode definition = Objects.requireNonNull(definitions.get(member.index()));
        if (member.aliases().equals(List.of(alias))
                && table.plan().source().name().equals(alias)) {
            // The table was copied through this very alias.
            return ALWAYS;
        }
        if (definition.has("search_routing")) {
            if (!definition.has("filter")) {
                throw ViewCode.VIEW_CLAUSE_REFUSED.failure(
                        alias,
                        QueryCode.QUERY_CLAUSE_REFUSED
                                .because("", "clause.routing")
                                .cause());
            }
            report.accept(ViewCode.VIEW_IGNORES_ROUTING.at(
                    alias, Texts.oneLine(definition.path("search_routing").asText())));
        }
        return definition.has("filter") ? filter(table, member, definition.path("filter")) : ALWAYS;
    }

    /** As the index reads it. For a field that only the table's other indices map, its rows have NULL. */
    private String filter(SearchedTable table, Source.Member member, JsonNode query) throws MigrationException {
        Source own = new Source(member.index(), Source.Kind.INDEX, List.of(member));
        Translation filter =
                SearchedTable.of(table.plan().withSource(own), table.database()).filter(query);
        if (Diagnostic.any(filter.diagnostics(), QueryCode.QUERY_FIELD_UNMAPPED)) {
            filter = table.filter(query);
        }
        for (Diagnostic found : filter.diagnostics()) {
            if (found.code() == QueryCode.QUERY_FIELD_UNMAPPED) {
                throw ViewCode.VIEW_FIELD_HAS_NO_COLUMN.failure(alias, found.field());
            } else if (found.severity() != Severity.NOTE) {
                throw ViewCode.VIEW_CLAUSE_REFUSED.failure(alias, found.message());
            }
        }
        return filter.sql().get(0);
    }

    /** By what they hold, since tables may name one field differently. */
    private Map<String, Column> columns(Set<TablePlan> tables) throws MigrationException {
        Map<String, Column> columns = new LinkedHashMap<>();
        for (Column column :
                tables.stream().flatMap(table -> table.columns().stream()).toList()) {
            Column first = BOOKKEEPING.contains(column.content()) ? null : columns.putIfAbsent(content(column), column);
            if (first != null && !unite(first.type(), column.type())) {
                throw ViewCode.VIEW_TYPES_DIFFER.failure(
                        alias, column.path(), first.type().sql(), column.type().sql());
            }
        }
        return columns;
    }

    private static String content(Column column) {
        return column.content() instanceof Content.Value value ? value.part() + " " + column.path() : column.name();
    }

    /** Whether Doris finds a common type that changes no value. */
    private static boolean unite(DorisType one, DorisType other) {
        if (one instanceof DorisType.Array || other instanceof DorisType.Array) {
            return one instanceof DorisType.Array
                    && other instanceof DorisType.Array
                    && unite(one.scalar(), other.scalar());
        }
        return one.equals(other)
                || (one.isString() && other.isString())
                || (one.isInteger() && other.isInteger())
                || (one.isTime() && other.isTime());
    }

    private static String selectList(TablePlan table, Map<String, Column> columns) {
        Map<String, String> own = new HashMap<>();
        table.columns().forEach(column -> own.put(content(column), Sql.name(column.name())));
        StringJoiner list = new StringJoiner(", ");
        columns.forEach((content, column) -> {
            String value = own.getOrDefault(content, "NULL");
            list.add(value.equals(Sql.name(column.name())) ? value : value + " AS " + Sql.name(column.name()));
        });
        return list.toString();
    }
}
