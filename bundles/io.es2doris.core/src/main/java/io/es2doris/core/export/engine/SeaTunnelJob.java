package io.es2doris.core.export.engine;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.settings.Job;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.Secrets;
import io.es2doris.core.text.TextTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One table's copy as a SeaTunnel job, for Zeta, Flink or Spark. The table must be one that was planned for a copy. */
public final class SeaTunnelJob {
    private static final int MOST_READERS = 8;
    /** Elasticsearch refuses a request line of more than 4 KB. */
    private static final int LONGEST_INDEX_LIST = 2000;

    private SeaTunnelJob() {}

    public static String of(Job job, TablePlan table, Profile profile, ExportFindings findings)
            throws MigrationException {
        Reading reading = Reading.of(job, findings);
        ExportTarget doris = ExportTarget.of(job);
        CommonLosses.find(table, profile, Set.of(PlanCode.VALUES_TOO_LONG, PlanCode.PARTITION_REJECTS), findings);
        if (!reading.user().isEmpty()) {
            findings.add(ExportCode.SEATUNNEL_NEEDS_MONITOR.at(reading.user()));
        }
        SeaTunnelTransform transform = new SeaTunnelTransform(table, profile, findings);
        List<String> indices = table.source().indices();
        String index = String.join(",", indices);
        List<JsonNode> restriction = new ArrayList<>();
        if (index.length() > LONGEST_INDEX_LIST) {
            index = Glob.commonPrefix(indices) + "*";
            restriction.add(Json.tree(Map.of("terms", Map.of("_index", indices))));
        }
        Map<String, String> headers = doris.strictJsonLoad(table.zone());
        headers.put("read_json_by_line", "true");
        String query = reading.query(restriction).toString();
        List<String> plain = new ArrayList<>(Lists.concat(List.of(index, query), transform.inputs.keySet()));
        headers.keySet().stream().filter(Secrets::isHarmless).map(headers::get).forEach(plain::add);
        for (String text : plain) {
            if (text.contains("${")) {
                throw ExportCode.ENGINE_CANNOT_SPELL.failure(text);
            }
        }
        headers.replaceAll((name, value) -> Secrets.isPlaceholder(value) ? value : Json.quoted(value));
        List<String> inputs = Lists.map(transform.inputs.keySet(), Json::quoted);
        return new TextTemplate(SeaTunnelJob.class, "seatunnel.conf")
                .set("READERS", Math.min(indices.size(), MOST_READERS))
                .set("URL", Json.quoted(reading.url()))
                .set("LOGIN", login(reading))
                .set("INDEX", Json.quoted(index))
                .set("QUERY", query)
                .set("INPUTS", Lists.join(inputs, key -> "        {name = " + key + ", type = string}", "\n"))
                .set("SOURCE", transform.source())
                .set("OUTPUTS", Lists.join(transform.rules.keySet(), Json::quoted, ", "))
                .set("ADDRESSES", Json.quoted(String.join(",", doris.loadAddresses())))
                .set("PORT", doris.login().port())
                .set("USER", Json.quoted(doris.login().user()))
                .set("DATABASE", Json.quoted(doris.database()))
                .set("TABLE", Json.quoted(table.name()))
                .set("MODE", doris.appends() ? "APPEND_DATA" : "ERROR_WHEN_DATA_EXISTS")
                .set("LABEL", Json.quoted(ExportTarget.labelPrefix(table)))
                .set(
                        "HEADERS",
                        Lists.join(
                                headers.keySet(), key -> "      " + Json.quoted(key) + " = " + headers.get(key), "\n"))
                .text();
    }

    private static String login(Reading reading) {
        String user = "    username = " + Json.quoted(reading.user()) + "\n    password = " + Reading.PASSWORD + "\n";
        String unchecked = "    tls_verify_certificate = false\n    tls_verify_hostname = false\n";
        return (reading.user().isEmpty() ? "" : user) + (reading.verifiesCertificate() ? "" : unchecked);
    }
}
