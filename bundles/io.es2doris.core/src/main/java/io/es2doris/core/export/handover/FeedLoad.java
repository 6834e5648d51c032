package io.es2doris.core.export.handover;

import static io.es2doris.core.export.format.Expressions.matches;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.export.format.DateFormats;
import io.es2doris.core.export.format.DateSql;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.export.format.Expressions;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import io.es2doris.core.types.Model;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A load that makes a table's rows of events as Elasticsearch got them. Doris does all the converting, so every shipper
 * sends its events unchanged, and none needs to know the table.
 */
final class FeedLoad {
    /** Above any that a copy, which counts from the second in which it began, has given a row. */
    private static final String NEWEST = "CAST(unix_timestamp() AS BIGINT) * 1000000000";

    /** Where every column is derived it checks no value, and the first NULL then ends a back end of Doris 4. */
    static final String STRICT_MODE = "false";

    final EventFields event;

    private final TablePlan table;
    private final ExportFindings findings;
    private final int longest;
    private final IngestSteps steps;
    private final Map<Content.Meta, String> identity = new EnumMap<>(Content.Meta.class);
    private final Map<String, String> standIns = new HashMap<>();

    /** By path, the expression of its member of {@code _rescued}, which is NULL if the columns hold the value. */
    private final Map<String, String> rescues = new LinkedHashMap<>();

    /** @param longest the bytes that Doris takes in one STRING */
    FeedLoad(TablePlan table, List<JsonNode> processors, int longest, ExportFindings findings) {
        this.longest = longest;
        this.table = table;
        this.findings = findings;
        event = new EventFields(table);
        steps = new IngestSteps(table, event, processors, findings);
    }

    /** Where an event has its id, index or routing. */
    void identify(Content.Meta meta, Supplier<String> expression) {
        if (table.has(meta)) {
            identity.put(meta, expression.get());
        }
    }

    /** The field to read where an event lacks another. */
    void standIn(String path, String other) {
        standIns.put(path, other);
    }

    /** The list of a {@code columns} header or clause. It must be asked for before the event's paths. */
    String columns() {
        List<String> derived = new ArrayList<>();

        for (Column column : table.columns()) {
            Optional<String> value = column.content() instanceof Content.Value content
                    ? value(column, content)
                    : meta((Content.Meta) column.content());
            value.ifPresent(expression -> derived.add(Sql.name(column.name()) + " = " + expression));
        }
        if (seesWholeEvent()) {
            String rest = event.rest(Stream.of(Set.of("@metadata"), table.skipped(), steps.consumed())
                    .flatMap(Set::stream)
                    .sorted()
                    .toList());
            rescue("_source", matches(rest, "\":[^{n]"), rest);
        } else {
            findings.lose(ExportCode.FEED_DROPS_UNMAPPED.at(table.name()));
        }
        if (table.has(Content.Meta.RESCUED) && !rescues.isEmpty()) {
            derived.add(Sql.name(Content.Meta.RESCUED.columnName()) + " = NULLIF(concat('{', concat_ws(',', "
                    + String.join(", ", rescues.values()) + "), '}'), '{}')");
        }
        return String.join(", ", Lists.concat(event.names(), derived));
    }

    private boolean seesWholeEvent() {
        return table.version().atLeast(4, 0);
    }

    private void rescue(String path, String condition, String text) {
        rescues.put(
                path,
                "IF(" + condition + ", concat(" + Sql.literal(Json.ascii(path) + ":") + ", ifnull(json_quote(" + text
                        + "), 'null')), NULL)");
    }

    Map<String, String> headers(ExportTarget doris) {
        Map<String, String> headers = doris.strictJsonLoad(ZoneOffset.UTC);
        headers.put("read_json_by_line", "true");
        headers.put("strict_mode", STRICT_MODE);

        headers.put("columns", columns());
        headers.put("jsonpaths", event.jsonPaths());
        return headers;
    }

    private Optional<String> meta(Content.Meta meta) {
        String given = identity.get(meta);
        if (meta == Content.Meta.ID && given == null && table.layout().model() == Model.UNIQUE) {
            findings.add(ExportCode.FEED_MAKES_IDS.at(table.name()));
        }
        Optional<String> otherwise = Optional.ofNullable(
                switch (meta) {
                    case ID -> "uuid()";
                    case INDEX -> Sql.literal(table.source().name());
                    case ROUTING, TYPE -> "''";
                    case SEQ_NO -> NEWEST;
                    default -> null;
                });
        return otherwise.map(usual -> given == null ? usual : Expressions.firstOf(List.of(given, usual)));
    }

