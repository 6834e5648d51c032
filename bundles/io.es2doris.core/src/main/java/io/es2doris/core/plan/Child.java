package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;

/**
 * The table of a nested field's objects: a row for each, under its document's identity. The parent's column for the field
 * holds the objects as they were written, and the child's rows are made from that alone.
 *
 * @param table its fields keep their whole paths
 */
public record Child(String path, TablePlan table) {
    /** The column, and the key in a document of the child, that counts a document's objects from 0. */
    public static final String POSITION = "_position";

    /** @param column the parent's, for the field */
    public static String name(String parent, String column) {
        return Names.TABLE.legal(parent + "_" + column.replace('-', '_'), true);
    }

    public static boolean isPossible(Field field) {
        return field.kind() == FieldKind.NESTED && !field.children().isEmpty() && !field.has("enabled", "false");
    }

    /** Whether it is the parent's column for the field. */
    public boolean isMadeFrom(Column column) {
        return column.field().isPresent() && column.settingPath().equals(path);
    }

    public Diagnostic nameTaken() {
        return PlanCode.CHILD_TABLE_NAME_TAKEN.at(path, table.name());
    }

    public Child with(TablePlan other) {
        return new Child(path, other);
    }
}
