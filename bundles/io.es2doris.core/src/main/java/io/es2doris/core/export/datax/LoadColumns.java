package io.es2doris.core.export.datax;

import static io.es2doris.core.export.format.Expressions.cast;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.DateReader;
import io.es2doris.core.export.format.DateFormats;
import io.es2doris.core.export.format.DateSql;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.export.format.Expressions;
import io.es2doris.core.imports.datax.IdRule;
import io.es2doris.core.imports.datax.WriterColumn;
import io.es2doris.core.mapping.FieldKind;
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
    private final ZoneId dataxZone;

    /** Whether a header can name every column, so that a value may be converted just in case. */
    private final boolean nameable;

    private final List<WriterColumn> columns;

    LoadColumns(DataxJob job, TablePlan table, ExportFindings findings) throws MigrationException {
        this.table = table;
        this.findings = findings;
        writer = job.writer(DataxJob.ELASTICSEARCH);
        dataxZone = zone(job.root().at("/common/column/timeZone").asText("GMT+8"));
        columns = WriterColumn.of(job);
        nameable = table.columns().stream().allMatch(column -> column.name().matches("[ -~]*"));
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
        } else if (!nameable
                && positions.size() == 1
                && !columns.get(positions.get(0)).isField()) {
            keys.set(positions.get(0), meta.columnName());
        } else {
            List<String> values = Lists.map(positions, position -> cast(Sql.name(keys.get(position)), Plain.STRING));
            boolean pseudo = positions.stream()
                    .noneMatch(position -> columns.get(position).isField());
            String joined = pseudo
                    ? appended(values)
                    : "concat_ws(" + Sql.literal(rule.separator()) + ", "
                            + Lists.join(values, value -> "ifnull(" + value + ", '')", ", ") + ")";
            // Elasticsearch makes up an id where it gets none.
            derived.put(
                    meta.columnName(),
                    positions.isEmpty() ? otherwise : "ifnull(nullif(" + joined + ", ''), " + otherwise + ")");
        }
    }

    /** As the old writer joins columns of one pseudo-type: from the first that is not NULL, with "null" for a later one. */
    private static String appended(List<String> values) {
        if (values.size() < 2) {
            return String.join("", values);
        }
        List<String> rest = values.subList(1, values.size());
        return "ifnull(concat(" + values.get(0) + ", "
                + Lists.join(rest, value -> "ifnull(" + value + ", 'null')", ", ") + "), " + appended(rest) + ")";
    }

    private void addField(WriterColumn column, Optional<Column> target) throws MigrationException {
        if (target.isEmpty()) {
            findings.lose(DataxCode.DATAX_VALUE_DAMAGED.at(column.name(), column.type()));
            return;
        }
        if (column.type().equals("geo_point") && !nameable) {
            findings.lose(DataxCode.DATAX_POINT_AS_WRITTEN.at(column.name()));
        }
        if (!target.get().nullable()) {
            findings.add(DataxCode.DATAX_NULL_REFUSED.at(column.name()));
        }
        int position = keys.size() - 1;
        if (target.get().type().isTime()) {
            keys.set(position, target.get().name());
        }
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
                return Optional.of(nameable ? Expressions.array(read, array) : read);
            }
            String splitter = writer.path("splitter").asText(USUAL_SPLITTER);
            if (column.is("array") && !PLAIN_SPLITTER.matcher(splitter).matches()) {
                return damaged(column, "splitter " + splitter);
            }
            // A load on 2.1 takes no lambda, so addresses are mapped while they are one text.
            String all = array.element() == Plain.IPV6
                    ? Expressions.replaced(read, "(^|[^:0-9])([0-9]{1,3}([.][0-9]{1,3}){3})", "\\1::ffff:\\2")
                    : read;
            // The splitter is a regular expression to DataX.
            String items = column.is("array")
                    ? "split_by_string(" + all + ", " + Sql.literal(splitter.replaceAll("\\\\(.)", "$1")) + ")"
                    : "IF(" + read + " IS NULL, NULL, array(" + all + "))";
            return Optional.of(array.element().isString() ? items : cast(items, type));
        }
        if (type.isTime() && (nameable || column.text("format").isPresent())) {
            return Optional.of(Expressions.orFail(read, time(column, read, type)));
        } else if (column.type().equals("geo_point") && type.isDocument() && nameable) {
            return Optional.of(Expressions.orFail(read, Expressions.point(read, FieldKind.GEO_POINT)));
        }
        return Optional.of(
                type == Plain.IPV6 ? Expressions.orFail(read, cast(Expressions.asIpv6Text(read), type)) : read);
    }

    /** The reader may give a date, which the format does not concern, or text in that format. */
    private String time(WriterColumn column, String read, DorisType type) throws MigrationException {
        boolean parsed = column.text("format").isPresent() && !column.is("origin");
        String format = column.text("format").orElse(DateReader.DEFAULT_FORMAT);
        ZoneId zone = !parsed
                ? table.sourceZone()
                : column.text("timezone").isPresent()
                        ? zone(column.text("timezone").get())
                        : dataxZone;
        if (parsed && column.text("timezone").isEmpty() && type != Plain.DATE) {
            findings.add(DataxCode.DATAX_ZONE_ASSUMED.at(column.name(), ExportTarget.zoneName(zone)));
        }
        DateSql text = new DateSql(DateFormats.of(Lists.map(List.of(format.split("\\|\\|", -1)), String::strip)), zone);
        text.unreadable().forEach(unknown -> findings.lose(ExportCode.ENGINE_DATE_FORMAT.at(column.name(), unknown)));
        String ofDate = type == Plain.DATE
                ? cast("substring(" + read + ", 1, 10)", type)
                : DateSql.inZone(cast(read, type), type, table.zone());
        return "IF(" + Expressions.matches(read, RESPELT) + ", " + ofDate + ", " + text.read(read, type, table.zone())
                + ")";
    }

    private Optional<String> damaged(WriterColumn column, String what) {
        findings.lose(DataxCode.DATAX_VALUE_DAMAGED.at(column.name(), what));
        return Optional.empty();
    }

    private static ZoneId zone(String written) throws MigrationException {
        try {
            return ZoneId.of(written, ZoneId.SHORT_IDS);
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
