package io.es2doris.cli;

import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Lists;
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
            JobKeys.MERGE);

    static final List<Key<?>> CLUSTER = List.of(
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
            SourceKeys.VERIFY_SSL);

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
            JobKeys.FAIL_FAST,
            SourceKeys.PROFILE,
            SourceKeys.SAMPLE_SIZE);

    static final List<Key<?>> DORIS = List.of(
            JobKeys.DORIS_HOST, JobKeys.DORIS_PORT, JobKeys.DORIS_USER, JobKeys.DORIS_PASSWORD, JobKeys.DATABASE);

    /** What chooses the documents. */
    static final List<Key<?>> SUBSET = List.of(CopyKeys.QUERY, CopyKeys.TIME_FIELD, CopyKeys.FROM, CopyKeys.TO);

    /** How rows reach Doris, and how fast. */
    static final List<Key<?>> LOADING = List.of(
            CopyKeys.ROUTE,
            CopyKeys.LOAD_URLS,
            CopyKeys.BACKENDS,
            CopyKeys.LOAD_PROPERTY,
            CopyKeys.LABEL_PREFIX,
            CopyKeys.BATCH_ROWS,
            CopyKeys.BATCH_MB,
            CopyKeys.VALUE_LIMIT_MB,
            CopyKeys.READERS,
            CopyKeys.LOADERS,
            CopyKeys.RATE_LIMIT,
            CopyKeys.LOAD_TIMEOUT,
            CopyKeys.RETRY_FOR,
            CopyKeys.CATCH_UP_FIELD,
            CopyKeys.CATCH_UP_OVERLAP);

    private Flags() {}

    /** A command's own options, and those of the source, the tables and Doris. */
    static List<Key<?>> usualAnd(Key<?>... own) {
        return Stream.of(SOURCE, CLUSTER, TABLE, DORIS, List.of(own))
                .flatMap(List::stream)
                .toList();
    }

    /** The same for a command that reads documents. */
    static List<Key<?>> readingAnd(Key<?>... own) {
        return Lists.concat(usualAnd(own), Lists.concat(SUBSET, List.of(CopyKeys.STATE_DIR, JobKeys.TRUST)));
    }

    /** The same for one that also loads them. */
    static List<Key<?>> loadingAnd(Key<?>... own) {
        return Lists.concat(readingAnd(own), LOADING);
    }
}
