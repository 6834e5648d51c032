package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.Texts;
import java.util.Locale;

/**
 * One way in which the table is not its source.
 *
 * @param index empty unless the table holds several
 * @param field empty unless a value differs, as are {@code expected} and {@code stored}, which are cut short
 */
public record Finding(Kind kind, String id, String index, String field, String expected, String stored) {
    public enum Kind {
        /** A document has no row. */
        MISSING,
        /** A row has no document. */
        EXTRA,
        /** A document has more than one row. */
        DOUBLED,
        DIFFERING
    }

    /** As "7", or "logs-2024/7". */
    public String document() {
        return index.isEmpty() ? id : index + "/" + id;
    }

    public String line() {
        String key = kind.name().toLowerCase(Locale.ROOT);
        return Texts.oneLine(Texts.beside(Finding.class).get(key, document(), field, expected, stored));
    }
}
