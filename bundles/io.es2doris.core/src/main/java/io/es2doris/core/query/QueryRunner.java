package io.es2doris.core.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.query.dsl.Refusal;
import io.es2doris.core.query.dsl.SearchField;
import io.es2doris.core.query.sql.Premise;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Translates and answers searches on a table that exists. What the SQL would take for granted, it first asks of the rows,
 * once for all requests. For one thread at a time.
 */
public final class QueryRunner {
    private static final int PREMISES_PER_SCAN = 50;

    @FunctionalInterface
    public interface Rows {
        /** Each row by column label, as text; a NULL is absent. */
        List<Map<String, String>> query(String sql) throws MigrationException;
    }

    @FunctionalInterface
    public interface Engine {
        /** The cluster's complete reply. */
        JsonNode search(JsonNode body) throws MigrationException;
    }

    private final SearchedTable table;
    private final Rows doris;
    private final Map<Premise, Boolean> broken = new HashMap<>();

    public QueryRunner(SearchedTable table, Rows doris) {
        this.table = table;
        this.doris = doris;
    }

    public Translation translate(JsonNode body) throws MigrationException {
        return write(body).translation();
    }

    /** An answer may lead to other SQL, which has premises of its own. */
    private SearchedTable.Written write(JsonNode body) throws MigrationException {
        SearchedTable.Written written = table.write(body, broken);
        while (written.search().isPresent() && !written.rendering().unchecked().isEmpty()) {
            Map<String, List<Premise>> byRows = written.rendering().unchecked().stream()
                    .collect(Collectors.groupingBy(Premise::from, LinkedHashMap::new, Collectors.toList()));
            for (List<Premise> same : byRows.values()) {
                for (List<Premise> some : Lists.slices(same, PREMISES_PER_SCAN)) {
                    check(some);
                }
            }
            written = table.write(body, broken);
        }
        return written;
    }

    private void check(List<Premise> premises) throws MigrationException {
        String tests = IntStream.range(0, premises.size())
                .mapToObj(i -> "MAX(IF(" + premises.get(i).breach() + ", 1, 0)) AS broken" + i)
                .collect(Collectors.joining(", "));
        List<Map<String, String>> rows =
                doris.query("SELECT " + tests + " FROM " + premises.get(0).from());
        for (int i = 0; i < premises.size(); i++) {
            broken.put(
                    premises.get(i), !rows.isEmpty() && "1".equals(rows.get(0).get("broken" + i)));
        }
    }

    /** Throws the reason for which a request is refused. */
    public Answer run(JsonNode body) throws MigrationException {
        SearchedTable.Written written = write(body);
        MigrationException.throwAny(written.translation().diagnostics());
        long start = System.nanoTime();
        List<List<Map<String, String>>> results = new ArrayList<>();
        for (String statement : written.translation().sql()) {
            results.add(doris.query(statement));
        }
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        try {
            ObjectNode reply = Json.object().put("took", time.toMillis());
            return new Answer(
                    written.translation(),
                    reply.setAll(written.search().orElseThrow().reply(results)),
                    time);
        } catch (Refusal refusal) {
            throw new MigrationException(refusal.diagnostic());
        }
    }

    public AnswerComparison compare(JsonNode body, Engine cluster) throws MigrationException {
        Answer ours = run(body);
        BothSides sides = new BothSides(table.plan(), request -> run(request).reply(), cluster);
        ObjectNode request = Json.object().setAll(body instanceof ObjectNode object ? object : Json.object());
        request.remove("pit");
        long start = System.nanoTime();
        JsonNode theirs = cluster.search(request);
        Duration clusterTime = Duration.ofNanos(System.nanoTime() - start);
        Optional<Diagnostic> difference = sides.difference(request, sides.counted(request, theirs), ours.reply());
        if (difference.isEmpty()) {
            return new AnswerComparison(Verdict.EQUAL, clusterTime, ours.time(), List.of());
        }
        List<SearchField> named = write(body).rendering().fields().named();
        Diagnostic cause = new CauseSearch(sides, request, named, ours.translation()).find(theirs);
        return new AnswerComparison(Verdict.DIFFERS, clusterTime, ours.time(), List.of(difference.get(), cause));
    }
}
