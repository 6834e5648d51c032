package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.types.DorisType;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Time zones, as people and date patterns write them. */
public final class Zones {
    private static final Pattern ZONE = Pattern.compile("[XxZzVO]");

    private Zones() {}

    /** As UTC, UTC+08:00 or Asia/Shanghai. */
    public static String name(ZoneId zone) {
        return zone.normalized().equals(ZoneOffset.UTC)
                ? "UTC"
                : zone instanceof ZoneOffset ? "UTC" + zone : zone.getId();
    }

    /** Whether a custom date pattern has a place for a zone. A quoted Z is one: it says UTC. */
    public static boolean isInPattern(String pattern) {
        return ZONE.matcher(pattern.replace("'Z'", "Z").replaceAll("'[^']*'", ""))
                .find();
    }

    /** One note for each zone that the tables hold times in, if the server's clock says otherwise. */
    public static List<Diagnostic> besideServer(List<TablePlan> tables, String serverZone) {
        return tables.stream()
                .filter(table -> table.columns().stream()
                        .anyMatch(column -> column.type().scalar() instanceof DorisType.DateTime))
                .map(TablePlan::zone)
                .distinct()
                .filter(zone -> !agree(zone, serverZone))
                .map(zone -> PlanCode.SERVER_ZONE_DIFFERS.at("", name(zone), serverZone))
                .toList();
    }

    /** Whether their clocks agree, in summer and in winter. A zone that Java does not know agrees with none. */
    private static boolean agree(ZoneId zone, String other) {
        try {
            // Doris takes CST for China's.
            ZoneRules rules = ZoneId.of(other, Map.of("CST", "Asia/Shanghai")).getRules();
            return Stream.of("2030-01-01T00:00:00Z", "2030-07-01T00:00:00Z")
                    .map(Instant::parse)
                    .allMatch(
                            time -> rules.getOffset(time).equals(zone.getRules().getOffset(time)));
        } catch (DateTimeException unknown) {
            return false;
        }
    }
}
