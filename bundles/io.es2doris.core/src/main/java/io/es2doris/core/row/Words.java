package io.es2doris.core.row;

import io.es2doris.core.document.DocumentWalker;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.document.Tokens.Kind;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Fills the columns of words: each with every text that the document has at its path, however that is nested. */
final class Words extends DocumentWalker<PathNode> {
    static final String SEPARATOR = "\n";

    private final PathNode root;
    private final ValuesWriter values;
    private final Map<Cell, List<String>> found = new LinkedHashMap<>();

    Words(Tokens tokens, PathNode root, ValuesWriter values) {
        super(tokens);
        this.root = root;
        this.values = values;
    }

    /** The single values in a token, as Elasticsearch reads them for a text field. */
    static void collect(Tokens tokens, int token, List<String> texts) {
        if (tokens.is(token, Kind.ARRAY)) {
            for (int element = token + 1; element < tokens.after(token); element = tokens.after(element)) {
                collect(tokens, element, texts);
            }
        } else if (!tokens.is(token, Kind.OBJECT) && !tokens.is(token, Kind.NULL)) {
            texts.add(tokens.text(token));
        }
    }

    /** It rescues nothing, since other columns store the values. */
    void write() {
        if (root.wordsBelow) {
            found.clear();
            members(root, Tokens.ROOT);
            found.forEach(
                    (cell, texts) -> values.write(cell, texts.isEmpty() ? List.of() : List.of(fitted(texts, cell))));
        }
    }

    /** As many of the words as the column takes. */
    private static String fitted(List<String> texts, Cell cell) {
        String all = Characters.mended(String.join(SEPARATOR, texts));
        if (!Characters.exceed(all, cell.maxBytes)) {
            return all;
        }
        CharBuffer rest = CharBuffer.wrap(all);
        StandardCharsets.UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(cell.maxBytes), true);
        return all.substring(0, rest.position());
    }

    @Override
    protected void value(PathNode node, int token) {
        if (node.words != null) {
            collect(tokens, token, found.computeIfAbsent(node.words, cell -> new ArrayList<>()));
        }
        if (node.wordsBelow && tokens.is(token, Kind.OBJECT)) {
            members(node, token);
        } else if (node.wordsBelow && node.words == null && tokens.is(token, Kind.ARRAY)) {
            for (int element = token + 1; element < tokens.after(token); element = tokens.after(element)) {
                value(node, element);
            }
        }
    }

    @Override
    protected boolean enter(PathNode node) {
        return node.wordsBelow;
    }

    @Override
    protected void unmatched(PathNode node, String rest, int token) {}
}
