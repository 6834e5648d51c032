package io.es2doris.core.state;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class RowMarkTest {
    @Test
    void staysAsStateDirectoriesHoldIt() {

        assertEquals(8918135744560593814L, new RowMark(true, true, true, true).of("logs", "名1", "r", "doc", 7));
    }
}
