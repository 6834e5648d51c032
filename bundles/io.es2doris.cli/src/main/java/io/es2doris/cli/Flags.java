package io.es2doris.cli;

import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import java.util.List;
import java.util.stream.Stream;

/** The options that several commands share. */
final class Flags {
    static final List<Key<?>> SOURCE = List.of(
            SourceKeys.FILE,
            SourceKeys.DIR,
            SourceKeys.DOCS,
            SourceKeys.URL,
            SourceKeys.CLOUD_ID,
            SourceKeys.INDEX,
            SourceKeys.TEMPLATE,
            SourceKeys.DYNAMIC,
            SourceKeys.ENCODING,
            SourceKeys.DOCS_ENCODING,
            SourceKeys.HEADER,
            JobKeys.EXCLUDE,
            JobKeys.MERGE,
            SourceKeys.USER,
            SourceKeys.PASSWORD,
            SourceKeys.API_KEY,
            SourceKeys.BEARER_TOKEN,
            SourceKeys.AWS_SERVICE,
            SourceKeys.AWS_REGION,
            SourceKeys.AWS_PROFILE,
            SourceKeys.CA_CERT,
            SourceKeys.CA_FINGERPRINT,
            SourceKeys.CLIENT_CERT,
            SourceKeys.CLIENT_KEY,
            SourceKeys.CLIENT_CERT_PASSWORD,
            SourceKeys.PROXY,
            SourceKeys.PROXY_USER,
            SourceKeys.PROXY_PASSWORD,
            SourceKeys.TIMEOUT_SECONDS,
            SourceKeys.VERIFY_SSL,
            SourceKeys.PROFILE,
            SourceKeys.SAMPLE_SIZE);

    static final List<Key<?>> TABLE = List.of(
            JobKeys.TABLE_NAME,
            JobKeys.TABLE_PREFIX,
            TableKeys.MODEL,
            TableKeys.INCLUDE_ID,
            TableKeys.APPEND_ONLY,
            TableKeys.CHILD_TABLES,
            JobKeys.DORIS_VERSION,
            ExportKeys.DICTIONARY,
            ExportKeys.HIVE_DROP,
            QueryKeys.SEARCHES,
            JobKeys.FAIL_FAST);

    static final List<Key<?>> DORIS = List.of(
            JobKeys.DORIS_HOST, JobKeys.DORIS_PORT, JobKeys.DORIS_USER, JobKeys.DORIS_PASSWORD, JobKeys.DATABASE);

    private Flags() {}

    /** The source, table and Doris options, then a command's own. */
    static List<Key<?>> usualAnd(Key<?>... own) {
        return Stream.of(SOURCE, TABLE, DORIS, List.of(own))
                .flatMap(List::stream)
                .toList();
    }
}
