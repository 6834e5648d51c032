package io.es2doris.core.row;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UtcTimesTest {
    private static String copied(String text, int columnDigits) {
        RowBuffer out = new RowBuffer(0);
        byte[] bytes = ("\"" + text).getBytes(StandardCharsets.UTF_8);
        boolean done = UtcTimes.copy(bytes, 1, bytes.length, columnDigits, out);
        assertEquals(done, out.size() > 0);
        return done ? out.toString() : null;
    }

    @Property(tries = 500, seed = "6")
    void writesWhatAFormatterWould(
            @ForAll @LongRange(min = -30_000_000_000_000L, max = 250_000_000_000_000L) long millis,
            @ForAll boolean wholeSeconds,
            @ForAll @IntRange(max = 6) int digits) {
        Instant time = Instant.ofEpochMilli(wholeSeconds ? millis / 1000 * 1000 : millis);
        boolean leftToTheReader = time.toString().contains("-02-29") || (time.getNano() > 0 && digits < 3);
        String pattern = "\"uuuu-MM-dd HH:mm:ss" + (digits == 0 ? "" : "." + "S".repeat(digits)) + "\"";
        String expected =
                DateTimeFormatter.ofPattern(pattern).withZone(ZoneOffset.UTC).format(time);
        assertEquals(leftToTheReader ? null : expected, copied(time.toString(), digits));
    }

    @Property(tries = 1000, seed = "7")
    void leavesATimeWithAnyStrangeCharacter(@ForAll @IntRange(max = 23) int place, @ForAll char stranger) {
        StringBuilder text = new StringBuilder("2024-01-31T10:20:30.123Z");
        boolean same = text.charAt(place) == stranger
                || (Character.isDigit(text.charAt(place)) && stranger >= '0' && stranger <= '9');
        text.setCharAt(place, same ? '/' : stranger);
        assertNull(copied(text.toString(), 3));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Z",
                "2024-01-01",
                "2024-01-01T00:00:00",
                "2024-01-01T00:00:00.Z",
                "2024-01-01T00:00:00,1Z",
                "2024-01-01T00:00:00.1xZ",
                "2024-01-01T00:00:00+01",
                "2024-01-01 00:00:00Z",
                "0000-01-01T00:00:00Z",
                "2024-00-01T00:00:00Z",
                "2024-13-01T00:00:00Z",
                "2024-04-31T00:00:00Z",
                "2023-02-29T00:00:00Z",
                "2024-01-00T00:00:00Z",
                "2024-01-01T24:00:00Z",
                "2024-01-01T00:60:00Z",
                "2024-01-01T00:00:60Z"
            })
    void leavesAnythingElseToTheReader(String text) {
        assertNull(copied(text, 3));
    }
}
