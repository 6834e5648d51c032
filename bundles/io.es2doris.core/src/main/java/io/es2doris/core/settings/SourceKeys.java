package io.es2doris.core.settings;

import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/** The {@code source} section: where the mappings and documents are, and how to reach them. */
public final class SourceKeys {
    /** What a column of a data dictionary holds. */
    public enum HeaderRole {
        TABLE,
        TABLE_COMMENT,
        COLUMN,
        TYPE,
        COMMENT,
        LENGTH,
        PRECISION,
        SCALE,
        KEY,
        IGNORE
    }

    /** As AWS names them in a signature: a domain, and a serverless collection. */
    public enum AwsService {
        ES,
        AOSS
    }

    /** Stands for an asterisk in a path on Windows, where that cannot be in one. */
    public static final char WILDCARD = File.separatorChar == '\\' ? '\uFF0A' : '*';

    private static final Form<Charset> CHARSET =
            Form.parsed("GBK, Big5, windows-1252, …", name -> Charset.forName(name.strip()));

    public static final Key<String> URL = Key.at("source.url", Form.TEXT).flag("--es-url URL");
    public static final Key<String> CLOUD_ID =
            Key.at("source.cloud_id", Form.TEXT).flag("--es-cloud-id ID");
    public static final Key<Path> FILE = Key.at("source.file", Form.PATH).flag("-i, --input FILE");
    public static final Key<Path> DIR = Key.at("source.dir", Form.PATH).flag("--input-dir DIR");
    public static final Key<String> TEXT = Key.at("source.text", Form.TEXT);
    public static final Key<List<String>> INDEX =
            Key.at("source.index", Form.LIST).flag("--es-index PATTERN");
    public static final Key<List<String>> TEMPLATE =
            Key.at("source.template", Form.LIST).flag("--es-template PATTERN");
    public static final Key<Path> DOCS = Key.at(
                    "source.docs", Form.parsed(Form.PATH.expected(), text -> Path.of(text.replace('*', WILDCARD))))
            .flag("--docs FILE");
    public static final Key<Boolean> DYNAMIC =
            Key.at("source.dynamic", Form.FLAG).flag("--dynamic");
    public static final Key<Charset> ENCODING =
            Key.at("source.encoding", CHARSET).flag("--encoding NAME").byDefault("UTF-8");
    public static final Key<Charset> DOCS_ENCODING =
            Key.at("source.docs_encoding", CHARSET).flag("--docs-encoding NAME").byDefault("UTF-8");
    public static final Key<HeaderRole> HEADER = Key.at("source.headers.*", Form.choice(List.of(HeaderRole.values())))
            .flag("--header CELL=ROLE");
    public static final Key<String> USER = Key.at("source.user", Form.USER).flag("--es-user NAME");
    public static final Key<String> PASSWORD =
            Key.secret("source.password", "ES_PASSWORD").flag("--es-password PASSWORD");
    public static final Key<String> API_KEY =
            Key.secret("source.api_key", "ES_API_KEY").flag("--es-api-key KEY");
    public static final Key<String> BEARER_TOKEN =
            Key.secret("source.bearer_token", "ES_BEARER_TOKEN").flag("--es-bearer-token TOKEN");
    public static final Key<AwsService> AWS_SERVICE = Key.at(
                    "source.aws_service", Form.choice(List.of(AwsService.values())))
            .flag("--aws-service NAME");
    public static final Key<String> AWS_REGION =
            Key.at("source.aws_region", Form.TEXT).flag("--aws-region NAME");
    public static final Key<String> AWS_PROFILE =
            Key.at("source.aws_profile", Form.TEXT).flag("--aws-profile NAME");
    public static final Key<Boolean> VERIFY_SSL =
            Key.at("source.verify_ssl", Form.FLAG).flag("--no-verify-ssl").byDefault("true");
    public static final Key<Path> CA_CERT = Key.at("source.ca_cert", Form.PATH).flag("--es-ca-cert FILE");
    public static final Key<String> CA_FINGERPRINT =
            Key.at("source.ca_fingerprint", Form.TEXT).flag("--es-ca-fingerprint SHA256");
    public static final Key<Path> CLIENT_CERT =
            Key.at("source.client_cert", Form.PATH).flag("--es-client-cert FILE");
    public static final Key<Path> CLIENT_KEY =
            Key.at("source.client_key", Form.PATH).flag("--es-client-key FILE");
    public static final Key<String> CLIENT_CERT_PASSWORD = Key.secret(
                    "source.client_cert_password", "ES_CLIENT_CERT_PASSWORD")
            .flag("--es-client-cert-password PASSWORD");
    public static final Key<String> PROXY = Key.at("source.proxy", Form.TEXT).flag("--es-proxy URL");
    public static final Key<String> PROXY_USER =
            Key.at("source.proxy_user", Form.USER).flag("--es-proxy-user NAME");
    public static final Key<String> PROXY_PASSWORD =
            Key.secret("source.proxy_password", "ES_PROXY_PASSWORD").flag("--es-proxy-password PASSWORD");
    public static final Key<Boolean> TUNNEL = Key.at("source.tunnel", Form.FLAG);
    public static final Key<Integer> TIMEOUT_SECONDS = Key.at("source.timeout", Form.number(1, 86_400))
            .flag("--es-timeout SECONDS")
            .byDefault("60");
    public static final Key<Boolean> PROFILE =
            Key.at("source.profile", Form.FLAG).flag("--no-profile").byDefault("true");
    public static final Key<Integer> SAMPLE_SIZE = Key.at("source.sample_size", Form.number(1, 100_000))
            .flag("--sample-size N")
            .byDefault("1000");

    /** A job has one of these. */
    public static final List<Key<?>> LOCATIONS = List.of(URL, CLOUD_ID, FILE, DIR, TEXT);

    /** Any of these has the requests signed. */
    public static final List<Key<?>> AWS = List.of(AWS_SERVICE, AWS_REGION, AWS_PROFILE);

    private SourceKeys() {}

    public static boolean hasSource(Job job) {
        return job.has(DOCS) || LOCATIONS.stream().anyMatch(job::has);
    }

    public static boolean namesCluster(Job job) {
        return job.has(URL) || job.has(CLOUD_ID);
    }
}
