package io.es2doris.core.signoff;

import io.es2doris.core.diagnostic.Texts;
import java.time.LocalDate;

/** The documents and the rows of one day. */
record DayCount(long documents, long rows) {
    DayCount plus(DayCount other) {
        return new DayCount(documents + other.documents, rows + other.rows);
    }

    String label(LocalDate day) {
        return Texts.beside(DayCount.class).get("day", day, Texts.count(documents), Texts.count(rows));
    }

    boolean differs() {
        return documents != rows;
    }
}
