package io.es2doris.core.record;

import java.util.List;

/**
 * Where a table comes from, and the job that copies it.
 *
 * @param subset the fingerprint of its query, time range and part
 * @param job the name of a {@link SharedJob}
 * @param own what the job says of this source alone, as a job file
 */
record Origin(String address, String source, List<String> indices, String subset, String job, String own) {}
