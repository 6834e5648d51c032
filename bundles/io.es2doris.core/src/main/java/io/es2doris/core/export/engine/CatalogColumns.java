package io.es2doris.core.export.engine;

import static io.es2doris.core.export.format.Expressions.cast;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.DateReader;
import io.es2doris.core.export.format.DateFormats;
import io.es2doris.core.export.format.DateSql;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.export.format.Expressions;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.FieldProfile;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.text.Json;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The expressions that fill a table's columns from one index, as Doris's catalog shows that index. */
final class CatalogColumns {

    private static final int EXACT_FLOAT_DIGITS = 6;
    private static final Set<String> TEXT_TYPES = Set.of("keyword", "text", "ip", "wildcard", "constant_keyword");
    private static final Set<String> OTHER_TYPES =
            Set.of("boolean", "float", "half_float", "double", "scaled_float", "date", "object", "nested");

    /** A date in only these formats is typed by the catalog; any other arrives as text. */
    private static final Set<String> TYPED_FORMATS =
            Set.of("yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd", DateFormats.EPOCH_MILLIS);

    private final TablePlan table;
    private final Profile profile;
    private final IndexMapping mapping;
    private final Map<String, Field> tops;
    private final Map<String, Field> own = new HashMap<>();
    private final ExportFindings findings;

    CatalogColumns(TablePlan table, Profile profile, IndexMapping mapping, ExportFindings findings) {
        this.table = table;
        this.profile = profile;
        this.mapping = mapping;
        this.findings = findings;
        tops = FieldLocation.tops(mapping.fields());
        mapping.allFields().forEach(field -> own.put(field.path(), field));
    }

    /** By column, without those that stay NULL. */
    Map<String, String> expressions() {
        Map<String, String> values = new LinkedHashMap<>();
        table.columns().forEach(column -> expression(column).ifPresent(value -> values.put(column.name(), value)));
        return values;
    }

    private Optional<String> expression(Column column) {
        if (column.content() instanceof Content.Value value) {
            return Optional.ofNullable(own.get(value.field().path()))
                    .flatMap(field -> value(new Content.Value(field, value.part()), column.type()));
        }
        return Optional.ofNullable(
                switch ((Content.Meta) column.content()) {
                    case ID -> Sql.name(column.name());
                    case INDEX -> Sql.literal(mapping.name());
                    case ROUTING, TYPE -> "''";
                    case SEQ_NO, BATCH -> "0";
                    case PARENT, RESCUED -> null;
                });
    }

    private Optional<String> value(Content.Value value, DorisType type) {
        Field field = value.field();
        FieldLocation place = FieldLocation.of(value, tops);
        Field top = place.top();
        String column = Sql.name(top.path());
        boolean listed = mapping.arrayHints().contains(top.path());
        boolean array = type instanceof DorisType.Array;
        // Only an object with no fields is listed with its type, and Doris 3.0 has no column for that.
        boolean bare = top.type().equals("object")
                && top.children().isEmpty()
                && !table.version().atLeast(4, 0);
        if (!(TEXT_TYPES.contains(top.type()) || top.kind().isInteger() || OTHER_TYPES.contains(top.type()))
                || top.has(Field.RUNTIME, "true")
                || bare) {
            return lost(ExportCode.CATALOG_CANNOT_READ.at(field.path(), top.type()));
        }
        if (!place.inner().isEmpty()) {
            String text =
                    "get_json_string(" + cast(column, Plain.STRING) + ", " + Sql.literal(jsonPath(place.inner())) + ")";
            return array || listed
                    ? lost(ExportCode.CATALOG_CANNOT_READ.at(field.path(), type.sql()))
                    : Optional.of(fromText(text, field, type));
        }
        if (array && !listed) {
            return lost(ExportCode.CATALOG_NEEDS_ARRAY_HINT.at(field.path()));
        }
        if (listed && !array) {
            return lost(ExportCode.CATALOG_CANNOT_READ.at(field.path(), "ARRAY"));
        }
        if (array) {
            String each = scalar("x", field, type.scalar());
            return Optional.of(each.equals("x") ? column : "array_map(x -> " + each + ", " + column + ")");
        }
        return Optional.of(scalar(column, field, type));
    }

    private Optional<String> lost(Diagnostic loss) {
        findings.lose(loss);
        return Optional.empty();
    }

    private static String jsonPath(String inner) {
        return Stream.of(inner.split("\\.", -1))
                .map(key -> key.matches("\\w+") ? key : Json.quoted(key))
                .collect(Collectors.joining(".", "$.", ""));
    }

    private String scalar(String value, Field field, DorisType type) {
        FieldProfile seen = profile.field(field.path());
        boolean sampled = profile.sampled() > 0;
        if (field.type().equals("float") || field.type().equals("half_float")) {
            if (!sampled || seen.integerDigits() + seen.fractionDigits() > EXACT_FLOAT_DIGITS) {
                findings.lose(ExportCode.ENGINE_ROUNDS_NUMBERS.at(field.path(), EXACT_FLOAT_DIGITS));
            }
            // Through text, so that 0.1 does not become 0.10000000149.
            return cast(cast(value, Plain.STRING), type);
        }
        if (field.kind() == FieldKind.DATE) {
            List<String> formats = field.parameter("format").isEmpty() ? List.of() : DateReader.formats(field);
            if (formats.equals(List.of(DateFormats.EPOCH_MILLIS)) || !TYPED_FORMATS.containsAll(formats)) {
                return fromText(cast(value, Plain.STRING), field, type);
            }
            if (formats.contains(DateFormats.EPOCH_MILLIS) && !formats.contains("yyyy-MM-dd HH:mm:ss")) {
                findings.lose(ExportCode.ENGINE_DATE_FORMAT.at(field.path(), String.join("||", formats)));
            } else if ((formats.isEmpty() || formats.contains(DateFormats.EPOCH_MILLIS))
                    && (!sampled || seen.fractionDigits() > 0)) {
                findings.lose(ExportCode.CATALOG_DROPS_FRACTION.at(field.path()));
            }
            return DateSql.inZone(value, type, table.zone());
        }
        if (TEXT_TYPES.contains(field.type())) {
            return fromText(value, field, type);
        }
        return field.kind().isScalar() ? cast(value, type) : cast(cast(value, Plain.STRING), type);
    }

    private String fromText(String text, Field field, DorisType type) {
        if (type.isString()) {
            return text;
        }
        if (field.kind() == FieldKind.GEO_POINT || field.kind() == FieldKind.RANGE) {
            // Only one of their spellings is found under the column's path, or is what the column should hold.
            findings.lose(ExportCode.ENGINE_STOPS.at(field.path(), field.type()));
        }
        if (!type.isTime()) {
            return cast(type == Plain.IPV6 ? Expressions.asIpv6Text(text) : text, type);
        }
        DateSql dates = new DateSql(DateFormats.of(field), ZoneOffset.UTC);
        dates.unreadable().forEach(format -> findings.lose(ExportCode.ENGINE_DATE_FORMAT.at(field.path(), format)));
        return dates.read(text, type, table.zone());
    }
}
