package io.es2doris.core.plan;

import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.text.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the column that says when a document's event happened, as against any other date in it. */
final class EventTime {
    /** Best first; compared without case or punctuation, so createdAt and created_at are one. */
    private static final List<String> NAMES = Lists.words(
            """
            timestamp eventtime eventtimestamp logtime logtimestamp ts
            createdat createtime createdtime creationtime created gmtcreate
            time datetime eventdate logdate createdate createddate creationdate date
            starttime starttimemillis ingesttime receivedat processedat
            orderdate ordertime orderedat transactiondate transactiontime
            updatedat updatetime""");

    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\d]");

    private EventTime() {}

    static Optional<Column> of(TableDraft draft) {
        return draft.columns.stream()
                .filter(column -> column.type().isTime() && rank(column) < NAMES.size())
                .min(Comparator.comparingInt(EventTime::rank));
    }

    private static int rank(Column column) {
        if (column.path().equals("@timestamp")) {
            return -1;
        }
        int rank =
                NAMES.indexOf(PUNCTUATION.matcher(column.path()).replaceAll("").toLowerCase(Locale.ROOT));
        boolean range =
                column.field().filter(field -> field.kind() == FieldKind.RANGE).isPresent();
        return rank < 0 || range ? NAMES.size() : rank;
    }
}
