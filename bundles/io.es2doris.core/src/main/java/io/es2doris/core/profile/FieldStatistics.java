package io.es2doris.core.profile;

/** What aggregations have found for one field, summed over the indices asked so far. */
final class FieldStatistics {
    final Days days = new Days();
    /** Groups of indices with more values than documents that have one. */
    long withArrays;

    long missing;
    /** The documents in the indices that map the field. */
    long mapped;

    boolean countedAll;
    boolean foundAll;
    boolean datedAll;

    /** @param answered whether every index has answered so far */
    FieldStatistics(boolean answered) {
        setAnswered(answered);
    }

    void setAnswered(boolean answered) {
        countedAll = answered;
        foundAll = answered;
        datedAll = answered;
    }
}
