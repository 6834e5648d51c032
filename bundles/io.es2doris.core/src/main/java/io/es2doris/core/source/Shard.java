package io.es2doris.core.source;

import io.es2doris.core.diagnostic.Progress;

/**
 * A part of a source that numbers its writes by itself, as it stood at one moment.
 *
 * @param edition changes whenever a number may have come to mean another write; empty if it has no numbers
 * @param end above the highest number
 * @param documents {@link Progress#UNKNOWN} if it would have to be read to tell
 */
public record Shard(String key, String edition, long end, long documents) {
    public boolean isNumbered() {
        return !edition.isEmpty();
    }
}
