package io.es2doris.core.reconcile;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.Document;
import io.es2doris.core.plan.Content;
import io.es2doris.core.source.Identity;
import io.es2doris.core.state.RowMark;
import io.es2doris.core.text.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A row's bookkeeping. Each text is empty where it is NULL, or the table has no such column. */
record StoredRow(Identity document, String seqNo, String batch) {
    private static final int TEXTS = 6;

    long mark(RowMark marks) {
        long number = seqNo.isEmpty() ? Document.NO_SEQ_NO : Long.parseLong(seqNo);
        return marks.of(document.index(), document.id(), document.routing(), document.type(), number);
    }

    /** Those of its values that the table has columns for. */
    Map<Content.Meta, String> values(List<Content.Meta> columns) {
        Map<Content.Meta, String> values = new HashMap<>(Map.of(
                Content.Meta.INDEX, document.index(),
                Content.Meta.ID, document.id(),
                Content.Meta.ROUTING, document.routing(),
                Content.Meta.TYPE, document.type(),
                Content.Meta.SEQ_NO, seqNo));
        values.keySet().retainAll(columns);
        return values;
    }

    void addTo(Spill spill) {
        List.of(document.index(), document.id(), document.routing(), document.type(), seqNo, batch)
                .forEach(spill::add);
    }

    static List<StoredRow> take(Spill spill, int most) throws MigrationException {
        return Lists.slices(spill.take(most * TEXTS), TEXTS).stream()
                .map(texts -> new StoredRow(
                        new Identity(texts.get(0), texts.get(1), texts.get(2), texts.get(3)),
                        texts.get(4),
                        texts.get(5)))
                .toList();
    }
}
