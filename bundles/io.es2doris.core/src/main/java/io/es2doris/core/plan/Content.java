package io.es2doris.core.plan;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.types.DorisType;
import java.util.Locale;

/** What a column holds. */
public sealed interface Content {
    /** The field's value, or a part of it. In a family the field is the union; each index's own says how to read it. */
    record Value(Field field, Part part) implements Content {
        /** The path under which a job has its settings: the field's, with the part's suffix. */
        public String settingPath() {
            return field.path() + part.suffix();
        }

        /** Where it lies in a document. */
        public String documentPath() {
            return field.path()
                    + (part == Part.COUNT ? ".value_count" : part.suffix().replace('_', '.'));
        }
    }

    /** Which part of a value that takes several columns. */
    enum Part {
        WHOLE(""),
        LOWER_BOUND("_gte"),
        UPPER_BOUND("_lte"),
        MIN("_min"),
        MAX("_max"),
        SUM("_sum"),
        COUNT("_count"),
        RELATION("_name"),
        PARENT_ID("_parent"),
        /** All of a text field's values, one on each line, where its own column cannot be searched by word. */
        WORDS("_text"),
        /** A vector divided by its length, whose inner products are the original's cosines. */
        UNIT("_unit");

        private final String suffix;

        Part(String suffix) {
            this.suffix = suffix;
        }

        public String suffix() {
            return suffix;
        }

        /** Whether it is worked out, for searching, from a value that another column stores. */
        public boolean isDerived() {
            return this == WORDS || this == UNIT;
        }
    }

    /** What is known of a document beside its {@code _source}. These columns always have these names. */
    enum Meta implements Content {
        ID(TypeRules.ID, "document id"),
        INDEX(new DorisType.Varchar(255), "source index"),
        ROUTING(TypeRules.LONGEST_VARCHAR, "routing value, empty for none"),
        TYPE(new DorisType.Varchar(255), "document type"),
        PARENT(TypeRules.ID, "parent document id"),
        SEQ_NO(DorisType.Plain.BIGINT, "sequence number, the highest wins"),
        BATCH(DorisType.Plain.BIGINT, "load that wrote this row"),
        RESCUED(DorisType.Plain.JSON, "original values that no column holds, by path");

        @SuppressWarnings("ImmutableEnumChecker") // a record of values
        private final Column column;

        Meta(DorisType type, String comment) {
            column = new Column("_" + name().toLowerCase(Locale.ROOT), type, true, this, comment);
        }

        /** One that is part of a document's identity is never NULL. */
        public Column column() {
            return compareTo(TYPE) <= 0 ? column.required() : column;
        }

        public String columnName() {
            return column.name();
        }
    }
}
