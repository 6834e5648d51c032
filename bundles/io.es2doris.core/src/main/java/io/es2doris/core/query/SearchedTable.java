package io.es2doris.core.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.SourceJson;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.query.dsl.Refusal;
import io.es2doris.core.query.dsl.SearchRequest;
import io.es2doris.core.query.sql.Premise;
import io.es2doris.core.query.sql.QuerySql;
import io.es2doris.core.query.sql.Rendering;
import io.es2doris.core.query.sql.SearchSql;
import io.es2doris.core.text.Lists;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A table that searches are translated for, from its plan alone. {@link QueryRunner} also asks its rows.
 *
 * @param database empty to leave the table's name unqualified
 * @param listed the paths at which documents are known to hold lists
 */
public record SearchedTable(TablePlan plan, String database, Set<String> listed) {
    /** @param search none if the request was refused */
    record Written(Translation translation, Optional<SearchSql> search, Rendering rendering) {}

    public SearchedTable {
        listed = Set.copyOf(listed);
    }

    public static SearchedTable of(TablePlan plan, String database) {
        return new SearchedTable(plan, database, Set.of());
    }

    public SearchedTable with(Profile profile) {
        Set<String> paths = new HashSet<>(listed);
        paths.addAll(Lists.filter(
                profile.fields().keySet(),
                path -> profile.field(path).multiValued().any()));
        // The counts miss lists of one value.
        for (Document document : profile.sample()) {
            try {
                addLists(SourceJson.tree(document), "", paths);
            } catch (IOException unreadable) {
                // It will be a reject, and so has no row.
            }
        }
        return new SearchedTable(plan, database, paths);
    }

    private static void addLists(JsonNode value, String path, Set<String> paths) {
        if (value.isArray()) {
            paths.add(path);
            value.forEach(element -> addLists(element, path, paths));
        }
        value.forEachEntry((key, inner) -> addLists(inner, path.isEmpty() ? key : path + "." + key, paths));
    }

    public Translation translate(JsonNode body) {
        return write(body, Map.of()).translation();
    }

    Written write(JsonNode body, Map<Premise, Boolean> broken) {
        Rendering out = new Rendering(plan, database, listed, broken);
        try {
            SearchSql search = new SearchSql(out, SearchRequest.read(body, out.fields(), out::remark));
            if (!out.unchecked().isEmpty()) {
                out.remark(QueryCode.QUERY_ROWS_UNSEEN.at(""));
            }
            return new Written(
                    new Translation(search.statements(), out.remarks(), out.needs()), Optional.of(search), out);
        } catch (Refusal refusal) {
            return new Written(refused(refusal.diagnostic(), out), Optional.empty(), out);
        }
    }

    private static Translation refused(Diagnostic reason, Rendering out) {
        return new Translation(List.of(), List.of(reason), out.needs());
    }

    /** A query as the one condition of a view. That must stay right for rows to come, so any path may hold a list. */
    public Translation filter(JsonNode query) {
        Set<String> all =
                plan.fields().stream().flatMap(Field::tree).map(Field::path).collect(Collectors.toSet());
        Rendering out = new Rendering(plan, database, all, Map.of());
        try {
            String condition = new QuerySql(out)
                    .condition(SearchRequest.readFilter(query, out.fields(), out::remark))
                    .operand();
            // A view cannot carry settings.
            String hint = out.hint(condition).strip();
            return hint.isEmpty()
                    ? new Translation(List.of(condition), out.remarks(), out.needs())
                    : refused(QueryCode.QUERY_NEEDS_HINT.at("", hint), out);
        } catch (Refusal refusal) {
            return refused(refusal.diagnostic(), out);
        }
    }
}
