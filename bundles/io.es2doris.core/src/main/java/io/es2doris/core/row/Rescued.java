package io.es2doris.core.row;

import io.es2doris.core.document.Tokens;
import io.es2doris.core.row.Rescue.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The values that one row rescues, and their form in {@code _rescued}: an object of path to original value. */
final class Rescued {
    /** Holds, as JSON text, the paths that Doris would refuse as keys. No document has a field of this name. */
    static final String OTHER_PATHS = "_source";

    /** @param counted false for the further places where a document spells the same value */
    private record Entry(String path, @Nullable PathNode node, int token, Rescue.Key key, boolean counted) {}

    private final Tokens tokens;
    private final RowBuffer out;
    private final JsonRules rules;
    private final RowBuffer text = new RowBuffer(64);
    private final JsonWriter asJson;
    private final JsonWriter asText;
    private final List<Entry> entries = new ArrayList<>();
    private boolean changed;

    Rescued(Tokens tokens, RowBuffer out, JsonRules rules) {
        this.rules = rules;
        this.tokens = tokens;
        this.out = out;
        asJson = new JsonWriter(tokens, out, rules, (path, node, token, reason) -> changed = true);
        asText = new JsonWriter(tokens, text, JsonRules.TEXT, (path, node, token, reason) -> {});
    }

    void add(String path, @Nullable PathNode node, int token, Reason reason) {
        entries.add(new Entry(path, node, token, new Rescue.Key(path, reason), true));
    }

    /** All that the document gave the slot. */
    void add(Slot slot, Reason reason) {
        Rescue.Key key = new Rescue.Key(slot.node.path, reason);
        for (int i = 0; i < slot.count; i++) {
            String rest = slot.rests[i];
            JsonPosition place =
                    rest == null ? JsonPosition.of(slot) : JsonPosition.of(slot).member(rest);
            if (!place.isSkipped()) {
                boolean first =
                        entries.isEmpty() || !entries.get(size() - 1).key.equals(key);
                entries.add(new Entry(place.path().get(), place.node(), slot.tokens[i], key, first));
            }
        }
    }

    int size() {
        return entries.size();
    }

    /** Forgets all but the first entries. */
    void truncate(int size) {
        if (size < entries.size()) {
            entries.subList(size, entries.size()).clear();
        }
    }

    /** Leaves only a note of each longer value. Returns whether there was one. */
    boolean omitLongerThan(int bytes) {
        entries.replaceAll(entry -> tokens.length(entry.token) > bytes
                ? new Entry(
                        entry.path,
                        entry.node,
                        entry.token,
                        new Rescue.Key(entry.key.field(), Reason.OVERSIZED),
                        entry.counted)
                : entry);
        return entries.stream().anyMatch(Rescued::isOmitted);
    }

    private static boolean isOmitted(Entry entry) {
        return entry.key.reason() == Reason.OVERSIZED;
    }

    /** With a checksum, so that the row changes when the value does. */
    private String note(Entry omitted) {
        CRC32C checksum = new CRC32C();
        checksum.update(tokens.bytes(), tokens.start(omitted.token), tokens.length(omitted.token));
        return "es2doris: oversized, %d bytes, CRC32C %08x"
                .formatted(tokens.length(omitted.token), checksum.getValue());
    }

    /** The field of the largest value. */
    String mainField() {
        return entries.stream()
                .max(Comparator.comparingInt(entry -> tokens.length(entry.token)))
                .map(entry -> entry.key.field())
                .orElse("");
    }

    void countIn(RescueTally tally) {

        entries.stream().filter(Entry::counted).forEach(entry -> tally.count(entry.key, 1));
    }

    /** @param containersAsText for a value whose binary form would be too large */
    void write(boolean containersAsText) {
        Map<String, List<Entry>> byPath =
                entries.stream().collect(Collectors.groupingBy(Entry::path, LinkedHashMap::new, Collectors.toList()));
        out.put('{');
        byPath.forEach((path, same) -> {
            if (isKey(path)) {
                out.separate().quoted(path).put(':');
                writeValue(same, containersAsText && (same.size() > 1 || tokens.isContainer(same.get(0).token)));
            }
        });
        byPath.keySet().removeIf(this::isKey);
        if (!byPath.isEmpty()) {
            text.clear();
            text.put('{');
            byPath.forEach((path, same) -> {
                text.separate().quoted(path).put(':');
                writeAll(same, asText, text);
            });
            text.put('}');
            out.separate().quoted(OTHER_PATHS).put(':').quoted(text.array(), 0, text.size());
        }
        out.put('}');
    }

    private boolean isKey(String path) {
        return rules.takesKey(path) && !path.equals(OTHER_PATHS);
    }

    private void writeValue(List<Entry> same, boolean mustBeText) {
        int start = out.size();
        changed = mustBeText;
        if (!changed) {
            writeAll(same, asJson, out);
        }
        if (changed) {
            out.truncate(start);
            text.clear();
            writeAll(same, asText, text);
            out.quoted(text.array(), 0, text.size());
        }
    }

    private void writeAll(List<Entry> same, JsonWriter writer, RowBuffer into) {
        into.append(same.size() > 1 ? "[" : "");
        for (Entry entry : same) {
            if (isOmitted(entry)) {
                into.quoted(note(entry));
            } else {
                writer.write(entry.token, JsonPosition.of(entry.path, entry.node, true));
            }
            into.put(',');
        }
        into.truncate(into.size() - 1);
        into.append(same.size() > 1 ? "]" : "");
    }
}
