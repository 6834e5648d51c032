package io.es2doris.core.ddl;

import io.es2doris.core.plan.Analyzer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The statements that make custom analyzers. Each can be run twice, and needs the ADMIN privilege. */
public final class CreateAnalyzer {
    private CreateAnalyzer() {}

    public static List<String> statements(List<Analyzer> analyzers) {
        Set<String> statements = new LinkedHashSet<>();
        for (Analyzer analyzer : analyzers) {
            Analyzer.Tokenizer tokenizer = analyzer.tokenizer();
            if (!tokenizer.separators().isEmpty()) {
                statements.add(create(
                        "TOKENIZER",
                        tokenizer.dorisName(),
                        Map.of("type", "char_group", "tokenize_on_chars", tokenizer.separators())));
            }
            statements.add(create(
                    "ANALYZER",
                    analyzer.name(),
                    Map.of("tokenizer", tokenizer.dorisName(), "token_filter", String.join(", ", analyzer.filters()))));
        }
        return List.copyOf(statements);
    }

    /** A query that fails on a back end which has not yet heard of the analyzer. */
    public static String trial(Analyzer analyzer) {
        return "SELECT tokenize('a', '" + Sql.properties(Map.of("analyzer", analyzer.name()), "") + "')";
    }

    private static String create(String kind, String name, Map<String, String> properties) {
        Map<String, String> given = new TreeMap<>(properties);
        given.values().remove("");
        return "CREATE INVERTED INDEX " + kind + " IF NOT EXISTS " + name + " PROPERTIES ("
                + Sql.properties(given, ", ") + ")";
    }
}
