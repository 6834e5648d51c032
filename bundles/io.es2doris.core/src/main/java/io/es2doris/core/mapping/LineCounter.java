package io.es2doris.core.mapping;

/** The line numbers of ever later places in a text. */
public final class LineCounter {
    private final String text;
    private int counted;
    private int line = 1;

    public LineCounter(String text) {
        this.text = text;
    }

    public int at(int offset) {
        for (; counted < offset; counted++) {
            line += text.charAt(counted) == '\n' ? 1 : 0;
        }
        return line;
    }
}
