package io.es2doris.core.signoff;

/** The documents and the rows of one day. */
record DayCount(long documents, long rows) {
    DayCount plus(DayCount other) {
        return new DayCount(documents + other.documents, rows + other.rows);
    }

    boolean differs() {
        return documents != rows;
    }
}
