package io.es2doris.core.document;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateMathTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
            <logs-{now/d}>                     ; logs-2024.03.22
            <logs-{now/M}>                     ; logs-2024.03.01
            <logs-{now/M-1M{yyyy.MM}}>         ; logs-2024.02
            <logs-{now/w}-*>                   ; logs-2024.03.18-*
            <logs-{now/d{yyyy.MM.dd|+12:00}}>  ; logs-2024.03.23
            <{now{HH|Asia/Shanghai}}-{now-1d}> ; 04-2024.03.21
            <a\\{b\\}-{now/y}>                 ; a{b}-2024.01.01
            logs-{now/d}                       ; logs-{now/d}
            <logs-{now/x}>                     ; <logs-{now/x}>
            <logs-{today}>                     ; <logs-{today}>
            <logs-{now/d{yyyy|Mars}}>          ; <logs-{now/d{yyyy|Mars}}>
            """)
    void namesTheIndexThatTheServerWould(String written, String name) {
        assertEquals(name, DateMath.indexName(written, Instant.parse("2024-03-22T20:00:00Z")));
    }

    @ParameterizedTest
    @CsvSource({
        "+d,     false, 2024-03-23T20:00Z",
        "-2h/d,  false, 2024-03-22T00:00Z",
        "/M,     true,  2024-03-31T23:59:59.999Z",
        "/1d+1s, true,  2024-03-23T00:00:00.999Z",
        "/2d,    false,",
        "+1,     false,"
    })
    void stepsMoveAndRound(String text, boolean roundsUp, @Nullable ZonedDateTime expected) {
        ZonedDateTime start = ZonedDateTime.parse("2024-03-22T20:00Z");
        assertEquals(
                Optional.ofNullable(expected),
                DateMath.steps(text).map(steps -> DateMath.apply(start, steps, roundsUp)));
    }
}
