package io.es2doris.core.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JSON as people write it: with comments and trailing commas. Numbers keep every digit. */
public final class Json {
    public static final int MAX_DEPTH = 500;

    public static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .enable(
                            JsonReadFeature.ALLOW_JAVA_COMMENTS,
                            JsonReadFeature.ALLOW_YAML_COMMENTS,
                            JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxStringLength(TextFiles.MAX_BYTES)
                            .build())
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    /** Jackson's advice to programmers, which means nothing to a user. */
    private static final Pattern PARSER_ADVICE = Pattern.compile(
            "(?s)\\s*(\\((start marker|for \\w+ starting) at|: enable `|\\(consider enabling|\\n at ).*");

    private Json() {}

    /** The only value in the text, in which no object repeats a key. */
    public static JsonNode read(String name, String text) throws MigrationException {
        List<String> repeated = new ArrayList<>();
        List<JsonNode> values = readAll(name, text, 1, repeated::add);
        if (!repeated.isEmpty()) {
            throw TextCode.FILE_UNREADABLE.failure(
                    name, Texts.beside(Json.class).get("repeatedKey", repeated.get(0)));
        }
        if (values.size() != 1) {
            throw TextCode.JSON_SYNTAX.failure(
                    name, 1, 1, Texts.beside(Json.class).get("oneValue", values.size()));
        }
        return values.get(0);
    }

    /**
     * Every value in a text that begins on {@code firstLine} of its file. Of a key that one object repeats, the last value
     * is kept and the key is reported.
     */
    public static List<JsonNode> readAll(String name, String text, int firstLine, Consumer<String> repeatedKeys)
            throws MigrationException {
        List<JsonNode> values = new ArrayList<>();
        ObjectReader reader = MAPPER.reader().with(new RepeatWatch(repeatedKeys));
        try (JsonParser parser = MAPPER.createParser(text)) {
            while (parser.nextToken() != null) {
                values.add(reader.readTree(parser));
            }
            return values;
        } catch (IOException e) {
            throw invalid(name, e, firstLine);
        }
    }

    /** As the fastjson library reads: also with single quotes, bare keys, line breaks in strings, and repeated keys. */
    public static JsonNode readLoosely(String name, String text) throws MigrationException {
        try {
            return MAPPER.reader()
                    .withFeatures(
                            JsonReadFeature.ALLOW_SINGLE_QUOTES,
                            JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
                            JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                            JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text);
        } catch (IOException e) {
            throw invalid(name, e, 1);
        }
    }

    /** @param end the offset after it */
    public record First(JsonNode value, int end) {}

    /** The value that a text begins with. What follows is ignored, unless it shows that a bracket closed too early. */
    public static First readFirst(String name, String text, int firstLine, Consumer<String> repeatedKeys)
            throws MigrationException {
        try (JsonParser parser = MAPPER.createParser(text)) {
            JsonNode value = MAPPER.reader().with(new RepeatWatch(repeatedKeys)).readTree(parser);
            int after = (int) parser.currentLocation().getCharOffset();
            String rest = text.substring(after).stripLeading();
            if (!rest.isEmpty() && ",:}]\"".indexOf(rest.charAt(0)) >= 0) {
                JsonLocation end = parser.currentTokenLocation();
                String reason = Texts.beside(Json.class).get("closedEarly");
                throw TextCode.JSON_SYNTAX.failure(name, end.getLineNr() + firstLine - 1, end.getColumnNr(), reason);
            }
            return new First(value, after);
        } catch (IOException e) {
            throw invalid(name, e, firstLine);
        }
    }

    private static MigrationException invalid(String name, IOException failure, int firstLine) {
        if (!(failure instanceof JsonProcessingException cause)) {
            return TextFiles.unreadable(name, failure);
        }
        JsonLocation place = cause.getLocation();
        if (cause instanceof StreamConstraintsException || place == null) {
            return TextCode.NESTED_TOO_DEEP.failure(name, MAX_DEPTH).causedBy(cause);
        }
        // The exception quotes the text, which may hold a password; so it is not kept as the cause.
        String reason = Secrets.complaint(
                PARSER_ADVICE.matcher(cause.getOriginalMessage()).replaceFirst(""));
        return TextCode.JSON_SYNTAX.failure(name, place.getLineNr() + firstLine - 1, place.getColumnNr(), reason);
    }

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** Of maps, lists and plain values. */
    public static JsonNode tree(@Nullable Object value) {
        return MAPPER.valueToTree(value);
    }

    public static String quoted(String text) {
        return MAPPER.getNodeFactory().textNode(text).toString();
    }

    public static String ascii(Object value) {
        try {
            return MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<String> keys(JsonNode object) {
        return Lists.map(object.properties(), Map.Entry::getKey);
    }

    /** A list's texts, or a single value as a list of one. */
    public static List<String> texts(JsonNode node) {
        if (node.isArray()) {
            return node.valueStream().map(JsonNode::asText).toList();
        }
        return node.isValueNode() && !node.isNull() ? List.of(node.asText()) : List.of();
    }

    @SuppressWarnings("serial") // never serialized
    private static final class RepeatWatch extends JsonNodeFactory {
        private final Consumer<String> repeatedKeys;

        RepeatWatch(Consumer<String> repeatedKeys) {
            this.repeatedKeys = repeatedKeys;
        }

        @Override
        public ObjectNode objectNode() {
            return new ObjectNode(JsonNodeFactory.instance, new LinkedHashMap<>() {
                @Override
                public @Nullable JsonNode put(String key, JsonNode value) {
                    JsonNode before = super.put(key, value);
                    if (before != null && !before.equals(value)) {
                        repeatedKeys.accept(key);
                    }
                    return before;
                }
            });
        }
    }
}
