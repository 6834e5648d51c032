package io.es2doris.core.source;

import io.es2doris.core.mapping.Source;

/**
 * One round of reading for one table.
 *
 * @param appendOnly whether a document that is read twice would be in the table twice
 * @param keepsIndex whether a row says which index it came from
 * @param repairable whether the rows can be compared and mended, so that what reading cannot place need not stop it
 * @param passes how often to go back for what was written meanwhile. A document that is updated before its turn moves
 *     past the end of a pass, so a single pass leaves it to the next round. With none, it only looks.
 * @param first true for just one of the job's tables, which is given what belongs to none
 */
public record ReadRequest(
        Source source,
        String table,
        boolean appendOnly,
        boolean keepsIndex,
        boolean repairable,
        int readers,
        int passes,
        boolean first) {}
