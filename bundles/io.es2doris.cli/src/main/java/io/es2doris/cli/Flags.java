package io.es2doris.cli;

import io.es2doris.core.job.ExportKeys;
import io.es2doris.core.job.JobKeys;
import io.es2doris.core.job.SourceKeys;
import io.es2doris.core.job.TableKeys;
import java.util.List;
import java.util.stream.Stream;

/** The options that several commands share. */
final class Flags {
    static final List<Flag> SOURCE = List.of(
            Flag.of(
                    "-i, --input FILE",
                    SourceKeys.FILE,
                    "A mapping, template, console text, curl command, .xlsx data dictionary or DataX job; - is standard input."),
            Flag.of("--input-dir DIR", SourceKeys.DIR, "A folder of *.json mappings."),
            Flag.of("--docs FILE", SourceKeys.DOCS, "Documents as JSON lines, plain or gzipped."),
            Flag.of("--es-url URL", SourceKeys.URL, "An Elasticsearch or OpenSearch cluster."),
            Flag.of("--es-cloud-id ID", SourceKeys.CLOUD_ID, "An Elastic Cloud deployment."),
            Flag.of(
                    "--es-index PATTERN",
                    SourceKeys.INDEX,
                    "Indices, aliases or data streams, with commas between (default: *)."),
            Flag.of(
                    "--es-template PATTERN",
                    SourceKeys.TEMPLATE,
                    "The cluster's index templates, in place of its indices."),
            Flag.of("--exclude-index REGEX", JobKeys.EXCLUDE, "Skip the names in which this is found."),
            Flag.on("--merge", JobKeys.MERGE, "Make one table of all the indices."),
            Flag.of("--es-user NAME", SourceKeys.USER, "The cluster's user."),
            Flag.of("--es-password PASSWORD", SourceKeys.PASSWORD, "That user's password (default: $ES_PASSWORD)."),
            Flag.of("--es-api-key KEY", SourceKeys.API_KEY, "An API key, encoded or as id:key."),
            Flag.of("--es-bearer-token TOKEN", SourceKeys.BEARER_TOKEN, "A bearer token."),
            Flag.of("--es-ca-cert FILE", SourceKeys.CA_CERT, "The certificate of the cluster's CA."),
            Flag.of(
                    "--es-ca-fingerprint SHA256",
                    SourceKeys.CA_FINGERPRINT,
                    "The fingerprint of the certificate to trust."),
            Flag.of("--es-client-cert FILE", SourceKeys.CLIENT_CERT, "A client certificate, PKCS12 or PEM."),
            Flag.of("--es-client-key FILE", SourceKeys.CLIENT_KEY, "Its PEM key."),
            Flag.of("--es-client-cert-password PASSWORD", SourceKeys.CLIENT_CERT_PASSWORD, "Its password."),
            Flag.of("--es-proxy URL", SourceKeys.PROXY, "An HTTP or socks5:// proxy."),
            Flag.of("--es-proxy-user NAME", SourceKeys.PROXY_USER, "The proxy's user."),
            Flag.of("--es-proxy-password PASSWORD", SourceKeys.PROXY_PASSWORD, "That user's password."),
            Flag.of("--es-timeout SECONDS", SourceKeys.TIMEOUT_SECONDS, "How long to wait for the cluster."),
            Flag.off("--no-verify-ssl", SourceKeys.VERIFY_SSL, "Do not check the cluster's certificate."),
            Flag.off("--no-profile", SourceKeys.PROFILE, "Plan from the mapping alone, without looking at documents."),
            Flag.of("--sample-size N", SourceKeys.SAMPLE_SIZE, "Documents to sample for each table (default: 1000)."));

    static final List<Flag> TABLE = List.of(
            Flag.of("--table-name NAME", JobKeys.TABLE_NAME, "The table's name, where there is one table."),
            Flag.of("--table-prefix PREFIX", JobKeys.TABLE_PREFIX, "Put before each table's name."),
            Flag.of("--model duplicate|unique", TableKeys.MODEL, "The table model."),
            Flag.on("--include-id", TableKeys.INCLUDE_ID, "Add the _id column."),
            Flag.on("--append-only", TableKeys.APPEND_ONLY, "The source's documents are never updated."),
            Flag.of(
                    "--doris-version X.Y[.Z]",
                    JobKeys.DORIS_VERSION,
                    "Write for this Doris (default: the server's, else 2.1)."),
            Flag.of(
                    "--dictionary FILE",
                    ExportKeys.DICTIONARY,
                    "An edited data dictionary, whose names, types and comments win."),
            Flag.on("--hive-drop", ExportKeys.HIVE_DROP, "In Hive DDL, drop each table first. That deletes its data."),
            Flag.on("--fail-fast", JobKeys.FAIL_FAST, "Stop at the first error."));

    static final List<Flag> DORIS = List.of(
            Flag.of("--doris-host HOST", JobKeys.DORIS_HOST, "A front end (default: 127.0.0.1)."),
            Flag.of("--doris-port PORT", JobKeys.DORIS_PORT, "Its MySQL port (default: 9030)."),
            Flag.of("--doris-user NAME", JobKeys.DORIS_USER, "The Doris user (default: root)."),
            Flag.of(
                    "--doris-password PASSWORD",
                    JobKeys.DORIS_PASSWORD,
                    "That user's password (default: $DORIS_PASSWORD)."),
            Flag.of("--doris-db, --database NAME", JobKeys.DATABASE, "The target database; created if missing."));

    static final Flag ALTER =
            Flag.on("--alter", JobKeys.ALTER, "Run the ALTER TABLE statements that an existing table needs.");

    private Flags() {}

    /** The source, table and Doris options, then a command's own. */
    static List<Flag> usualAnd(Flag... own) {
        return Stream.of(SOURCE, TABLE, DORIS, List.of(own))
                .flatMap(List::stream)
                .toList();
    }
}
