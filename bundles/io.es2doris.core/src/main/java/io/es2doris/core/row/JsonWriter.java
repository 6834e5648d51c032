package io.es2doris.core.row;

import io.es2doris.core.document.Numbers;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.row.Rescue.Reason;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes part of a document as JSON that Doris takes: on one line, without skipped paths, with dotted keys resolved and
 * no path twice. It tells of every value that Doris would not keep as it is.
 */
final class JsonWriter {
    @FunctionalInterface
    interface Losses {
        void add(String path, @Nullable PathNode node, int token, Reason reason);
    }

    /** A value, under a key that may hold dots; or with none, the value of the place itself. */
    private record Member(@Nullable String key, int token) {}

    private final Tokens tokens;
    private final RowBuffer out;
    private final JsonRules rules;
    private final Losses losses;
    private int[] hashes = new int[16];
    private int lostArray;

    JsonWriter(Tokens tokens, RowBuffer out, JsonRules rules, Losses losses) {
        this.tokens = tokens;
        this.out = out;
        this.rules = rules;
        this.losses = losses;
    }

    void write(int token, JsonPosition place) {
        lostArray = Tokens.ROOT;
        value(token, place);
    }

    /** Everything that the document gave the slot, as one value. */
    void write(Slot slot) {
        JsonPosition place = JsonPosition.of(slot);
        if (slot.count == 1 && slot.rests[0] == null) {
            write(slot.tokens[0], place);
            return;
        }
        lostArray = Tokens.ROOT;
        List<Integer> values = new ArrayList<>();
        List<Member> inner = new ArrayList<>();
        for (int i = 0; i < slot.count; i++) {
            sort(new Member(slot.rests[i], slot.tokens[i]), !slot.inObjectArray, values, inner);
        }
        if (values.isEmpty()) {
            object(inner, place);
        } else {
            array(values, inner, place);
        }
    }

    private void sort(Member member, boolean mergeObjects, List<Integer> values, List<Member> inner) {
        if (member.key != null) {
            inner.add(member);
        } else if (mergeObjects && tokens.is(member.token, Kind.OBJECT)) {
            inner.addAll(members(member.token));
        } else if (!tokens.is(member.token, Kind.NULL)) {
            values.add(member.token);
        }
    }

    private void array(List<Integer> values, List<Member> lastObject, JsonPosition place) {
        out.put('[');
        for (int token : values) {
            out.separate();
            value(token, place);
        }
        if (!lastObject.isEmpty()) {
            out.separate();
            object(lastObject, place);
        }
        out.put(']');
    }

    private void value(int token, JsonPosition place) {
        if (place.isTypedAsText()
                && rules.isVariant()
                && !tokens.is(token, Kind.STRING)
                && !tokens.is(token, Kind.OBJECT)) {
            asText(List.of(token), place);
        } else if (maySpellText(token) && place.isIndexedAsText()) {
            out.quoted(tokens.text(token));
        } else if (isPlain(token)) {
            copy(token);
        } else if (!tokens.isContainer(token)) {
            leaf(token, place);
        } else if (place.depth() >= JsonRules.MAX_DEPTH && !rules.isText()) {
            lose(place, token, Reason.JSON_SHAPE);
            out.append("null");
        } else if (tokens.is(token, Kind.ARRAY)) {
            JsonPosition inside = place.inside(token);
            out.put('[');
            for (int element = token + 1; element < tokens.after(token); element = tokens.after(element)) {
                out.separate();
                value(element, inside);
            }
            out.put(']');
        } else if (rules.isText() || hasPlainKeys(token, place)) {
            plainObject(token, place);
        } else {
            object(members(token), place);
        }
    }

    /** Doris would make a text of its own of anything else at a typed path, and 5.1 of 5.10. */
    private void asText(List<Integer> values, JsonPosition place) {
        List<String> texts = new ArrayList<>();
        values.forEach(token -> Words.collect(tokens, token, texts));
        String text = String.join(Words.SEPARATOR, texts);
        boolean objects = values.stream().anyMatch(token -> IntStream.range(token, tokens.after(token))
                .anyMatch(inner -> tokens.is(inner, Kind.OBJECT)));
        if (texts.size() > 1 || objects || !Characters.fitJson(text)) {
            values.forEach(token -> lose(place, token, Reason.DETAIL));
        }
        if (texts.isEmpty()) {
            out.append("null");
        } else {
            out.quoted(Characters.mended(text).replace('\0', '\uFFFD'));
        }
    }

