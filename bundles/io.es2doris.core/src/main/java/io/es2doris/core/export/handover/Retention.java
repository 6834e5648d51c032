package io.es2doris.core.export.handover;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.mapping.Lifecycle;
import io.es2doris.core.plan.Layout;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.DateSpan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.TextFiles;
import io.es2doris.core.types.Model;
import io.es2doris.core.types.PartitionUnit;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** SQL that makes a table expire and cool its rows as its index's policy did, and never sooner. */
public record Retention(Job job, String database, Catalog catalog, Instant now, ExportFindings findings) {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    /** The hours of the shortest period of each unit that dynamic partitions have. */
    private static final Map<PartitionUnit, Integer> HOURS = Map.of(
            PartitionUnit.HOUR,
            1,
            PartitionUnit.DAY,
            24,
            PartitionUnit.WEEK,
            7 * 24,
            PartitionUnit.MONTH,
            28 * 24,
            PartitionUnit.YEAR,
            365 * 24);

    public String script(Plan plan, Progress progress) throws MigrationException {
        StringBuilder sql = new StringBuilder();
        for (TablePlan table : plan.tables()) {
            Optional<Lifecycle> policy = policy(table, progress)
                    .filter(found -> found.kept().isPresent() || found.hot().isPresent());
            if (policy.isEmpty()) {
                findings.add(
                        ExportCode.RETENTION_HAS_NO_POLICY.at(table.source().name()));
                continue;
            }
            Lifecycle lifecycle = policy.get();
            if (lifecycle.bySize() && lifecycle.kept().isPresent()) {
                findings.lose(ExportCode.RETENTION_MAY_BE_SHORT.at(table.name(), lifecycle.name()));
            }
            if (table.source().mappings().stream()
                            .map(index -> index.settings().get(Lifecycle.SETTING))
                            .distinct()
                            .count()
                    > 1) {
                findings.add(ExportCode.RETENTION_POLICIES_DIFFER.at(table.name(), lifecycle.name()));
            }
            sql.append("\n-- ")
                    .append(Texts.oneLine(table.name() + ", as by the policy " + lifecycle.name()))
                    .append('\n');
            lifecycle.hot().ifPresent(hot -> sql.append(cooling(table, hot)));
            lifecycle.kept().ifPresent(kept -> sql.append(expiry(table, plan.profile(table), kept)));
        }
        return "-- Run this only after the move is finished: a copy would bring back the rows that expire.\n" + sql;
    }

    private Optional<Lifecycle> policy(TablePlan table, Progress progress) throws MigrationException {
        Optional<Path> file = job.get(ExportKeys.POLICY_FILE);
        if (file.isEmpty()) {
            return catalog.lifecycle(table.source().newest(), progress);
        }
        String name = file.get().toString();
        return Optional.of(Lifecycle.of(FileCatalog.nameOf(file.get()), Json.read(name, TextFiles.read(file.get())))
                .orElseThrow(() -> ExportCode.NOT_A_POLICY.failure(name)));
    }

    private String cooling(TablePlan table, Duration hot) {
        if (table.layout().model() == Model.UNIQUE) {
            findings.add(ExportCode.COLD_STORAGE_REFUSED.at(table.name()));
            return "";
        } else if (!job.has(ExportKeys.STORAGE_RESOURCE)) {
            findings.add(ExportCode.COLD_STORAGE_NEEDS_RESOURCE.at(table.name(), days(hot)));
            return "";
        }
        // Policies belong to no database, so the name says all that one holds.
        long seconds = Math.max(1, hot.toSeconds());
        String resource = job.text(ExportKeys.STORAGE_RESOURCE);
        String policy = "cold_" + resource.replaceAll("\\W", "_") + "_" + seconds;
        Map<String, String> properties =
                new TreeMap<>(Map.of("storage_resource", resource, "cooldown_ttl", String.valueOf(seconds)));
        return "-- Rows go to cold storage this long after they were loaded. Such a table cannot be backed up.\n"
                + "CREATE STORAGE POLICY IF NOT EXISTS " + Sql.name(policy) + " PROPERTIES ("
                + Sql.properties(properties, ", ") + ");\n" + alter(table, Map.of("storage_policy", policy));
    }

    private String expiry(TablePlan table, Profile profile, Duration kept) {
        Optional<Layout.Partition> by =
                table.layout().partition().filter(partition -> HOURS.containsKey(partition.unit()));
        if (by.isEmpty()) {
            findings.add(ExportCode.RETENTION_NEEDS_PARTITIONS.at(table.name(), days(kept)));
            return "";
        }
        PartitionUnit unit = by.get().unit();
        long periods = Math.max(1, (long) Math.ceil(kept.toSeconds() / 3600.0 / HOURS.getOrDefault(unit, 1)));
        LocalDateTime first = firstKept(unit, periods, table.zone());
        Optional<DateSpan> span = table.column(by.get().column())
                .flatMap(column -> profile.field(column.path()).span());
        if (span.filter(seen -> seen.exact()
                        && !seen.first().isBefore(first.atZone(table.zone()).toInstant()))
                .isEmpty()) {
            findings.lose(span.map(seen -> ExportCode.RETENTION_DROPS_ROWS.at(
                            table.name(),
                            by.get().column(),
                            TIME.format(first),
                            TIME.format(seen.first().atZone(table.zone()))))
                    .orElseGet(() -> ExportCode.RETENTION_MAY_DROP_ROWS.at(
                            table.name(), by.get().column(), TIME.format(first))));
        }
        Map<String, String> properties = new TreeMap<>();
        Map.of(
                        "enable",
                        "true",
                        "time_unit",
                        unit.name(),
                        "start",
                        "-" + periods,
                        "end",
                        "0",
                        "prefix",
                        "p",
                        "time_zone",
                        ExportTarget.zoneName(table.zone()))
                .forEach((name, value) -> properties.put("dynamic_partition." + name, value));
        String column = Sql.name(by.get().column());
        return "-- The rows that go within ten minutes, if this is run today. Doris keeps a dropped partition for a day.\n"
                + "SELECT COUNT(*), MIN(" + column + "), MAX(" + column + ") FROM " + name(table) + " WHERE " + column
                + " < " + Sql.literal(TIME.format(first)) + ";\n" + alter(table, properties);
    }

    private LocalDateTime firstKept(PartitionUnit unit, long periods, ZoneId zone) {
        LocalDateTime hour = LocalDateTime.ofInstant(now, zone).truncatedTo(ChronoUnit.HOURS);
        LocalDateTime day = hour.withHour(0);
        return switch (unit) {
            case HOUR -> hour.minusHours(periods);
            case WEEK -> day.with(DayOfWeek.MONDAY).minusWeeks(periods);
            case MONTH -> day.withDayOfMonth(1).minusMonths(periods);
            case YEAR -> day.withDayOfYear(1).minusYears(periods);
            default -> day.minusDays(periods);
        };
    }

    private static long days(Duration time) {
        return time.plusDays(1).minusMillis(1).toDays();
    }

    private String alter(TablePlan table, Map<String, String> properties) {
        return "ALTER TABLE " + name(table) + " SET (\n    " + Sql.properties(properties, ",\n    ") + "\n);\n";
    }

    private String name(TablePlan table) {
        return new TableRef(database, table.name()).sql();
    }
}
