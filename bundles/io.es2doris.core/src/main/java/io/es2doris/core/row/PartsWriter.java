package io.es2doris.core.row;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.document.RangeReader;
import io.es2doris.core.document.ScalarReader;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Content.Part;
import io.es2doris.core.row.Rescue.Reason;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spreads ranges, metrics and joins over their columns. A part that has no column is one that the user skipped. */
final class PartsWriter {
    private static final Map<String, Part> METRIC =
            Map.of("min", Part.MIN, "max", Part.MAX, "sum", Part.SUM, "value_count", Part.COUNT);
    private static final Map<String, Part> JOIN = Map.of("name", Part.RELATION, "parent", Part.PARENT_ID);

    private final Tokens tokens;
    private final ValuesWriter values;
    private @Nullable Reason loss;

    PartsWriter(Tokens tokens, ValuesWriter values) {
        this.tokens = tokens;
        this.values = values;
    }

    /** Null if the columns hold it all. */
    @Nullable
    Reason write(Slot slot, FieldReading reading) {
        loss = null;
        List<Map<Part, Object>> wholes = new ArrayList<>();
        for (int i = 0; i < slot.count; i++) {
            collect(slot.tokens[i], reading, wholes);
        }
        for (Cell cell : slot.cells) {
            if (wholes.size() > 1 && !cell.array) {
                loss = Reason.SEVERAL_VALUES;
            } else {
                Stream<Object> parts =
                        wholes.stream().map(whole -> whole.getOrDefault(cell.part(), ScalarReader.ABSENT));
                Reason reason = values.write(cell, parts.toList());
                loss = loss == null ? reason : loss;
            }
        }
        return loss;
    }

    private void collect(int token, FieldReading reading, List<Map<Part, Object>> wholes) {
        if (tokens.is(token, Kind.ARRAY)) {
            for (int element = token + 1; element < tokens.after(token); element = tokens.after(element)) {
                collect(element, reading, wholes);
            }
        } else if (!tokens.isVacant(token)) {
            JsonNode value = tokens.tree(token);
            RangeReader ranges = reading.ranges();
            wholes.add(ranges != null ? bounds(ranges.read(value)) : members(value, reading.kind()));
        }
    }

    private Map<Part, Object> bounds(RangeReader.@Nullable Range range) {
        if (range == null) {
            loss = Reason.MALFORMED;
            return Map.of();
        } else if (!range.exact()) {
            loss = Reason.DETAIL;
        }
        return Map.of(Part.LOWER_BOUND, range.lower(), Part.UPPER_BOUND, range.upper());
    }

    private Map<Part, Object> members(JsonNode value, FieldKind kind) {
        if (kind == FieldKind.JOIN && value.isTextual()) {
            return Map.of(Part.RELATION, value.asText());
        }
        Map<Part, Object> parts = new EnumMap<>(Part.class);
        if (!value.isObject()) {
            loss = Reason.MALFORMED;
        }
        for (Map.Entry<String, JsonNode> member : value.properties()) {
            Part part = (kind == FieldKind.JOIN ? JOIN : METRIC).get(member.getKey());
            JsonNode written = member.getValue();
            if (part == null || written.isContainerNode()) {
                loss = Reason.MALFORMED;
            } else if (!written.isNull()) {
                parts.put(part, written.isNumber() ? written.decimalValue() : written.asText());
            }
        }
        return parts;
    }
}
