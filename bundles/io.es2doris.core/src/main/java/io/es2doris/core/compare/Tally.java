package io.es2doris.core.compare;

/** What a comparison counts. */
public enum Tally {
    DOCUMENTS,
    ROWS,
    /** Documents that have no row. */
    MISSING,
    /** Rows that have no document, and are not known to be this migration's. */
    EXTRA,
    /** This migration's rows whose documents have left the source, or are now rejected. */
    DELETED,
    /** Rows beside the right one. */
    DOUBLED,
    DIFFERING,
    /** Those of the faults above that come of writes since the reading began. */
    BEHIND,
    /** Documents that no row can hold. */
    REJECTED,
    /** Documents whose row another with the same key has taken. */
    COLLAPSED,
    /** Rows of indices that have left the source. */
    KEPT,
    /** Rows of other writers, in a table that is meant to have them. */
    OTHER,
    CHILD_ROWS,
    /** Documents with nested objects that their child table cannot have. */
    CHILD_ROWS_LACKING,
    /** Documents that were read and held against their rows; the others were compared by checksums. */
    COMPARED,
    /** Documents that a copy loaded to mend the table. */
    RELOADED,
    REMOVED
}
