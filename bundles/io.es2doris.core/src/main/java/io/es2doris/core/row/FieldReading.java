package io.es2doris.core.row;

import io.es2doris.core.document.DateReader;
import io.es2doris.core.document.IpAddress;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.document.RangeReader;
import io.es2doris.core.document.ScalarReader;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How one index's values of a field are read for its column, whose type a user may have chosen freely.
 *
 * @param plainInteger the longest JSON integer that can be copied into the column as it is; 0 for none
 * @param plainDecimal the same for a number with a fraction
 * @param isoFirst whether it is a date whose first format is the usual ISO one
 */
record FieldReading(
        FieldKind kind,
        ScalarReader values,
        @Nullable RangeReader ranges,
        int plainInteger,
        int plainDecimal,
        boolean isoFirst) {
    /** For a field that is no date, in a DATE or DATETIME column. */
    private static final String USUAL_DATES =
            "strict_date_optional_time||yyyy-MM-dd HH:mm:ss||yyyy-MM-dd HH:mm:ss.SSS||yyyy-MM-dd HH:mm:ss.SSSSSS"
                    + "||epoch_millis";

    private static final Pattern ISO_FIRST = Pattern.compile("(strict_)?date_optional_time(_nanos)?(\\|\\|.*)?");

    /** @param local the zone of a time that is written without one */
    static FieldReading of(Field field, IndexMapping mapping, Cell cell, ZoneId local) {
        FieldKind kind = field.kind();
        DorisType type = cell.type;
        int integer = 0;
        int decimal = 0;
        if (kind.isNumber() || kind == FieldKind.VECTOR) {
            // A vector is rounded to FLOAT by Elasticsearch too, so only its size matters.
            decimal = type == Plain.DOUBLE ? 15 : type != Plain.FLOAT ? 0 : kind == FieldKind.VECTOR ? 36 : 6;
            integer = type.isInteger() ? (int) ((ScalarWriter.bits(type) - 1) * Math.log10(2)) : decimal;
        }
        RangeReader ranges = kind == FieldKind.RANGE ? new RangeReader(field, mapping) : null;
        String format = field.parameter("format").orElse(DateReader.DEFAULT_FORMAT);
        boolean isoFirst = kind.isDate() && ISO_FIRST.matcher(format).matches();
        return new FieldReading(kind, values(field, mapping, type, local), ranges, integer, decimal, isoFirst);
    }

    private static ScalarReader values(Field field, IndexMapping mapping, DorisType type, ZoneId local) {
        FieldKind kind = field.kind();
        if (type.isString()) {
            return text -> text;
        } else if (type == Plain.IPV4 || type == Plain.IPV6) {
            return IpAddress::read;
        } else if (type.isTime()) {
            Map<String, String> format = Map.of("format", kind.isNumber() ? "epoch_millis" : USUAL_DATES);
            Field date =
                    kind.isDate() ? field : new Field(field.path(), field.name(), "date", format, List.of(), List.of());
            boolean shifts = type != Plain.DATE && !local.normalized().equals(ZoneOffset.UTC);
            return shifts ? LocalTimes.reader(date, mapping, local) : ScalarReader.of(date, mapping);
        } else if (field.has("format", "epoch_second")) {
            return Numbers::read;
        } else if (kind.isNumber() || kind.isDate() || kind == FieldKind.BOOLEAN) {
            return ScalarReader.of(field, mapping);
        }
        return text -> text.equals("true") || text.equals("false") ? Boolean.valueOf(text) : Numbers.read(text);
    }
}
