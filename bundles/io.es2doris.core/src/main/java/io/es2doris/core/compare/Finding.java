package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.source.Identity;
import java.util.Locale;

/**
 * One way in which the table is not its source.
 *
 * @param kind from {@link Tally#MISSING} to {@link Tally#DIFFERING}
 * @param index empty unless the table holds several
 * @param field empty unless a value differs, as are {@code expected} and {@code stored}, which are cut short
 */
public record Finding(Tally kind, String id, String index, String field, String expected, String stored) {
    static Finding of(Tally kind, Identity document) {
        return new Finding(kind, document.id(), document.index(), "", "", "");
    }

    /** As "7", or "logs-2024/7". */
    public String document() {
        return index.isEmpty() ? id : index + "/" + id;
    }

    public String line() {
        String key = kind.name().toLowerCase(Locale.ROOT) + (field.isEmpty() ? "" : ".field");
        return Texts.oneLine(Texts.beside(Finding.class).get(key, document(), field, expected, stored));
    }
}
