package io.es2doris.core.wizard;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Target;
import io.es2doris.core.record.Check;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.record.RunNote;
import io.es2doris.core.state.RunLog;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What there is to read about a migrated table: its differences, rejects, rows and log. */
final class TableDetails {
    private static final Texts TEXTS = Texts.beside(TableDetails.class);
    private static final int MOST_LINES = 200;
    /** A document is often rejected for being huge. */
    private static final int MOST_BYTES = 2 << 20;

    private TableDetails() {}

    static String verdict(MigrationStatus status) {
        if (status.verdict().isEmpty()) {
            return TEXTS.get("row.unchecked");
        }
        Check check = status.verdict().get();
        Object[] figures = Stream.of(
                        check.label(),
                        Texts.moment(check.at()),
                        Texts.count(check.documents()),
                        Texts.count(check.rows()),
                        Texts.count(check.missing()),
                        Texts.count(check.extra()),
                        Texts.count(check.differing()))
                .toArray();
        boolean apart = check.missing() + check.extra() + check.differing() > 0;

        String since = status.outdated() ? " " + TEXTS.get("row.outdated") : "";
        return TEXTS.get(apart ? "row.differences" : "row.verdict", figures) + since;
    }

    static String differences(List<MigrationRow> rows) {
        return rows.stream()
                .flatMap(row -> row.status().stream())
                .map(status -> status.table() + "\n" + verdict(status) + "\n"
                        + String.join("\n", status.verdict().orElse(Check.NONE).examples())
                                .indent(4))
                .collect(Collectors.joining("\n"));
    }

    static SampleView rejects(MigrationStatus status) throws MigrationException {
        if (status.rejectsFile().isEmpty()) {
            return new SampleView(List.of(), List.of(), TEXTS.get("rejects.elsewhere", status.rejectsAt()));
        }
        Path file = status.rejectsFile().get();
        try (InputStream in = Files.newInputStream(file)) {
            Stream<String> lines = new String(in.readNBytes(MOST_BYTES), StandardCharsets.UTF_8)
                    .lines()
                    .limit(MOST_LINES);
            List<SampleView.Line> rows = lines.map(TableDetails::reject).toList();
            return new SampleView(
                    List.of("field", "cause", "code"), rows, TEXTS.get("rejects.shown", rows.size(), file));
        } catch (IOException e) {
            throw TextFiles.unreadable(file.toString(), e);
        }
    }

    private static SampleView.Line reject(String line) {
        Map<String, String> values = new LinkedHashMap<>();
        try {
            Json.read("", line)
                    .forEachEntry(
                            (name, value) -> values.put(name, value.isValueNode() ? value.asText() : value.toString()));
        } catch (MigrationException cutShort) {
            values.put("cause", line.substring(0, Math.min(line.length(), 2_000)));
        }
        return new SampleView.Line(values.getOrDefault("_id", ""), Optional.empty(), values);
    }

    /** The first rows, for a host that has no editor of its own. */
    static SampleView data(Target target, TableRef table, Progress progress) throws MigrationException {
        try (Connection connection = target.connect(progress);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM " + table.sql() + " LIMIT " + MOST_LINES)) {
            List<String> columns = new ArrayList<>();
            for (int at = 1; at <= result.getMetaData().getColumnCount(); at++) {
                columns.add(result.getMetaData().getColumnLabel(at));
            }
            List<SampleView.Line> rows = new ArrayList<>();
            while (result.next()) {
                Map<String, String> values = new LinkedHashMap<>();
                for (int at = 0; at < columns.size(); at++) {
                    String column = columns.get(at);
                    Optional.ofNullable(result.getString(at + 1)).ifPresent(value -> values.put(column, value));
                }
                rows.add(new SampleView.Line(values.getOrDefault("_id", ""), Optional.empty(), values));
            }
            return SampleView.of(columns, rows, TEXTS.get("data.shown", rows.size(), table));
        } catch (SQLException e) {
            throw WizardCode.ROWS_UNREADABLE
                    .failure(table.toString(), String.valueOf(e.getMessage()))
                    .causedBy(e);
        }
    }

    /** Its runs on any machine, the newest first; then its last lines in this machine's log. */
    static String log(MigrationRow row, Path stateDirectory) throws MigrationException {
        Stream<String> runs =
                row.status().stream().flatMap(status -> status.runs().stream()).map(RunNote::line);
        Path file = stateDirectory.resolve(RunLog.FILE);
        List<String> own = !Files.exists(file)
                ? List.of()
                : TextFiles.read(file)
                        .lines()
                        .filter(line -> line.startsWith(row.table() + " ", line.indexOf(' ') + 1))
                        .toList();
        Stream<String> local = own.isEmpty()
                ? Stream.empty()
                : Stream.concat(Stream.of("", file + ":"), own.stream().skip(Math.max(0, own.size() - MOST_LINES)));
        return Stream.concat(runs, local).collect(Collectors.joining("\n")).strip();
    }
}
