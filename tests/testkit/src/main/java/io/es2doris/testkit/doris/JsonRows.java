package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V4;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.es2doris.testkit.doris.TableDefinition.Model;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the body of a JSON load. Each value first becomes text, and that text is cast to its column's type. */
final class JsonRows {
    static final String DELETE_SIGN = "__DORIS_DELETE_SIGN__";

    private final Batch batch;
    private final Casts casts;
    private final List<Column> columns;
    private final boolean strict;
    private final boolean byLine;
    private final boolean outerArray;
    private final boolean deletesAll;

    /** The JSON key of each column that is loaded, by the column's name in any case. */
    private final Map<String, String> keys = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    JsonRows(HttpCall call, Batch batch, Casts casts) {
        this.batch = batch;
        this.casts = casts;
        this.columns = batch.definition.columns();
        this.strict = call.isOn("strict_mode");
        this.outerArray = call.isOn("strip_outer_array");
        this.byLine = call.isOn("read_json_by_line")
                || (casts.version() == V4
                        && !outerArray
                        && call.header("read_json_by_line").isEmpty());
        this.deletesAll = call.header("merge_type").equalsIgnoreCase("DELETE");
        boolean unique = batch.definition.model() == Model.UNIQUE;
        SqlError.refuseIf(
                deletesAll && !unique, "[ANALYSIS_ERROR]load by MERGE or DELETE is only supported in unique tables.");
        if (batch.definition.properties().containsKey("function_column.sequence_type")) {
            throw SqlError.notModelled("loads with function_column.sequence_type");
        }
        if (call.header("columns").isEmpty()) {
            columns.forEach(column -> keys.put(column.name(), column.name()));
            if (unique && call.header("hidden_columns").contains(DELETE_SIGN)) {
                keys.put(DELETE_SIGN, DELETE_SIGN);
            }
        } else {
            Tokens tokens = new Tokens(call.header("columns"), casts.version(), true);
            tokens.list(tokens::name).forEach(name -> keys.put(name, name));
            if (!tokens.sees(Lexer.Sort.END)) {
                throw SqlError.notModelled("expressions in the columns header");
            }
        }
    }

    void read(byte[] content) {
        int start = 0;
        for (int end = 0; end <= content.length; end++) {
            if (end == content.length || (byLine && content[end] == '\n')) {
                if (end > start) {
                    readDocument(ByteBuffer.wrap(content, start, end - start));
                }
                start = end + 1;
            }
        }
    }

    /** Whatever follows the first value is ignored, which is how a body not read by line loses its other rows. */
    private void readDocument(ByteBuffer bytes) {
        String text = "";
        try {
            text = UTF_8.newDecoder().decode(bytes).toString();
            text = text.startsWith("\uFEFF") ? text.substring(1) : text;
            try (JsonParser parser = Document.JSON.createParser(text)) {
                if (parser.nextToken() != (outerArray ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
                    throw new IOException("Expect json " + (outerArray ? "array" : "object") + " value");
                }
                if (!outerArray) {
                    addRow(members(parser, text), text);
                }
                while (outerArray && parser.nextToken() == JsonToken.START_OBJECT) {
                    addRow(members(parser, text), "");
                }
            }
        } catch (IOException e) {
            batch.filter(
                    "Parse json data for JsonDoc failed. "
                            + String.valueOf(e.getMessage()).lines().findFirst().orElse(""),
                    text);
        }
    }

    private Map<String, @Nullable String> members(JsonParser parser, String text) throws IOException {
        Map<String, @Nullable String> members = new HashMap<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            String value =
                    switch (parser.nextToken()) {
                        case VALUE_NULL -> null;
                        case VALUE_TRUE -> "1";
                        case VALUE_FALSE -> "0";
                        case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                            casts.version() == V4 ? parser.getText() : ArmJson.text(parser);
                        case START_ARRAY, START_OBJECT -> {
                            if (casts.version() != V4) {
                                yield ArmJson.text(parser);
                            }
                            int start = (int) parser.currentTokenLocation().getCharOffset();
                            yield text.substring(start, (int)
                                    parser.skipChildren().currentLocation().getCharOffset());
                        }
                        default -> parser.getText();
                    };
            if (value != null && Document.hasLoneSurrogate(value)) {
                throw new IOException("Problem while parsing a string");
            }
            if (!members.containsKey(key)) {
                members.put(key, value);
            }
        }
        return members;
    }

    private void addRow(Map<String, @Nullable String> members, String source) {
        if (keys.values().stream().noneMatch(members::containsKey)) {
            batch.filter("There is no column matching jsonpaths in the json file", source);
            return;
        }
        Object[] values = new Object[columns.size()];
        for (int i = 0; i < values.length; i++) {
            Column column = columns.get(i);
            String key = keys.get(column.name());
            String text = members.get(key);
            if (text == null) {
                values[i] = members.containsKey(key) ? null : column.valueIfMissing(casts);
                continue;
            }
            Object value = casts.parse(text, column.type());
            if (value == null && strict) {
                batch.filter(
                        "column(" + column.name() + ") value is incorrect while strict mode is true, src value is "
                                + text,
                        source);
                return;
            }
            values[i] = casts.version() == V4 && !strict ? Batch.cut(value, column.type()) : value;
        }
        batch.add(values, deletesAll || "1".equals(members.get(keys.get(DELETE_SIGN))), source);
    }
}
