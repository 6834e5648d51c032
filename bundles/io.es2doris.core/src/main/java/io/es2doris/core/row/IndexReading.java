package io.es2doris.core.row;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.plan.TablePlan;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How one index's documents are read: by its own mapping, which may differ from the rest of its family's. */
final class IndexReading {
    final Constants constants;
    private final IndexMapping mapping;
    private final ZoneId sourceZone;
    private final Map<String, Field> fields = new HashMap<>();
    private final @Nullable FieldReading[] bySlot;

    /** @param own none for an index that the plan does not name */
    IndexReading(TablePlan plan, @Nullable IndexMapping own) {
        List<IndexMapping> known = plan.source().mappings();
        mapping = own == null ? known.get(known.size() - 1) : own;
        // A constant of one index says nothing of another's.
        constants = new Constants(own != null || !plan.source().spansIndices() ? mapping.fields() : List.of());
        if (own != null) {
            own.allFields()
                    .filter(field -> field.kind() != FieldKind.COMPUTED)
                    .forEach(field -> fields.put(field.path(), field));
        }
        sourceZone = plan.sourceZone();
        bySlot = new FieldReading[plan.columns().size()];
    }

    /** Made on first sight: a wide mapping has thousands of fields that no document uses. */
    FieldReading of(Slot slot) {
        FieldReading reading = bySlot[slot.number];
        if (reading == null) {
            reading =
                    FieldReading.of(fields.getOrDefault(slot.field.path(), slot.field), mapping, slot.cell, sourceZone);
            bySlot[slot.number] = reading;
        }
        return reading;
    }
}
