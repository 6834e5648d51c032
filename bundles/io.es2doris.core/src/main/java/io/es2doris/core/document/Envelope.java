package io.es2doris.core.document;

import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.text.Lists;
import java.util.BitSet;
import java.util.Set;

/** What a JSON object in a file of documents is. Only a few of these kinds are documents themselves. */
enum Envelope {
    DOCUMENT,
    HIT,
    /** A document of Kibana's test archives, inside {@code value}. */
    ARCHIVED,
    /** A bulk request's line that names the next line's document. */
    ACTION,
    /** A bulk request's update or delete. */
    CHANGE,
    /** A reply to a search or a multi-get, or several. */
    REPLY,
    /** A mapping, or a reply that holds no documents. */
    OTHER;

    private static final Set<String> PARAMETERS = Set.copyOf(
            Lists.words(
                    "index type id routing parent version version_type pipeline if_seq_no"
                            + " if_primary_term retry_on_conflict require_alias require_data_stream dynamic_templates source ttl timestamp"));

    /** Of the keys without which an object of several keys is a document. Asking for each would slow reading by a third. */
    private static final BitSet TELLTALES = new BitSet();

    static {
        Lists.words("_source _index _shards hits docs responses value items error mappings")
                .forEach(key -> TELLTALES.set(hash(key.length(), key.charAt(0), key.charAt(key.length() - 1))));
    }

    private static int hash(int length, int first, int last) {
        return ((length * 31 + first) * 31 + last) & 0xFFF;
    }

    private static boolean mayHaveTelltale(Tokens tokens, int object) {
        byte[] bytes = tokens.bytes();
        for (int key = object + 1; key < tokens.after(object); key = tokens.after(key + 1)) {
            if (TELLTALES.get(hash(tokens.length(key), bytes[tokens.start(key)], bytes[tokens.end(key) - 1]))) {
                return true;
            }
        }
        return false;
    }

    static Envelope of(Tokens tokens, int object) {
        int first = object + 2;
        boolean wraps = tokens.after(object) > first
                && tokens.after(first) == tokens.after(object)
                && tokens.is(first, Kind.OBJECT);
        if (!wraps && !mayHaveTelltale(tokens, object)) {
            return DOCUMENT;
        } else if (tokens.member(object, "_source") >= 0
                || (has(tokens, object, "_index") && has(tokens, object, "_id"))) {
            return HIT;
        } else if (wraps && tokens.text(object + 1).matches("index|create|update|delete") && isAction(tokens, first)) {
            return tokens.text(object + 1).matches("index|create") ? ACTION : CHANGE;
        } else if (list(tokens, object) >= 0) {
            return REPLY;
        }
        int type = tokens.member(object, "type");
        if (type >= 0 && has(tokens, object, "value", "source") && has(tokens, object, "value", "index")) {
            return ARCHIVED;
        }
        boolean reply = has(tokens, object, "_shards")
                || (has(tokens, object, "took") && has(tokens, object, "items") && has(tokens, object, "errors"))
                || has(tokens, object, "error", "root_cause");
        return reply
                        || isMapping(tokens, object)
                        || (wraps && isMapping(tokens, first))
                        || (type >= 0 && isMapping(tokens, tokens.at(object, "value")))
                ? OTHER
                : DOCUMENT;
    }

    /** A document may well have a key "index" with an object in it, but hardly with these keys alone. */
    private static boolean isAction(Tokens tokens, int parameters) {
        boolean named = tokens.after(parameters) == parameters + 1;
        for (int key = parameters + 1; key < tokens.after(parameters); key = tokens.after(key + 1)) {
            String name = tokens.text(key);
            if (!PARAMETERS.contains(name.replaceFirst("^_", ""))) {
                return false;
            }
            named |= name.startsWith("_") || name.matches("routing|pipeline");
        }
        return named;
    }

    private static boolean isMapping(Tokens tokens, int object) {
        int mappings = tokens.at(object, "mappings");
        return has(tokens, mappings, "properties")
                || (mappings >= 0
                        && tokens.is(mappings, Kind.OBJECT)
                        && tokens.after(mappings) > mappings + 2
                        && has(tokens, mappings + 2, "properties"));
    }

    /** The array of a reply's hits, or of its replies; negative if it is no reply. */
    static int list(Tokens tokens, int object) {
        int hits = tokens.member(object, "hits");
        int inner = tokens.at(hits, "hits");
        if (inner >= 0
                && tokens.is(inner, Kind.ARRAY)
                && (has(tokens, hits, "total") || tokens.after(inner) == inner + 1 || has(tokens, object, "_shards"))) {
            return inner;
        }
        for (int list : new int[] {inner, hits, tokens.member(object, "docs"), tokens.member(object, "responses")}) {
            if (list >= 0
                    && tokens.is(list, Kind.ARRAY)
                    && tokens.after(list) > list + 1
                    && (has(tokens, list + 1, "_source")
                            || has(tokens, list + 1, "_index")
                            || has(tokens, list + 1, "hits", "hits"))) {
                return list;
            }
        }
        return -1;
    }

    private static boolean has(Tokens tokens, int object, String key) {
        return tokens.at(object, key) >= 0;
    }

    private static boolean has(Tokens tokens, int object, String key, String inner) {
        return has(tokens, tokens.at(object, key), inner);
    }
}