    private Optional<String> value(Column column, Content.Value content) {
        Field field = content.field();
        String path = content.part().isDerived() ? field.path() : content.documentPath();
        if (!EventFields.isReadable(path)) {
            findings.lose(ExportCode.FEED_CANNOT_READ.at(path));
            return Optional.empty();
        }

        field.tree()
                .map(Field::path)
                .filter(table.skipped()::contains)
                .forEach(skipped -> findings.lose(ExportCode.ENGINE_COPIES_SKIPPED.at(skipped)));

        if (content.part() == Content.Part.WORDS) {
            findings.add(ExportCode.FEED_WORDS_PARTIAL.at(field.path(), column.name()));
            String texts = Expressions.array(steps.value(path).text().get(), new DorisType.Array(Plain.STRING));
            return Optional.of("nullif(array_join(" + texts + ", " + Sql.literal("\n") + "), '')");
        }
        IngestSteps.Value value = steps.value(path);
        if (standIns.containsKey(path)) {
            value = value.or(steps.value(standIns.get(path)));
        }
        if (field.type().equals("constant_keyword") && field.parameter("value").isPresent()) {
            value = value.or(
                    IngestSteps.Value.of(Sql.literal(field.parameter("value").get())));
        }
        if (field.kind() == FieldKind.RANGE && content.part() != Content.Part.WHOLE) {
            String range = steps.value(field.path()).text().get();
            rescue(
                    field.path(),
                    "NOT " + matches(range, "^[{]") + " OR " + matches(range, "\"(gt|lt|from|to)\""),
                    range);
        } else if (content.part() == Content.Part.RELATION) {
            String join = steps.value(field.path()).text().get();
            value = value.or(IngestSteps.Value.of("IF(" + matches(join, "^[{]") + ", NULL, " + join + ")"));
        }
        return Optional.of(stored(column, field, path, value));
    }

    /** The column's expression. What that loses of the text is rescued, so that every event has its row. */
    private String stored(Column column, Field field, String path, IngestSteps.Value value) {
        String text = value.text().get();
        DorisType type = column.type();
        if (type.isString()) {
            String tooLong = exceeds(text, type);
            rescue(path, tooLong, text);
            return "IF(" + tooLong + ", NULL, " + withBooleans(text, path) + ")";
        } else if (type == Plain.JSON) {
            return "IF(json_valid(" + text + ") = 1, " + text + ", json_quote(" + text + "))";
        } else if (type.isDocument() && field.kind() != FieldKind.GEO_POINT && field.kind() != FieldKind.POINT) {
            return text;
        }
        String converted = convert(
                text,
                field,
                value.dates().orElseGet(() -> new DateSql(DateFormats.of(field), table.sourceZone())),
                type);
        boolean dated = !column.nullable() && type.isTime();
        List<String> signs =
                new ArrayList<>(List.of((dated ? "" : text + " <> '' AND ") + "(" + converted + ") IS NULL"));
        surplusDigits(type.scalar()).ifPresent(regex -> signs.add(matches(text, regex)));
        if (type instanceof DorisType.Array) {
            signs.add(type.scalar().isString() ? exceeds(text, type.scalar()) : holdsNull(converted, type.scalar()));
        }
        rescue(path, String.join(" OR ", signs), text);
        // No partition takes NULL, so such a row goes by its arrival.
        return dated
                ? Expressions.firstOf(List.of(converted, DateSql.inZone("now(6)", type, table.zone())))
                : converted;
    }

    /** Before 4, Doris looks into no array of addresses. */
    private String holdsNull(String array, DorisType element) {
        boolean asText = (element == Plain.IPV4 || element == Plain.IPV6)
                && !table.version().atLeast(4, 0);
        return "array_contains(" + (asText ? Expressions.cast(array, new DorisType.Array(Plain.STRING)) : array)
                + ", NULL)";
    }

    private String exceeds(String text, DorisType type) {
        return "length(" + text + ") > " + (type instanceof DorisType.Varchar varchar ? varchar.bytes() : longest);
    }

    /** A load reads true and false as 1 and 0, and only the whole event tells them from those numbers. */
    private String withBooleans(String text, String path) {
        String key = path.substring(path.lastIndexOf('.') + 1).replaceAll("\\W", ".");
        return seesWholeEvent()
                ? "IF(" + text + " IN ('0', '1') AND " + matches(event.whole(), "[\".]" + key + "\" *: *(true|false)")
                        + ", IF(" + text + " = '1', 'true', 'false'), " + text + ")"
                : text;
    }

    /** What text looks like that has more digits than the type. */
    private static Optional<String> surplusDigits(DorisType type) {
        return type instanceof DorisType.DateTime time
                ? Optional.of(":[0-9]{2}[.,][0-9]{" + time.fractionDigits() + "}0*[1-9]")
                : type instanceof DorisType.Decimal decimal
                        ? Optional.of("[.][0-9]{" + decimal.scale() + "}0*[1-9]")
                        : Optional.of("[.]0*[1-9]").filter(any -> type.isInteger());
    }

    private String convert(String text, Field field, DateSql dates, DorisType type) {
        if (type instanceof DorisType.Array array) {
            if (type.scalar().isTime()
                    && !(dates.formats().get(0).equals(DateFormats.ISO)
                            && Stream.of(table.zone(), dates.zone())
                                    .allMatch(zone -> zone.normalized().equals(ZoneOffset.UTC)))) {
                findings.lose(ExportCode.ENGINE_DATE_FORMAT.at(field.path(), String.join("||", dates.formats())));
            }
            return Expressions.array(text, array);
        } else if (type.isTime()) {
            dates.unreadable().forEach(format -> findings.lose(ExportCode.ENGINE_DATE_FORMAT.at(field.path(), format)));
            return dates.read(text, type, table.zone());
        }
        if (type.isDocument()) {
            return Expressions.point(text, field.kind());
        }
        String whole = type.isInteger() ? Expressions.replaced(text, "[.][0-9]*$", "") : text;
        return Expressions.cast(type == Plain.IPV6 ? Expressions.asIpv6Text(text) : whole, type);
    }
}