    /** To a keyword, 1.50 is not 1.5, nor -0 the same as 0; but that is all that a VARIANT keeps of the number. */
    private boolean maySpellText(int token) {
        return rules.isVariant()
                && (tokens.is(token, Kind.DECIMAL) || (tokens.is(token, Kind.INTEGER) && isOddZero(token)));
    }

    /** Whether it is a leaf that Doris surely keeps. */
    private boolean isPlain(int token) {
        return switch (tokens.kind(token)) {
            case OBJECT, ARRAY -> false;
            case NULL -> true;
            case TRUE, FALSE -> !rules.isVariant();
            case STRING -> rules.isText() || !Characters.hasNumberedEscape(tokens, token);
            case INTEGER -> rules.isText() || (tokens.length(token) <= 18 && !isOddZero(token));
            case DECIMAL -> rules.isText() || tokens.isShortNumber(token, JsonRules.SAFE_DIGITS + 1);
        };
    }

    /** Whether it is written as -0 or 0e5, which a back end without AVX2 cannot read. */
    private boolean isOddZero(int token) {
        byte[] bytes = tokens.bytes();
        int zero = tokens.start(token) + (bytes[tokens.start(token)] == '-' ? 1 : 0);
        return bytes[zero] == '0'
                && (zero + 1 == tokens.end(token) ? zero > tokens.start(token) : bytes[zero + 1] != '.');
    }

    private void copy(int token) {
        int quote = tokens.is(token, Kind.STRING) ? 1 : 0;
        out.append(tokens.bytes(), tokens.start(token) - quote, tokens.length(token) + 2 * quote);
    }

    private void leaf(int token, JsonPosition place) {
        if (tokens.is(token, Kind.STRING)) {
            String text = tokens.text(token);
            if (!Characters.fitJson(text)) {
                lose(place, token, Reason.CHARACTERS);
                text = Characters.mended(text).replace('\0', '\uFFFD');
            }
            out.quoted(text);
        } else if (tokens.isNumber(token) && isOddZero(token)) {
            out.append(tokens.is(token, Kind.INTEGER) ? "0" : "0.0");
        } else if (tokens.isNumber(token)) {
            longNumber(token, place);
        } else {
            if (!rules.keepsBoolean(place)) {
                lose(place, token, Reason.JSON_BOOLEAN);
            }
            copy(token);
        }
    }

    /** Doris's parser refuses the whole value over one number that it cannot hold, so such a one goes as a string. */
    private void longNumber(int token, JsonPosition place) {
        boolean integer = tokens.is(token, Kind.INTEGER);
        if (integer ? rules.keepsInteger(tokens, token) : rules.keepsDecimal(tokens.text(token))) {
            copy(token);
            return;
        }
        lose(place, token, Reason.JSON_NUMBER);
        BigDecimal value = integer ? null : Numbers.read(tokens.text(token));
        double nearest = value == null ? Double.NaN : Numbers.toDouble(value);
        if (Double.isFinite(nearest)) {
            out.append(Numbers.text(nearest));
        } else {
            out.quoted(tokens.text(token));
        }
    }

    /** Whether the keys can be copied as they are: all different, and none that needs a closer look. */
    private boolean hasPlainKeys(int object, JsonPosition place) {
        byte[] bytes = tokens.bytes();
        boolean dotsMatter = rules.isVariant() || !place.literalKeys();
        int count = 0;
        long seen = 0;
        boolean perhapsRepeated = false;
        for (int key = object + 1; key < tokens.after(object); key = tokens.after(key + 1)) {
            int start = tokens.start(key);
            int end = tokens.end(key);
            if (tokens.isEscaped(key)
                    || end == start
                    || end - start > rules.keyBytes()
                    || IndexFileNames.roomAfter(place.room(), bytes, start, end) < 0
                    || (dotsMatter && PathNode.dot(bytes, start, end) < end)) {
                return false;
            }
            if (count == hashes.length) {
                hashes = Arrays.copyOf(hashes, count * 2);
            }
            int hash = PathNode.hash(bytes, start, end);
            hashes[count++] = hash;
            long bit = 1L << (hash & 63);
            perhapsRepeated |= (seen & bit) != 0;
            seen |= bit;
        }
        if (perhapsRepeated) {
            Arrays.sort(hashes, 0, count);
            for (int i = 1; i < count; i++) {
                if (hashes[i] == hashes[i - 1]) {
                    return false;
                }
            }
        }
        return true;
    }

