package io.es2doris.core.mapping;

/** Keys under which a mapping that was made from another kind of file keeps what that file says of its table. */
public final class Hints {
    /** On the root or on a field. */
    public static final String COMMENT = "es2doris.comment";
    /** On the root: rows have an id, and a later row replaces an earlier one of the same id. */
    public static final String UPSERTS = "es2doris.upserts";
    /** On the root: the table has the {@code _id} column. */
    public static final String HAS_ID = "es2doris.has_id";
    /** On the root: nothing says that a time column is always filled, or how many days it spans. */
    public static final String UNPARTITIONED = "es2doris.unpartitioned";

    /** On the root: the fields of the primary key, a line for each. */
    public static final String KEY = "es2doris.key";

    public static final String DORIS_TYPE = "es2doris.doris_type";
    public static final String HIVE_TYPE = "es2doris.hive_type";
    /** The field's type as the file spells it. */
    public static final String WRITTEN_TYPE = "es2doris.written_type";

    private Hints() {}
}
