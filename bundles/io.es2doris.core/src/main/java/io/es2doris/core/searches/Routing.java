package io.es2doris.core.searches;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.query.QueryJson;
import io.es2doris.core.query.input.InputCode;
import io.es2doris.core.query.input.NamedRequest;
import io.es2doris.core.query.input.RequestFile;
import io.es2doris.core.query.input.RequestGroup;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Finds each request's table by the indices that it names.
 *
 * @param picked the table that the user chose, or that is the only one of a source which the user gave
 */
record Routing(List<Holding> tables, Optional<String> picked) {
    private static final int NAMES_SHOWN = 5;

    /** @param source its index, alias, data stream or family */
    record Holding(String table, String source, List<String> indices) {
        static Holding of(TablePlan plan) {
            return new Holding(plan.name(), plan.source().name(), plan.source().indices());
        }

        /** Those of its indices that the names and patterns lead to. */
        List<String> reachedBy(List<String> names) {
            Set<String> reached = new TreeSet<>();
            for (String name : names) {
                Glob glob = new Glob(name.equals("_all") ? "*" : name.replaceFirst("^-", ""));
                boolean whole = glob.matches(source) || glob.pattern().equals(table);
                List<String> matched = whole ? indices : Lists.filter(indices, glob::matches);
                matched.forEach(name.startsWith("-") ? reached::remove : reached::add);
            }
            return List.copyOf(reached);
        }
    }

    /**
     * @param table empty if it has none, which a diagnostic then says
     * @param only the indices that it searches, if the table holds others too
     */
    record Routed(RequestGroup group, String table, List<String> only, List<Diagnostic> diagnostics) {
        Routed plus(Routed other) {
            return new Routed(group.plus(other.group), table, only, diagnostics);
        }

        /** A clause that stands beside the query would not be narrowed with it. */
        private boolean canNarrow(JsonNode body) {
            return !body.has("knn") && body.findValue("global") == null;
        }

        JsonNode body(NamedRequest request, TablePlan plan, Consumer<Diagnostic> findings) throws MigrationException {
            ObjectNode body = request.body().against(plan.fields());
            if (plan.has(Content.Meta.TYPE) && body.findValue("_type") == null) {
                findings.accept(SearchCode.TYPES_WITHIN_TABLE.at(""));
            }
            if (only.isEmpty()) {
                return body;
            } else if (!canNarrow(body)) {
                findings.accept(SearchCode.INDICES_WITHIN_TABLE.at("", Texts.list(only, NAMES_SHOWN)));
                return body;
            }
            ObjectNode indices = QueryJson.clause("terms", Map.of("_index", only));
            return body.deepCopy().set("query", QueryJson.within(body.path("query"), indices));
        }
    }

    /** Those of one shape for one table are joined, as the days of a log are. */
    List<Routed> route(RequestFile file, Consumer<Diagnostic> findings) {
        Map<List<String>, List<Holding>> known = new HashMap<>();
        file.groups().forEach(group -> known.computeIfAbsent(group.first().indices(), this::reachedBy));
        boolean pickedIsNamed = known.values().stream().flatMap(List::stream).anyMatch(this::isPicked);
        Map<List<Object>, Routed> routes = new LinkedHashMap<>();
        Set<String> passedOver = new TreeSet<>();
        for (RequestGroup group : file.groups()) {
            List<String> names = group.first().indices();
            List<Holding> reached = known.getOrDefault(names, List.of());
            if (picked.isPresent()
                    && !names.isEmpty()
                    && reached.stream().noneMatch(this::isPicked)
                    && (pickedIsNamed || !reached.isEmpty())) {
                passedOver.addAll(names);
            } else {
                Routed routed = route(group, reached);
                List<Diagnostic> faults = Lists.filter(routed.diagnostics, found -> found.severity() != Severity.NOTE);
                routes.merge(List.of(group.shape(), routed.table, routed.only, faults), routed, Routed::plus);
            }
        }
        if (!passedOver.isEmpty()) {
            findings.accept(SearchCode.SEARCHES_OF_OTHER_TABLES.at(
                    "", Texts.list(passedOver, NAMES_SHOWN), picked.orElseThrow()));
            if (routes.isEmpty()) {
                findings.accept(InputCode.NO_SEARCH_FOUND.at(file.origin()));
            }
        }
        return List.copyOf(routes.values());
    }

    private List<Holding> reachedBy(List<String> names) {
        return Lists.filter(tables, table -> !table.reachedBy(names).isEmpty());
    }

    private boolean isPicked(Holding table) {
        return picked.equals(Optional.of(table.table));
    }

    private Routed route(RequestGroup group, List<Holding> reached) {
        List<String> names = group.first().indices();
        String named = Texts.list(names, NAMES_SHOWN);
        List<Holding> possible =
                picked.isPresent() ? Lists.filter(tables, this::isPicked) : names.isEmpty() ? tables : reached;
        if (possible.size() != 1) {
            String several = Texts.list(Lists.map(possible, Holding::table), NAMES_SHOWN);
            Diagnostic why = possible.isEmpty()
                    ? SearchCode.NO_TABLE_FOR_INDEX.at("", named)
                    : SearchCode.SEVERAL_TABLES_SEARCHED.at("", several);
            return new Routed(group, "", List.of(), List.of(why));
        }
        Holding table = possible.get(0);
        if (reached.isEmpty()) {
            Diagnostic taken = SearchCode.INDEX_TAKEN_FOR_TABLE.at("", named, table.table);
            return new Routed(group, table.table, List.of(), names.isEmpty() ? List.of() : List.of(taken));
        }
        List<String> only = table.reachedBy(names);
        Set<String> beyond = new LinkedHashSet<>();
        reached.stream()
                .filter(other -> !other.equals(table) && !only.containsAll(other.reachedBy(names)))
                .forEach(other -> beyond.add(other.source));
        beyond.addAll(Lists.filter(
                names,
                name -> !name.startsWith("-") && table.reachedBy(List.of(name)).isEmpty()));
        Diagnostic lacking = SearchCode.INDICES_BEYOND_TABLE.at("", Texts.list(beyond, NAMES_SHOWN));
        boolean whole = group.first().ofShard() || only.size() == table.indices.size();
        return new Routed(
                group, table.table, whole ? List.of() : only, beyond.isEmpty() ? List.of() : List.of(lacking));
    }
}
