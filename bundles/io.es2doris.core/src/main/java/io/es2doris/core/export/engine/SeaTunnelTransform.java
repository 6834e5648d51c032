package io.es2doris.core.export.engine;

import io.es2doris.core.export.format.DateFormats;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.FieldProfile;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextTemplate;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * The Java source that turns a document into a row inside SeaTunnel. The connector's own types misread dates and fail
 * on a lone value in an array, so the job reads every field as text and converts it here.
 */
final class SeaTunnelTransform {

    private static final int EXACT_DOUBLE_DIGITS = 15;
    private static final Map<DorisType, Integer> BITS =
            Map.of(Plain.TINYINT, 8, Plain.SMALLINT, 16, Plain.INT, 32, Plain.BIGINT, 64, Plain.LARGEINT, 128);

    private final TablePlan table;
    private final Profile profile;
    private final Map<String, Field> tops;
    private final Map<String, Set<List<String>>> formatsOfMembers = new HashMap<>();
    /** The top-level keys to read, in order. */
    final Map<String, Integer> inputs = new LinkedHashMap<>();
    /** By column. */
    final Map<String, List<String>> rules = new LinkedHashMap<>();

    private final ExportFindings findings;

    SeaTunnelTransform(TablePlan table, Profile profile, ExportFindings findings) {
        this.table = table;
        this.findings = findings;
        this.profile = profile;
        tops = FieldLocation.tops(table.fields());
        table.source().mappings().stream()
                .flatMap(IndexMapping::allFields)
                .filter(field -> field.kind().isDate())
                .forEach(field -> formatsOfMembers
                        .computeIfAbsent(field.path(), path -> new LinkedHashSet<>())
                        .add(DateFormats.of(field)));
        for (Column column : table.columns()) {
            if (column.content() instanceof Content.Value value) {
                add(column, value);
            } else if (column.content() == Content.Meta.ID || column.content() == Content.Meta.INDEX) {
                rules.put(column.name(), List.of(input(column.name()), "", "text"));
            } else if (column.content() != Content.Meta.RESCUED && column.content() != Content.Meta.PARENT) {
                // A sequence number of 0 loses to any that a later copy sends.
                String constant = column.type().isInteger() ? "0" : "";
                rules.put(column.name(), List.of("", "", "constant", constant));
            }
        }
        rules.put(Content.Meta.RESCUED.columnName(), List.of());
    }

    private String input(String key) {
        return String.valueOf(inputs.computeIfAbsent(key, absent -> inputs.size()));
    }

    private void add(Column column, Content.Value value) {
        Field field = value.field();
        FieldLocation place = FieldLocation.of(value, tops);
        DorisType type = column.type().scalar();
        FieldProfile seen = profile.field(field.path());
        if (!type.isFloating()
                && field.kind().isNumber()
                && seen.fractionDigits() > 0
                && seen.integerDigits() + seen.fractionDigits() > EXACT_DOUBLE_DIGITS) {
            findings.lose(ExportCode.ENGINE_ROUNDS_NUMBERS.at(field.path(), EXACT_DOUBLE_DIGITS));
        }
        if (type.isDocument()
                && place.inner().isEmpty()
                && (field.type().equals(Field.MIXED) || field.kind().isScalar())) {
            findings.lose(ExportCode.SEATUNNEL_GUESSES_TYPE.at(field.path()));
        }
        int size = type instanceof DorisType.Decimal decimal
                ? decimal.scale()
                : type instanceof DorisType.DateTime time ? time.fractionDigits() : BITS.getOrDefault(type, 0);
        String input = input(place.top().path());
        String rule = rule(value, type) + (column.type() instanceof DorisType.Array ? "[]" : "");
        String formats = type.isTime() ? formats(field) : "";
        rules.put(column.name(), List.of(input, place.inner(), rule, String.valueOf(size), formats, field.path()));
    }

    private static String rule(Content.Value value, DorisType type) {
        FieldKind kind = value.field().kind();
        if (type.isDocument() || (type.isString() && value.part() == Content.Part.WHOLE && !kind.isScalar())) {
            return kind == FieldKind.GEO_POINT ? "point" : "json";
        }
        if (type.isString()) {
            return value.part() == Content.Part.RELATION ? "relation" : "text";
        }
        if (type instanceof Plain plain) {
            return type.isInteger()
                    ? "integer"
                    : type.isFloating() ? "double" : plain.name().toLowerCase(Locale.ROOT);
        }
        return type.isTime() ? "time" : "decimal";
    }

    private String formats(Field field) {
        Set<List<String>> variants = formatsOfMembers.getOrDefault(field.path(), Set.of(DateFormats.of(field)));
        List<String> formats =
                variants.stream().flatMap(List::stream).distinct().toList();
        boolean ambiguous = variants.size() > 1 && formats.size() > (formats.contains(DateFormats.ISO) ? 2 : 1);
        boolean known =
                formats.stream().allMatch(format -> DateFormats.isNamed(format) || DateFormats.isJavaPattern(format));
        String joined = String.join("||", formats);
        if (ambiguous || !known) {
            findings.lose(ExportCode.ENGINE_DATE_FORMAT.at(field.path(), joined));
        }
        return joined;
    }

    String source() {
        StringJoiner columns = new StringJoiner(",\n");
        rules.forEach((column, rule) -> columns.add(
                "  {" + Lists.join(Lists.concat(List.of(column), rule), SeaTunnelTransform::literal, ", ") + "}"));
        return new TextTemplate(SeaTunnelTransform.class, "transform.txt")
                .set("ZONE", literal(table.zone().getId()))
                .set("COLUMNS", columns)
                .text();
    }

    /** Octal escapes keep a name from ending the literal or the job's own string, or from reading as a variable. */
    private static String literal(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (int character : text.chars().toArray()) {
            boolean special = character < ' ' || "\"\\$".indexOf(character) >= 0;
            literal.append(
                    String.format(Locale.ROOT, character > 0x7E ? "\\u%04x" : special ? "\\%03o" : "%c", character));
        }
        return literal.append('"').toString();
    }
}
