package io.es2doris.core.record;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.source.Subset;
import io.es2doris.core.state.Terms;
import java.util.List;

/**
 * Where a table comes from, and the job that copies it.
 *
 * @param subset the fingerprint of its query, time range and part
 * @param job the name of a {@link SharedJob}
 * @param own what the job says of this source alone, as a job file
 */
record Origin(String address, String source, List<String> indices, String subset, String job, String own) {
    /** Whether that job copies these same documents, and is not another that adds to the table. */
    boolean isOf(Job other, String otherSource) throws MigrationException {
        return source.equals(otherSource)
                && subset.equals(Subset.of(other.forIndex(source)).fingerprint())
                && (!other.isOn(CopyKeys.APPEND) || address.equals(Resumption.addressOf(other)));
    }

    boolean isOf(Terms terms) {
        return source.equals(terms.source()) && subset.equals(terms.subset());
    }
}
