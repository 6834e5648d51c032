package io.es2doris.core.query.sql;

/**
 * Something that the table lacks, and that would make a search possible, exact or quick.
 *
 * @param path of the stored field, never of a multi-field; empty for {@link Kind#ID}
 */
public record Need(Kind kind, String path) {
    public enum Kind {
        /** The field is skipped, or lies in an object where SQL cannot read it as Elasticsearch does. */
        COLUMN,
        /** Its column is filtered on, and has no inverted index. */
        INDEX,
        /** An index that splits its text into words. */
        WORDS,
        /** The same, with the words' positions. */
        PHRASES,
        CHILD_TABLE,
        /** The {@code _id} column. */
        ID
    }
}
