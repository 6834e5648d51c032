package io.es2doris.core.diagnostic;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Locale;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TextsTest {
    @Test
    void aCountIsGroupedAsJavaWouldGroupIt() {
        Random random = new Random(1);
        LongStream.concat(
                        LongStream.of(0, -1, 999, -999, 1000, -1000, Long.MIN_VALUE, Long.MAX_VALUE),
                        random.longs(1000).map(value -> value >> random.nextInt(Long.SIZE)))
                .forEach(value -> assertEquals(String.format(Locale.ROOT, "%,d", value), Texts.count(value)));
    }
}
