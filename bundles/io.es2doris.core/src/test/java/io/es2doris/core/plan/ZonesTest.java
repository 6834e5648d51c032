package io.es2doris.core.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.Plans;
import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.diagnostic.Diagnostic;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZonesTest {
    @ParameterizedTest
    @CsvSource({
        "date, Z, Etc/UTC, ''",
        "date, Z, Asia/Shanghai, SERVER_ZONE_DIFFERS",
        "long, Z, Asia/Shanghai, ''",
        "date, +08:00, CST, ''",
        "date, +01:00, Europe/Berlin, SERVER_ZONE_DIFFERS",
        "date, Z, nowhere, SERVER_ZONE_DIFFERS"
    })
    void aServerInAnotherZoneIsNoted(String type, String zone, String serverZone, String codes) {
        TablePlan table = Plans.table("'at': {'type': '" + type + "'}", "table: {time_zone: '" + zone + "'}");

        assertEquals(codes, Plans.codes(Zones.besideServer(List.of(table), serverZone)));
    }

    @Test
    void everyTimeColumnSaysItsZoneOnce() {
        String fields = "'a': {'type': 'date'}, 'b': {'type': 'date_nanos'}, 'c': {'type': 'date', 'format': 'date'}";
        TablePlan table = Plans.table(fields, "table: {time_zone: '+08:00', columns: {b: {comment: paid}}}");

        List<String> comments = CreateTable.script(table, "")
                .lines()
                .filter(line -> line.contains("NULL COMMENT"))
                .map(line -> line.split("\"", -1)[1])
                .toList();

        assertEquals(List.of("date (UTC+08:00)", "paid (UTC+08:00)", "date, format=date"), comments);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
            yyyy-MM-dd HH:mm:ss||epoch_millis ; {}                          ; true
            yyyy-MM-dd HH:mm:ss               ; {time_zone: Asia/Shanghai}  ; true
            yyyy-MM-dd HH:mm:ss               ; {}                          ; false
            yyyy-MM-dd HH:mm:ssZ||epoch_millis ; {}                         ; false
            yyyy-MM-dd HH:mm:ss||epoch_millis ; {source_time_zone: UTC}     ; false
            """)
    void textWithoutAZoneIsNotedWhereItWouldSurprise(String format, String options, boolean noted) {
        TablePlan table = Plans.table(
                "'at': {'type': 'date', 'format': '" + format + "'}",
                "{copy: {enabled: true}, table: " + options + "}");

        assertEquals(noted, Diagnostic.any(table.diagnostics(), PlanCode.TIMES_WITHOUT_ZONE));
    }
}
