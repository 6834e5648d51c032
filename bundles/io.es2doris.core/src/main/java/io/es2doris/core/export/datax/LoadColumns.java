package io.es2doris.core.export.datax;

import static io.es2doris.core.export.format.Expressions.cast;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.export.format.DateFormats;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.export.format.Expressions;
import io.es2doris.core.imports.datax.IdRule;
import io.es2doris.core.imports.datax.WriterColumn;
import io.es2doris.core.mapping.datax.DataxCode;
import io.es2doris.core.mapping.datax.DataxJob;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a doriswriter calls each of the reader's values, and the expressions by which Doris does what the
 * elasticsearchwriter did to them.
 */
final class LoadColumns {
    private static final String USUAL_SPLITTER = "-,-";
    /** How the retargeted job spells a value that the reader gives as a date rather than as text. */
    private static final String RESPELT = "[.][0-9]{3}([+-][0-9]{2}:[0-9]{2}|Z)$";

    private static final Pattern PLAIN_SPLITTER = Pattern.compile("([^\\\\.\\[\\]{}()*+?^$|]|\\\\\\p{Punct})++");

    final List<String> keys = new ArrayList<>();
    final Map<String, String> derived = new LinkedHashMap<>();
    private final ExportFindings findings;

    private final TablePlan table;
    private final JsonNode writer;
    private final String dataxZone;
    private final List<WriterColumn> columns;

    LoadColumns(DataxJob job, TablePlan table, ExportFindings findings) throws MigrationException {
        this.table = table;
        this.findings = findings;
        writer = job.writer(DataxJob.ELASTICSEARCH);
        dataxZone = zone(job.root().at("/common/column/timeZone").asText("GMT+8"));
        columns = WriterColumn.of(job);
        Map<String, Column> whole = table.columns().stream()
                .filter(column -> column.content() instanceof Content.Value value && value.part() == Content.Part.WHOLE)
                .collect(Collectors.toMap(Column::path, column -> column));
        for (WriterColumn column : columns) {
            keys.add(spareKey(keys.size()));
            if (column.isField() && !table.skipped().contains(column.name())) {
                addField(column, Optional.ofNullable(whole.get(column.name())));
            }
        }
        addMeta(Content.Meta.ID, WriterColumn.ID, IdRule.of(writer, columns), "uuid()");
        addMeta(Content.Meta.ROUTING, WriterColumn.ROUTING, IdRule.ofType(WriterColumn.ROUTING, columns), "''");
        columns.stream()
                .filter(column ->
                        column.type().equals("version") || column.type().equals("parent"))
                .forEach(column -> findings.lose(DataxCode.DATAX_COLUMN_DROPPED.at(column.name(), column.type())));
    }

    private String spareKey(int position) {
        String key = "read_" + (position + 1);
        while (table.column(key).isPresent()) {
            key = "_" + key;
        }
        return key;
    }

    private void addMeta(Content.Meta meta, String type, IdRule rule, String otherwise) {
        List<Integer> positions = rule.positions();
        if (!table.has(meta)) {
            positions.stream()
                    .map(columns::get)
                    .filter(column -> !column.isField())
                    .forEach(column -> findings.lose(DataxCode.DATAX_COLUMN_DROPPED.at(column.name(), type)));
        } else if (positions.size() == 1 && !columns.get(positions.get(0)).isField()) {
            keys.set(positions.get(0), meta.columnName());
        } else {
            String values = Lists.join(positions, position -> cast(Sql.name(keys.get(position)), Plain.STRING), ", ");
            String joined = "concat_ws(" + Sql.literal(rule.separator()) + ", " + values + ")";
            derived.put(meta.columnName(), positions.isEmpty() ? otherwise : joined);
        }
    }

