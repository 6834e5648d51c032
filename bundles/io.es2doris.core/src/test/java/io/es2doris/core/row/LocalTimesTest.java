package io.es2doris.core.row;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.types.DorisVersion;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalTimesTest {
    @ParameterizedTest(name = "{1} as {0}")
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '~',
            textBlock =
                    """
            yyyy-MM-dd HH:mm:ss||epoch_millis ; 2024-03-01 20:00:00       ; 2024-03-01 19:00:00.000
            yyyy-MM-dd HH:mm:ss||epoch_millis ; 1709323200000             ; 2024-03-01 20:00:00.000
            yyyyMMddHHmmss||epoch_millis      ; 20240301200000            ; 2024-03-01 19:00:00.000
            strict_date_optional_time         ; 2024-07-01T20:00:00.5     ; 2024-07-01 18:00:00.500
            strict_date_optional_time         ; 2024-03-01                ; 2024-02-29 23:00:00.000
            strict_date_optional_time         ; 2024-03-01T20:00:00Z      ; 2024-03-01 20:00:00.000
            strict_date_optional_time         ; 2024-03-01T20:00:00-05:00 ; 2024-03-02 01:00:00.000
            basic_date_time_no_millis         ; 20240301T200000Z          ; 2024-03-01 20:00:00.000
            yyyy-MM-dd'T'HH:mm:ss'Z'          ; 2024-03-01T20:00:00Z      ; 2024-03-01 20:00:00.000
            dd/MMM/yyyy:HH:mm:ss Z            ; 01/Mar/2024:20:00:00 +0000; 2024-03-01 20:00:00.000
            yyyy-MM-dd HH:mm[XXX]             ; 2024-03-01 20:00          ; 2024-03-01 19:00:00.000
            yyyy-MM-dd HH:mm[XXX]             ; 2024-03-01 20:00Z         ; 2024-03-01 20:00:00.000
            yyyy-MM-dd                        ; 2024-03-01                ; 2024-03-01
            yyyy-MM-dd HH:mm:ss               ; 2024-03-31 02:30:00       ;
            """)
    void onlyATimeWithoutAZoneIsLocal(String format, String written, @Nullable String inUtc) throws MigrationException {
        String mapping = "{\"properties\": {\"d\": {\"type\": \"date\", \"format\": \"" + format + "\"}}}";
        TablePlan plan = Tables.of(mapping, "source_time_zone: Europe/Berlin", DorisVersion.OLDEST);

        Row row = Tables.row(plan, "{\"d\": \"" + written + "\"}");

        assertEquals(inUtc, row.text(plan.columns().indexOf(plan.column("d").orElseThrow())));
        assertEquals(inUtc == null, row.rescued());
    }
}
