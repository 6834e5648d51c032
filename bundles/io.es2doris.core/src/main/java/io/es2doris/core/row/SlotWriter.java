package io.es2doris.core.row;

import io.es2doris.core.document.Tokens;
import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.Rescue.Reason;
import io.es2doris.core.types.DorisType.Plain;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills a field's columns from what the document gave it, and rescues the original if they do not hold it all. */
final class SlotWriter {
    private final Tokens tokens;
    private final Row row;
    private final Rescued rescued;
    private final ValuesWriter values;
    private final PartsWriter parts;
    private final PointsWriter points;
    private final JsonWriter json;
    private final JsonWriter variant;
    private final RowBuffer text = new RowBuffer(64);
    private final JsonWriter asText;

    SlotWriter(TablePlan plan, ValueLimits limits, Tokens tokens, Row row, ValuesWriter values, Rescued rescued) {
        this.tokens = tokens;
        this.row = row;
        this.rescued = rescued;
        this.values = values;
        parts = new PartsWriter(tokens, values);
        points = new PointsWriter(tokens, row, values);
        JsonRules.Holder kept = plan.version().atLeast(4, 0) ? JsonRules.Holder.VARIANT : JsonRules.Holder.OLD_VARIANT;
        json = new JsonWriter(tokens, row.cells, new JsonRules(JsonRules.Holder.JSON, limits.jsonKey()), rescued::add);
        variant = new JsonWriter(tokens, row.cells, new JsonRules(kept, JsonRules.MAX_KEY_BYTES), rescued::add);
        asText = new JsonWriter(tokens, text, JsonRules.TEXT, rescued::add);
    }

    /** Why the slot's whole value was rescued, or null. */
    @Nullable
    Reason write(Slot slot, IndexReading index) {
        boolean copied = slot.count == 1
                && slot.shape == Slot.Shape.VALUES
                && values.copy(slot.cell, index.of(slot), slot.tokens[0]);
        return copied ? null : convert(slot, index);
    }

    private @Nullable Reason convert(Slot slot, IndexReading index) {
        Reason reason =
                switch (slot.shape) {
                    case VALUES -> values.write(slot, index.of(slot));
                    case PARTS -> parts.write(slot, index.of(slot));
                    case POINTS -> points.write(slot);
                    case JSON -> asWritten(slot, slot.cell);
                };
        if (reason != null) {
            rescued.add(slot, reason);
        }
        return reason;
    }

    private @Nullable Reason asWritten(Slot slot, Cell cell) {
        boolean single = slot.count == 1 && slot.rests[0] == null;
        if (single && tokens.is(slot.tokens[0], Kind.NULL)) {
            return null;
        } else if (cell.string && single && tokens.is(slot.tokens[0], Kind.STRING)) {
            return values.write(cell, List.of(tokens.text(slot.tokens[0])));
        } else if (cell.string) {
            text.clear();
            asText.write(slot);
            return values.write(cell, List.of(text.toString()));
        }
        int rescuedBefore = rescued.size();
        row.open(cell);
        (cell.type == Plain.JSON ? json : variant).write(slot);
        if (cell.type.isVariant() && row.isVacant(cell)) {
            // Doris 4 would give it back as 0 or "" among rows that hold a bare number or string.
            row.abandon(cell);
            return null;
        } else if (row.closeUnlessTooLong(cell)) {
            return null;
        }
        rescued.truncate(rescuedBefore);
        return Reason.TOO_LONG;
    }
}
