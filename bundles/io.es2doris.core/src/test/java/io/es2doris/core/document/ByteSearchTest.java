package io.es2doris.core.document;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ByteSearchTest {
    @Property(tries = 300, seed = "8")
    void bytesSpellAWordOnlyIfEveryOneIsTheSame(
            @ForAll @Size(max = 30) byte[] word,
            @ForAll @IntRange(max = 9) int from,
            @ForAll @IntRange(max = 7) int bit) {
        byte[] bytes = new byte[from + word.length];
        System.arraycopy(word, 0, bytes, from, word.length);
        assertTrue(ByteSearch.spell(bytes, from, bytes.length, word));

        for (int at = from; at < bytes.length; at++) {
            assertFalse(ByteSearch.spell(bytes, from, at, word));
            byte[] other = bytes.clone();
            other[at] = (byte) (other[at] ^ (1 << bit));
            assertFalse(ByteSearch.spell(other, from, other.length, word));
        }
    }
}
