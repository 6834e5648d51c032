package io.es2doris.core.compare;

import io.es2doris.core.row.ValueLimits;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/**
 * What to compare, and what the copy is known to have left out.
 *
 * @param sample how many documents to compare value by value; {@link #EVERYTHING} for all
 * @param limits those that the copy converted with
 * @param otherRows whether the table may also hold rows that are not of these documents
 * @param retired indices that have left the source; their rows stay, and are left out of the counts
 */
public record VerifyOptions(
        int sample,
        long seed,
        ValueLimits limits,
        long rejected,
        Optional<Path> rejectsFile,
        boolean otherRows,
        Set<String> retired) {
    public static final int EVERYTHING = Integer.MAX_VALUE;
}
