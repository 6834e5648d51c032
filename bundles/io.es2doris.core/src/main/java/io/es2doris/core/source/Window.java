package io.es2doris.core.source;

/**
 * A range of one shard's sequence numbers, or of a dump's lines, that was read whole.
 *
 * @param holes numbers at which no document was visible: overwritten, deleted, filtered out, or yet to appear
 * @param allHoles false if some holes are left out, to keep the journal small
 */
public record Window(String shard, long from, long to, long documents, Ranges holes, boolean allHoles) {
    Ranges numbers() {
        return Ranges.of(from, to);
    }
}
