package io.es2doris.core.reconcile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.source.Identity;
import io.es2doris.core.state.RowMark;
import org.junit.jupiter.api.Test;

class RowMarkTest {
    @Test
    void staysAsStateDirectoriesHoldIt() {
        StoredRow row = new StoredRow(new Identity("logs", "名1", "r", "doc"), "7", "");
        assertEquals(8918135744560593814L, row.mark(new RowMark(true, true, true, true)));
    }
}
