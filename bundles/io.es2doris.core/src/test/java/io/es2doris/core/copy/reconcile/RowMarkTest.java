package io.es2doris.core.copy.reconcile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class RowMarkTest {
    @Test
    void staysAsStateDirectoriesHoldIt() {
        StoredRow row = new StoredRow(new Identity("logs", "名1", "r", "doc"), "7", "");
        assertEquals(8918135744560593814L, new RowMark(true, true, true, true).of(row));
    }
}
