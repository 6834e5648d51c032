package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V4;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSON or VARIANT value, after what the type does to it. */
record Document(JsonNode tree, boolean variant) {
    static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .maxNameLength(Integer.MAX_VALUE)
                            .maxNumberLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int MAX_KEY_BYTES = 255;
    /** The parser of a back end without AVX2 refuses longer keys in a JSON column, and these spellings of zero. */
    private static final int MAX_ARM_KEY_BYTES = 64;

    private static final Pattern ODD_ZERO =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|(?<![\\w.-])(-0(?![\\d.])|0[eE])");

    /** Thrown where Doris's parser gives up on text that Jackson reads. */
    private static final class Unreadable extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    static @Nullable Document json(String text, DorisVersion version) {
        try {
            JsonNode tree = JSON.readTree(text);
            boolean oddZero =
                    version != V4 && ODD_ZERO.matcher(text).results().anyMatch(found -> found.group(1) != null);
            return tree.isMissingNode() || oddZero || (version != V4 && hasLongKey(tree))
                    ? null
                    : new Document(binary(tree, version), false);
        } catch (JsonProcessingException | Unreadable e) {
            return null;
        }
    }

    static Document variant(String text, DorisVersion version) {
        if (text.isEmpty()) {
            return new Document(NODES.objectNode(), true);
        }
        try {
            JsonNode tree = JSON.reader()
                    .with(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
                    .readTree(text);
            if (tree.isMissingNode()) {
                throw new Unreadable();
            }
            JsonNode kept = shredded(tree, "", new HashSet<>(), version);
            return new Document(kept == null ? NODES.objectNode() : kept, true);
        } catch (JsonProcessingException | Unreadable e) {
            SqlError.refuseIf(
                    String.valueOf(e.getMessage()).startsWith("Duplicate field"),
                    "subcolumn size missmatched, may contains duplicated entry");
            return new Document(NODES.textNode(text), true);
        }
    }

    /** As a VARIANT's schema template leaves it: at a path of type STRING, all but an object becomes its JSON text. */
    static String typed(String text, Map<String, ColumnType> template) {
        JsonNode tree;
        try {
            tree = JSON.reader()
                    .with(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
                    .readTree(text);
        } catch (JsonProcessingException e) {
            return text;
        }
        template.forEach((path, type) -> {
            if (!type.isText()) {
                throw SqlError.notModelled("values at a path of type " + type);
            }
            JsonPointer pointer = JsonPointer.compile("/" + path.replace('.', '/'));
            JsonNode value = tree.at(pointer);
            if (tree.at(pointer.head()) instanceof ObjectNode parent
                    && (value.isNumber() || value.isBoolean() || value.isArray())) {
                parent.put(pointer.last().getMatchingProperty(), value.toString());
            }
        });
        return tree.toString();
    }

    private static boolean hasLongKey(JsonNode node) {
        return node.propertyStream().anyMatch(member -> member.getKey().getBytes(UTF_8).length > MAX_ARM_KEY_BYTES)
                || node.valueStream().anyMatch(Document::hasLongKey);
    }

    /** Of the largest part that is held as binary JSON. */
    long binarySize() {
        if (variant && tree.isObject()) {
            return tree.valueStream()
                    .mapToLong(member -> new Document(member, true).binarySize())
                    .max()
                    .orElse(0);
        }
        return variant && !holdsObject(tree) ? 0 : 1 + binarySize(tree);
    }

    private long binarySize(JsonNode node) {
        if (node.isContainerNode()) {
            return 5
                    + node.valueStream().mapToLong(this::binarySize).sum()
                    + node.propertyStream()
                            .mapToLong(member -> 1 + member.getKey().getBytes(UTF_8).length)
                            .sum();
        } else if (node.isIntegralNumber() && !variant) {
            int bits = node.bigIntegerValue().bitLength();
            return bits < 8 ? 2 : bits < 16 ? 3 : bits < 32 ? 5 : 9;
        }
        return node.isTextual() ? 5 + node.asText().getBytes(UTF_8).length : node.isNumber() ? 9 : 1;
    }

    /** The sub-columns that a VARIANT makes of this value. */
    void addPaths(String prefix, Set<String> paths) {
        if (!tree.isObject()) {
            paths.add(prefix);
        }
        tree.properties().forEach(member -> new Document(member.getValue(), true)
                .addPaths(prefix + "." + member.getKey(), paths));
    }

    static boolean hasLoneSurrogate(String text) {
        return text.codePoints()
                .anyMatch(point -> point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE);
    }

    /** The binary JSON form: every decimal is a double, and a key's length is one byte. */
    private static JsonNode binary(JsonNode node, DorisVersion version) {
        if (node.isArray()) {
            ArrayNode array = NODES.arrayNode();
            node.forEach(element -> array.add(binary(element, version)));
            return array;
        }
        if (node.isObject()) {
            ObjectNode object = NODES.objectNode();
            node.properties()
                    .forEach(member ->
                            object.set(binaryKey(member.getKey(), version), binary(member.getValue(), version)));
            return object;
        }
        if ((node.isTextual() && hasLoneSurrogate(node.asText()))
                || (node.isDouble() && Double.isInfinite(node.asDouble()))) {
            throw new Unreadable();
        }
        if (node.isTextual() && node.asText().indexOf(0) >= 0) {
            return NODES.textNode(node.asText().substring(0, node.asText().indexOf(0)));
        }
        if (node.isBigInteger()) {
            BigInteger number = node.bigIntegerValue();
            if (version != V4 && number.bitLength() > 127) {
                throw new Unreadable();
            }
            return number.bitLength() > 127 ? NODES.numberNode(node.asDouble()) : node;
        }
        return node;
    }

    private static String binaryKey(String key, DorisVersion version) {
        byte[] bytes = key.getBytes(UTF_8);
        if (hasLoneSurrogate(key) || (bytes.length > MAX_KEY_BYTES && version == V4)) {
            throw new Unreadable();
        }
        return new String(bytes, 0, bytes.length % (MAX_KEY_BYTES + 1), UTF_8);
    }

    /** What is left once a value is split into sub-columns; null if it makes none. */
    private static @Nullable JsonNode shredded(JsonNode node, String path, Set<String> paths, DorisVersion version) {
        if (node.isObject()) {
            Map<String, JsonNode> kept = new TreeMap<>();
            for (Map.Entry<String, JsonNode> member : node.properties()) {
                String key = member.getKey();
                SqlError.refuseIf(
                        version == V4 && key.getBytes(UTF_8).length >= MAX_KEY_BYTES,
                        "Key length exceeds maximum allowed size of 255 bytes.");
                if (hasLoneSurrogate(key)) {
                    throw new Unreadable();
                }
                kept.compute(key, (name, none) -> shredded(member.getValue(), path + "." + key, paths, version));
            }
            ObjectNode object = NODES.objectNode();
            kept.forEach((key, value) -> put(object, key, value, version));
            return kept.isEmpty() ? null : object;
        }
        if (holdsOnlyNulls(node)) {
            return null;
        }
        SqlError.refuseIf(
                !paths.add(path) && version == V4, "[INVALID_JSON_PATH]may contains duplicated entry : %s", path);
        return leaf(binary(node, version), holdsObject(node) || (path.isEmpty() && version == V4), version);
    }

    /** 4 gives a dotted key back as nested objects. */
    private static void put(ObjectNode object, String key, JsonNode value, DorisVersion version) {
        String[] steps = key.split("\\.", 2);
        if (version == V4 && steps.length == 2 && !object.has(steps[0])) {
            put(object.putObject(steps[0]), steps[1], value, version);
        } else {
            object.set(key, value);
        }
    }

    /** An array with objects in it is kept whole as binary JSON, so its booleans survive. */
    private static JsonNode leaf(JsonNode node, boolean whole, DorisVersion version) {
        if (node.isArray()) {
            ArrayNode array = NODES.arrayNode();
            node.forEach(element -> array.add(leaf(element, whole, version)));
            return array;
        }
        if (node.isObject()) {
            ObjectNode object = NODES.objectNode();
            node.properties().forEach(member -> object.set(member.getKey(), leaf(member.getValue(), whole, version)));
            return object;
        }
        if (node.isBoolean() && !whole) {
            return NODES.numberNode(node.asInt());
        }
        return node.isBigInteger() && version != V4 ? NODES.numberNode(0) : node;
    }

    private static boolean holdsOnlyNulls(JsonNode node) {
        return node.isNull() || (node.isArray() && node.valueStream().allMatch(Document::holdsOnlyNulls));
    }

    static boolean holdsObject(JsonNode node) {
        return node.isObject() || node.valueStream().anyMatch(Document::holdsObject);
    }
}
