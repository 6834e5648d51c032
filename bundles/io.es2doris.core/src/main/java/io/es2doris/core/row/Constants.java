package io.es2doris.core.row;

import io.es2doris.core.document.Tokens;
import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The {@code constant_keyword} values of an index, which every document has whether or not its source says so. */
final class Constants {
    private record Constant(byte[] path, byte[] member) {}

    private final List<Constant> constants = new ArrayList<>();

    Constants(List<Field> fields) {
        fields.forEach(this::collect);
    }

    private void collect(Field field) {
        String value = field.parameters().get("value");
        if (field.type().equals("constant_keyword") && value != null) {
            RowBuffer member = new RowBuffer(64).quoted(field.path()).put(':').quoted(value);
            constants.add(new Constant(field.path().getBytes(StandardCharsets.UTF_8), member.toBytes()));
        } else if (field.kind() == FieldKind.OBJECT) {
            field.children().forEach(this::collect);
        }
    }

    boolean isEmpty() {
        return constants.isEmpty();
    }

    /** If the scanned document leaves any out, scans in its place a copy, made in {@code scratch}, that has them. */
    void complete(Tokens tokens, RowBuffer scratch) {
        if (constants.isEmpty()) {
            return;
        }
        scratch.clear();
        scratch.put('{');
        for (Constant constant : constants) {
            if (!has(tokens, Tokens.ROOT, constant.path, 0)) {
                scratch.separate().append(constant.member);
            }
        }
        if (scratch.size() > 1) {
            if (tokens.after(Tokens.ROOT) > 1) {
                scratch.put(',');
            }
            scratch.append(tokens.bytes(), tokens.start(Tokens.ROOT) + 1, tokens.length(Tokens.ROOT) - 1);
            tokens.scan(scratch.array(), 0, scratch.size());
        }
    }

    private static boolean has(Tokens tokens, int token, byte[] path, int from) {
        if (from > path.length) {
            return !tokens.isVacant(token);
        }
        int key = tokens.is(token, Kind.OBJECT) ? 1 : 0;
        for (int child = token + 1; child < tokens.after(token); child = tokens.after(child + key)) {
            int next = key == 0 ? from : follow(tokens, child, path, from);
            if (next >= 0 && has(tokens, child + key, path, next)) {
                return true;
            }
        }
        return false;
    }

    /** Where the path goes on after this key, or -1 if the key is not its next steps. */
    private static int follow(Tokens tokens, int key, byte[] path, int from) {
        boolean escaped = tokens.isEscaped(key);
        byte[] name = escaped ? tokens.text(key).getBytes(StandardCharsets.UTF_8) : tokens.bytes();
        int start = escaped ? 0 : tokens.start(key);
        int length = escaped ? name.length : tokens.length(key);
        int to = from + length;
        boolean wholeSteps = to == path.length || (to < path.length && path[to] == '.');
        return wholeSteps && Arrays.equals(name, start, start + length, path, from, to) ? to + 1 : -1;
    }
}
