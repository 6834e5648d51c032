package io.es2doris.integration.query;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.query.QueryRunner;
import io.es2doris.core.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Statements, each followed by its rows, between remarks. It is a golden file, and stands in for the Doris that made it. */
final class Transcript implements QueryRunner.Rows {
    private static final Pattern ENTRY = Pattern.compile("(?ms)^((?:SELECT|WITH)\\b.*?);\\n((?:> [^\\n]*\\n)*)");

    private final StringBuilder text = new StringBuilder();
    private final Set<String> written = new HashSet<>();
    private final QueryRunner.Rows doris;

    Transcript(QueryRunner.Rows doris) {
        this.doris = doris;
    }

    static QueryRunner.Rows replaying(String recorded) {
        Map<String, String> rows = new HashMap<>();
        ENTRY.matcher(recorded).results().forEach(entry -> rows.put(entry.group(1), entry.group(2)));
        return sql -> {
            assertTrue(rows.containsKey(sql), () -> "No real Doris has answered this; record it again:\n" + sql);
            List<Map<String, String>> answer = new ArrayList<>();
            for (JsonNode row : Json.readAll("rows", rows.get(sql).replaceAll("(?m)^> ", ""), 1, key -> {})) {
                answer.add(row.propertyStream().collect(Collectors.toMap(Map.Entry::getKey, value -> value.getValue()
                        .asText())));
            }
            return answer;
        };
    }

    void remark(String remark) {
        text.append("\n-- ").append(remark).append('\n');
    }

    @Override
    public List<Map<String, String>> query(String sql) throws MigrationException {
        List<Map<String, String>> rows = doris.query(sql);
        if (written.add(sql)) {
            text.append(sql).append(";\n");
            rows.forEach(row -> text.append("> ")
                    .append(Json.tree(new TreeMap<>(Map.copyOf(row))))
                    .append('\n'));
        }
        return rows;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
