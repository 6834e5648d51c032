package io.es2doris.core.wizard;

import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;

/** Where the mappings come from. */
public enum SourceKind {
    CLUSTER,
    FILE,
    FOLDER,
    TEXT;

    static SourceKind of(Job job) {
        if (job.has(SourceKeys.FILE)) {
            return FILE;
        }
        if (job.has(SourceKeys.DIR)) {
            return FOLDER;
        }
        return job.has(SourceKeys.TEXT) ? TEXT : CLUSTER;
    }
}
