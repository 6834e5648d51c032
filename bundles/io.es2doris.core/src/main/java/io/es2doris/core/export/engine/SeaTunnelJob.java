package io.es2doris.core.export.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.export.format.JobText;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Secrets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One table's copy as a SeaTunnel job, for Zeta, Flink or Spark. The table must be one that was planned for a copy. */
public final class SeaTunnelJob {
    private static final int MOST_READERS = 8;
    /** Elasticsearch refuses a request line of more than 4 KB. */
    private static final int LONGEST_INDEX_LIST = 2000;

    private static final String JOB =
            """
            # Copies Elasticsearch into Doris. Create the table first, and set each variable below in the environment.
            env {
              job.mode = "BATCH"
              parallelism = %d
              # A restart would send the same rows again under new labels.
              job.retry.times = 0
            }

            source {
              Elasticsearch {
                hosts = [%s]
            %s    index = %s
                query = %s
                scroll_size = 5000
                scroll_time = "5m"
                # Every field is read as text, and the transform gives it its type.
                schema {
                  columns = [
            %s
                  ]
                }
                result_table_name = "documents"
              }
            }

            transform {
              DynamicCompile {
                source_table_name = "documents"
                result_table_name = "converted"
                compile_language = "JAVA"
                compile_pattern = "SOURCE_CODE"
                source_code = \"""
            %s\"""
              }
              Filter {
                source_table_name = "converted"
                result_table_name = "rows"
                include_fields = [%s]
              }
            }

            sink {
              Doris {
                source_table_name = "rows"
                fenodes = %s
                query-port = %d
                username = %s
                password = %s
                database = %s
                table = %s
                schema_save_mode = "ERROR_WHEN_SCHEMA_NOT_EXIST"
                data_save_mode = "%s"
                sink.label-prefix = %s
                doris.batch.size = 100000
                doris.config {
            %s
                }
              }
            }
            """;

    private SeaTunnelJob() {}

    public static JobText of(TablePlan table, Profile profile, Reading reading, ExportTarget doris)
            throws MigrationException {
        SeaTunnelTransform transform = new SeaTunnelTransform(table, profile);
        List<String> indices = table.source().indices();
        String index = String.join(",", indices);
        List<JsonNode> restriction = new ArrayList<>();
        if (index.length() > LONGEST_INDEX_LIST) {
            index = Glob.commonPrefix(indices) + "*";
            restriction.add(Json.MAPPER.valueToTree(Map.of("terms", Map.of("_index", indices))));
        }
        Map<String, String> headers = doris.strictJsonLoad(table.zone());
        headers.put("read_json_by_line", "true");
        String query = reading.query(restriction).toString();
        List<String> plain = headers.keySet().stream()
                .filter(Secrets::isHarmless)
                .map(headers::get)
                .toList();
        for (String text : Stream.of(List.of(index, query), transform.inputs(), plain)
                .flatMap(Collection::stream)
                .toList()) {
            if (text.contains("${")) {
                throw EngineCode.ENGINE_CANNOT_SPELL.failure(text);
            }
        }
        String text = String.format(
                Locale.ROOT,
                JOB,
                Math.min(indices.size(), MOST_READERS),
                quoted(reading.url()),
                login(reading),
                quoted(index),
                query,
                joined(transform.inputs(), key -> "        {name = " + quoted(key) + ", type = string}", "\n"),
                transform.source(),
                joined(transform.outputs(), SeaTunnelJob::quoted, ", "),
                quoted(String.join(",", doris.loadAddresses())),
                doris.port(),
                quoted(doris.user()),
                ExportTarget.PASSWORD,
                quoted(doris.database()),
                quoted(table.name()),
                doris.appends() ? "APPEND_DATA" : "ERROR_WHEN_DATA_EXISTS",
                quoted(ExportTarget.labelPrefix(table)),
                joined(
                        headers.entrySet(),
                        header -> "      " + quoted(header.getKey()) + " = "
                                + (Secrets.isPlaceholder(header.getValue())
                                        ? header.getValue()
                                        : quoted(header.getValue())),
                        "\n"));
        List<Diagnostic> losses = new ArrayList<>(
                CommonLosses.of(table, profile, EnumSet.of(PlanCode.VALUES_TOO_LONG, PlanCode.PARTITION_REJECTS)));
        losses.addAll(transform.losses());
        return new JobText(text, List.of(CommonLosses.caveat(table, profile)), losses);
    }

    private static String login(Reading reading) {
        return (reading.user().isEmpty()
                        ? ""
                        : "    username = " + quoted(reading.user()) + "\n    password = " + Reading.PASSWORD + "\n")
                + (reading.verifiesCertificate()
                        ? ""
                        : "    tls_verify_certificate = false\n    tls_verify_hostname = false\n");
    }

    private static <T> String joined(Collection<T> items, Function<T, String> spelling, String separator) {
        return items.stream().map(spelling).collect(Collectors.joining(separator));
    }

    private static String quoted(String text) {
        return TextNode.valueOf(text).toString();
    }
}
