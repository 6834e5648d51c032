package io.es2doris.core.job;

import java.nio.file.Path;
import java.util.List;

/** The {@code source} section: where the mappings and documents are, and how to reach them. */
public final class SourceKeys {
    public static final Key<String> URL = Key.at("source.url", Form.TEXT);
    public static final Key<String> CLOUD_ID = Key.at("source.cloud_id", Form.TEXT);
    public static final Key<Path> FILE = Key.at("source.file", Form.PATH);
    public static final Key<Path> DIR = Key.at("source.dir", Form.PATH);
    /** A pasted mapping. */
    public static final Key<String> TEXT = Key.at("source.text", Form.TEXT);
    /** Names or patterns, each of which may be several joined by commas. */
    public static final Key<List<String>> INDEX = Key.at("source.index", Form.LIST);
    /** Names or patterns of index templates on the cluster, converted in place of its indices. */
    public static final Key<List<String>> TEMPLATE = Key.at("source.template", Form.LIST);

    public static final Key<Path> DOCS = Key.at("source.docs", Form.PATH);
    public static final Key<String> USER = Key.at("source.user", Form.USER);
    public static final Key<String> PASSWORD = Key.secret("source.password", "ES_PASSWORD");
    public static final Key<String> API_KEY = Key.secret("source.api_key", "ES_API_KEY");
    public static final Key<String> BEARER_TOKEN = Key.secret("source.bearer_token", "ES_BEARER_TOKEN");
    public static final Key<Boolean> VERIFY_SSL = Key.at("source.verify_ssl", Form.FLAG);
    public static final Key<Path> CA_CERT = Key.at("source.ca_cert", Form.PATH);
    public static final Key<String> CA_FINGERPRINT = Key.at("source.ca_fingerprint", Form.TEXT);
    public static final Key<Path> CLIENT_CERT = Key.at("source.client_cert", Form.PATH);
    public static final Key<Path> CLIENT_KEY = Key.at("source.client_key", Form.PATH);
    public static final Key<String> CLIENT_CERT_PASSWORD =
            Key.secret("source.client_cert_password", "ES_CLIENT_CERT_PASSWORD");
    public static final Key<String> PROXY = Key.at("source.proxy", Form.TEXT);
    public static final Key<String> PROXY_USER = Key.at("source.proxy_user", Form.USER);
    public static final Key<String> PROXY_PASSWORD = Key.secret("source.proxy_password", "ES_PROXY_PASSWORD");
    /** Whether to reach the cluster through the Doris connection's SSH tunnel. */
    public static final Key<Boolean> TUNNEL = Key.at("source.tunnel", Form.FLAG);

    public static final Key<Integer> TIMEOUT_SECONDS = Key.at("source.timeout", Form.number(1, 86_400));
    public static final Key<Boolean> PROFILE = Key.at("source.profile", Form.FLAG);
    public static final Key<Integer> SAMPLE_SIZE = Key.at("source.sample_size", Form.number(1, 100_000));

    /** A job has one of these. */
    public static final List<Key<?>> PLACES = List.of(URL, CLOUD_ID, FILE, DIR, TEXT);

    static final List<Key<?>> ALL = List.of(
            URL,
            CLOUD_ID,
            FILE,
            DIR,
            TEXT,
            INDEX,
            TEMPLATE,
            DOCS,
            USER,
            PASSWORD,
            API_KEY,
            BEARER_TOKEN,
            VERIFY_SSL,
            CA_CERT,
            CA_FINGERPRINT,
            CLIENT_CERT,
            CLIENT_KEY,
            CLIENT_CERT_PASSWORD,
            PROXY,
            PROXY_USER,
            PROXY_PASSWORD,
            TUNNEL,
            TIMEOUT_SECONDS,
            PROFILE,
            SAMPLE_SIZE);

    private SourceKeys() {}

    public static boolean namesCluster(Job job) {
        return job.has(URL) || job.has(CLOUD_ID);
    }
}
