package io.es2doris.core.row;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one index's documents are read: by its own mapping, which may differ from the rest of its family's. */
final class IndexReading {
    final Constants constants;
    private final IndexMapping mapping;
    private final @Nullable FieldReading[] bySlot;

    IndexReading(IndexMapping mapping, Constants constants, int slots) {
        this.mapping = mapping;
        this.constants = constants;
        bySlot = new FieldReading[slots];
    }

    /** Made on first sight: a wide mapping has thousands of fields that no document uses. */
    FieldReading of(Slot slot) {
        FieldReading reading = bySlot[slot.number];
        if (reading == null) {
            Field own = find(mapping.fields(), slot.field.path());
            Field field = own == null || own.kind() == FieldKind.COMPUTED ? slot.field : own;
            reading = FieldReading.of(field, mapping, slot.cell);
            bySlot[slot.number] = reading;
        }
        return reading;
    }

    private static @Nullable Field find(List<Field> fields, String path) {
        for (Field field : fields) {
            if (path.startsWith(field.path())) {
                Field found = path.length() == field.path().length() ? field : find(field.children(), path);
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }
}
