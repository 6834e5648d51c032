package io.es2doris.core.types;

/** The index that a user can ask for on a column. */
public enum IndexChoice {
    NONE,
    /** An inverted index on whole values. */
    INVERTED,
    UNICODE,
    ENGLISH,
    CHINESE,
    IK,
    /** An inverted index and an n-gram filter, for LIKE. */
    NGRAM,
    ANN;

    public boolean splitsWords() {
        return this == UNICODE || this == ENGLISH || this == CHINESE || this == IK;
    }
}
