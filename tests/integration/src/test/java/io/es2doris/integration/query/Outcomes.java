package io.es2doris.integration.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.query.AnswerComparison;
import io.es2doris.core.query.Fidelity;
import io.es2doris.core.query.QueryRunner;
import io.es2doris.core.query.Translation;
import io.es2doris.core.text.Lists;
import io.es2doris.testkit.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Compares requests on both sides, and keeps the count and what went wrong. */
final class Outcomes {
    final Map<String, Integer> counts = new TreeMap<>();
    final List<String> faults = new ArrayList<>();

    /** A request that the server itself refuses must still run in Doris, if it translates. */
    void compare(String name, JsonNode body, QueryRunner runner, SearchedCopy copy) {
        String sql = "";
        try {
            Translation translation = runner.translate(body);
            sql = String.join(";\n", translation.sql());
            Lambdas.assertNoneNamesAColumn(sql);
            Reply reply = copy.server.request("POST", "/" + copy.index + "/_search", body.toString());
            String outcome = translation.fidelity().label();
            if (translation.fidelity() == Fidelity.REFUSED) {
                System.out.println(name + " is refused. "
                        + translation.diagnostics().get(0).message());
            } else if (reply.status() != 200) {
                runner.run(body);
                outcome += ", refused by the server";
                System.out.println(
                        "The server refuses " + name + ": " + reply.json().findValuesAsText("reason"));
            } else {
                AnswerComparison comparison = runner.compare(body, copy::search);
                boolean equal = comparison.verdict() == Verdict.EQUAL;
                String said = Lists.join(comparison.findings(), Diagnostic::message, "\n");
                outcome += !equal ? ", differs" : Searches.total(reply.json()) > 0 ? ", equal" : ", equal without hits";
                if (!equal && translation.fidelity() == Fidelity.EXACT) {
                    fault(name, body, said, sql);
                } else if (!equal) {
                    System.out.println("APPROXIMATE " + name + ": " + said + "\n" + body);
                }
            }
            counts.merge(outcome, 1, Integer::sum);
        } catch (MigrationException | RuntimeException e) {
            fault(name, body, e.toString(), sql);
        }
    }

    private void fault(String name, JsonNode body, String what, String sql) {
        faults.add(name + ": " + what);
        System.out.println("FAULT " + name + ": " + what + "\n" + body + "\n" + sql + "\n");
    }

    int count(String outcome) {
        return counts.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(outcome))
                .mapToInt(Map.Entry::getValue)
                .sum();
    }
}