    private void plainObject(int object, JsonPosition place) {
        out.put('{');
        for (int key = object + 1; key < tokens.after(object); key = tokens.after(key + 1)) {
            JsonPosition member = isPlain(key + 1) && !maySpellText(key + 1) && !place.hasExceptions()
                    ? null
                    : place.member(tokens, key);
            if (member != null && member.isSkipped()) {
                continue;
            }
            out.separate();
            copy(key);
            out.put(':');
            if (member == null) {
                copy(key + 1);
            } else {
                value(key + 1, member);
            }
        }
        out.put('}');
    }

    private List<Member> members(int object) {
        List<Member> members = new ArrayList<>();
        for (int key = object + 1; key < tokens.after(object); key = tokens.after(key + 1)) {
            members.add(new Member(tokens.text(key), key + 1));
        }
        return members;
    }

    private void object(List<Member> members, JsonPosition place) {
        out.put('{');
        regroup(members, place, "");
        out.put('}');
    }

    /** Writes the members that share a first step as one, each key after the prefix. */
    private void regroup(List<Member> members, JsonPosition place, String prefix) {
        boolean split = !rules.isText() && (!place.literalKeys() || (rules.isVariant() && overlap(members)));
        Map<String, List<Member>> groups = new LinkedHashMap<>();
        for (Member member : members) {
            String key = String.valueOf(member.key);
            int dot = split ? key.indexOf('.') : -1;
            boolean steps = dot > 0 && dot < key.length() - 1;
            groups.computeIfAbsent(steps ? key.substring(0, dot) : key, step -> new ArrayList<>(2))
                    .add(new Member(steps ? key.substring(dot + 1) : null, member.token));
        }
        groups.forEach((step, group) -> group(step.isEmpty() ? step : prefix + step, group, place.member(step), split));
    }

    /** Whether a dotted key leads into another member, so that a VARIANT might meet one path twice. */
    private boolean overlap(List<Member> members) {
        Set<String> containers = new HashSet<>();
        for (Member member : members) {
            if (tokens.isContainer(member.token)) {
                containers.add(String.valueOf(member.key));
            }
        }
        for (Member member : containers.isEmpty() ? List.<Member>of() : members) {
            String key = String.valueOf(member.key);
            for (int dot = key.indexOf('.');
                    dot >= 0 && dot < JsonRules.MAX_KEY_BYTES;
                    dot = key.indexOf('.', dot + 1)) {
                if (containers.contains(key.substring(0, dot))) {
                    return true;
                }
            }
        }
        return false;
    }

    private void group(String key, List<Member> group, JsonPosition place, boolean split) {
        if (place.isSkipped()) {
            return;
        } else if (!rules.takesKey(key)
                || place.room() < 0
                || (place.depth() > JsonRules.MAX_DEPTH && !rules.isText())) {
            group.forEach(member ->
                    lose(member.key == null ? place : place.member(member.key), member.token, Reason.JSON_SHAPE));
            return;
        }
        out.separate().quoted(key).put(':');
        if (group.size() == 1 && group.get(0).key == null) {
            value(group.get(0).token, place);
            return;
        }
        List<Integer> values = new ArrayList<>();
        List<Member> inner = new ArrayList<>();
        group.forEach(member -> sort(member, split, values, inner));
        if (values.isEmpty()) {
            object(inner, place);
            return;
        } else if (values.size() == 1) {
            value(values.get(0), place);
        } else if (place.isTypedAsText() && rules.isVariant()) {
            asText(values, place);
        } else {
            array(values, List.of(), place);
        }
        // A key with both a value and fields, as m and m.max: the fields stay beside it under dotted keys.
        if (rules.takesDottedKeyAt(place)) {
            regroup(inner, place, key + ".");
        } else {
            inner.forEach(member -> lose(place.member(String.valueOf(member.key)), member.token, Reason.JSON_SHAPE));
        }
    }

    private void lose(JsonPosition place, int token, Reason reason) {
        JsonPosition array = place.array();
        if (place.isSkipped() || tokens.isVacant(token)) {
            return;
        } else if (array == null) {
            losses.add(place.path().get(), place.node(), token, reason);
        } else if (lostArray != place.arrayToken()) {
            lostArray = place.arrayToken();
            losses.add(array.path().get(), array.node(), lostArray, reason);
        }
    }
}