    private void addField(WriterColumn column, Optional<Column> target) throws MigrationException {
        if (target.isEmpty() || column.type().equals("binary")) {
            findings.lose(DataxCode.DATAX_VALUE_DAMAGED.at(column.name(), column.type()));
            return;
        }
        if (column.type().equals("geo_point")) {
            findings.add(DataxCode.DATAX_POINT_AS_WRITTEN.at(column.name()));
        }
        int position = keys.size() - 1;
        String read = Sql.name(keys.get(position));
        Optional<String> value = value(column, read, target.get().type());
        if (value.equals(Optional.of(read))) {
            keys.set(position, target.get().name());
        } else {
            value.ifPresent(expression -> derived.put(target.get().name(), expression));
        }
    }

    private Optional<String> value(WriterColumn column, String read, DorisType type) throws MigrationException {
        if (type instanceof DorisType.Array array) {
            if (column.is("json_array")) {
                return Optional.of(read);
            }
            String splitter = writer.path("splitter").asText(USUAL_SPLITTER);
            if (column.is("array") && !PLAIN_SPLITTER.matcher(splitter).matches()) {
                return damaged(column, "splitter " + splitter);
            }
            // The splitter is a regular expression to DataX.
            String items = column.is("array")
                    ? "split_by_string(" + read + ", " + Sql.literal(splitter.replaceAll("\\\\(.)", "$1")) + ")"
                    : "IF(" + read + " IS NULL, NULL, array(" + read + "))";
            if (array.element() == Plain.IPV6) {
                items = "array_map(x -> " + Expressions.asIpv6Text("x") + ", " + items + ")";
            }
            return Optional.of(array.element().isString() ? items : cast(items, type));
        }
        if (type.isTime() && column.text("format").isPresent()) {
            return time(column, read, type);
        }
        return Optional.of(type == Plain.IPV6 ? Expressions.asIpv6Text(read) : read);
    }

    /** The reader may give a date, which the format does not concern, or text in that format. */
    private Optional<String> time(WriterColumn column, String read, DorisType type) throws MigrationException {
        String format = column.text("format").orElseThrow();
        Optional<String> pattern = DateFormats.forDoris(format);
        if (pattern.isEmpty()) {
            return format.matches("yyyy-MM-dd('T'| )HH:mm:ss(\\.S+)?(Z+|X+)|(strict_)?date_(optional_)?time")
                    ? Optional.of(read)
                    : damaged(column, "format " + format);
        }
        String zone = column.is("origin") ? "+00:00" : dataxZone;
        if (!column.is("origin") && column.text("timezone").isPresent()) {
            zone = zone(column.text("timezone").orElseThrow());
        } else if (!column.is("origin") && type != Plain.DATE) {
            findings.add(DataxCode.DATAX_ZONE_ASSUMED.at(column.name(), zone));
        }
        String parsed = "str_to_date(" + read + ", " + Sql.literal(pattern.get()) + ")";
        boolean day = type == Plain.DATE;
        String ofDate = cast(day ? "substring(" + read + ", 1, 10)" : read, type);
        String ofText = cast(day ? parsed : Expressions.moved(parsed, zone, ExportTarget.zoneName(table.zone())), type);
        return Optional.of("IF(" + read + " REGEXP " + Sql.literal(RESPELT) + ", " + ofDate + ", " + ofText + ")");
    }

    private Optional<String> damaged(WriterColumn column, String what) {
        findings.lose(DataxCode.DATAX_VALUE_DAMAGED.at(column.name(), what));
        return Optional.empty();
    }

    private static String zone(String written) throws MigrationException {
        try {
            return ExportTarget.zoneName(ZoneId.of(written, ZoneId.SHORT_IDS));
        } catch (DateTimeException unknown) {
            throw DataxCode.DATAX_VALUE_UNUSABLE.failure("", "timezone", written);
        }
    }

    /** The {@code columns} header; empty where Doris can match the keys to columns by itself. */
    Optional<String> header() throws MigrationException {
        List<String> items = new ArrayList<>(keys.stream().map(Sql::name).toList());
        derived.forEach((column, expression) -> items.add(Sql.name(column) + " = " + expression));
        for (String item : items) {
            if (!derived.isEmpty() && !item.matches("[ -~]*")) {
                throw DataxCode.DATAX_NEEDS_ASCII.failure(item);
            }
        }
        return derived.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", items));
    }
}
