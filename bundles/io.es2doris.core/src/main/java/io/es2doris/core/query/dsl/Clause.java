package io.es2doris.core.query.dsl;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A place in a request's JSON. It notes which keys were read, so that no option is ever ignored unknowingly. */
final class Clause {

    private static final int SHOWN = 80;

    private final String path;
    private final String name;
    private final JsonNode node;
    private final Map<String, Clause> read = new LinkedHashMap<>();
    private boolean taken;

    private Clause(String path, String name, JsonNode node) {
        this.path = path;
        this.name = name;
        this.node = node;
    }

    static Clause root(JsonNode body) {
        measure(body, 1, new long[2]);
        return new Clause("", "", body).object();
    }

    private static void measure(JsonNode node, int depth, long[] valuesAndCharacters) {
        Limit.DEPTH.check("", depth);
        Limit.VALUES.check("", ++valuesAndCharacters[0]);
        valuesAndCharacters[1] += node.asText().length();
        node.fieldNames().forEachRemaining(key -> valuesAndCharacters[1] += key.length());
        Limit.CHARACTERS.check("", valuesAndCharacters[1]);
        node.forEach(child -> measure(child, depth + 1, valuesAndCharacters));
    }

    String path() {
        return path;
    }

    /** Its key. */
    String name() {
        return name;
    }

    boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    boolean isObject() {
        return node.isObject();
    }

    boolean has(String key) {
        return node.hasNonNull(key);
    }

    Clause at(String key) {
        return read.computeIfAbsent(
                key, any -> new Clause(path.isEmpty() ? key : path + "." + key, key, node.path(key)));
    }

    /** Under either of two spellings. */
    Clause at(String key, String other) {
        return at(has(other) ? other : key);
    }

    /** What a clause has under its main key, or in the short form is itself. */
    Clause main(String key) {
        return isObject() ? at(key) : this;
    }

    Clause object() {
        if (isPresent() && !isObject()) {
            throw expected("object");
        }
        return this;
    }

    /** Takes options that cannot change the answer. */
    Clause ignoring(String keys) {
        Lists.words(keys).forEach(key -> at(key).json());
        return this;
    }

    /** All that is in it counts as read. */
    JsonNode json() {
        taken = true;
        return node;
    }

    List<String> keys() {
        return Json.keys(node);
    }

    /** Those not yet read. */
    List<Clause> members() {
        return Lists.map(Lists.filter(Json.keys(object().node), key -> !read.containsKey(key)), this::at);
    }

    Clause onlyMember() {
        List<Clause> members = members();
        if (members.size() != 1) {
            throw expected("oneKey");
        }
        return members.get(0);
    }

    /** A list's elements, or a single value as a list of one. */
    List<Clause> items() {
        if (!node.isArray()) {
            return isPresent() ? List.of(this) : List.of();
        }
        return IntStream.range(0, node.size())
                .mapToObj(i -> read.computeIfAbsent("[" + i + "]", key -> new Clause(path + key, name, node.path(i))))
                .toList();
    }

    /** The same, where each becomes a column. */
    List<Clause> fewItems() {
        Limit.KEYS.check(path, node.size());
        return items();
    }

    /** The keys of a sort or an order, each a bare name or a name with its options. */
    <T> List<T> orderKeys(BiFunction<String, Clause, T> reader) {
        return items().stream()
                .flatMap(item -> item.isObject()
                        ? item.members().stream().map(key -> reader.apply(key.name, key))
                        : Stream.of(reader.apply(item.text(), item.at("order"))))
                .toList();
    }

    <T> Optional<T> optional(Function<Clause, T> reader) {
        return isPresent() ? Optional.of(reader.apply(this)) : Optional.empty();
    }

    String text() {
        if (!isPresent() || !node.isValueNode()) {
            throw expected("value");
        }
        return node.asText();
    }

    String text(String otherwise) {
        return isPresent() ? text() : otherwise;
    }

    List<String> texts() {
        return Lists.map(items(), Clause::text);
    }

    /** In lower case. The first choice is the default. */
    String oneOf(String choices) {
        List<String> known = Lists.words(choices);
        String chosen = text(known.get(0)).toLowerCase(Locale.ROOT);
        if (!known.contains(chosen)) {
            throw refused();
        }
        return chosen;
    }

    /** Whether it is the other of two words. */
    boolean either(String usual, String other) {
        return oneOf(usual + " " + other).equals(other);
    }

    boolean flag(boolean otherwise) {
        return isPresent() ? either("false", "true") : otherwise;
    }

    double number() {
        BigDecimal number = Numbers.read(text());
        if (number == null || !Double.isFinite(Numbers.toDouble(number))) {
            throw expected("number");
        }
        return Numbers.toDouble(number);
    }

    double number(double otherwise) {
        return isPresent() ? number() : otherwise;
    }

    int count(int least, int otherwise) {
        if (number(otherwise) < least) {
            throw expected("least", least);
        }
        return (int) number(otherwise);
    }

    Optional<ZoneId> zone() {
        try {
            return optional(zone -> ZoneId.of(text()).normalized());
        } catch (DateTimeException unknown) {
            throw expected("zone");
        }
    }

    Refusal expected(String what, Object... arguments) {
        return QueryCode.QUERY_MALFORMED.refusalBecause(path, "expected." + what, arguments);
    }

    Refusal refused() {
        String shown = node.isValueNode() ? name + ": " + StringUtils.abbreviate(node.asText(), SHOWN) : name;
        return name.contains("script")
                ? QueryCode.QUERY_SCRIPT_REFUSED.refusal(path)
                : QueryCode.QUERY_CLAUSE_REFUSED.refusal(path, shown);
    }

    void requireAllRead() {
        if (!taken) {
            read.values().forEach(Clause::requireAllRead);
            if (isObject()) {
                members().stream().filter(Clause::isPresent).findFirst().ifPresent(unknown -> {
                    throw unknown.refused();
                });
            }
        }
    }
}
