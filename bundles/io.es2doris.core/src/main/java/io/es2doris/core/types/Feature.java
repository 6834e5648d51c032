package io.es2doris.core.types;

/** What a plan may use from which Doris version on. */
public enum Feature {
    /** Before it, only CREATE TABLE takes an index on addresses. */
    ADDED_ADDRESS_INDEX(3, 0, 2),
    IK_PARSER(3, 1, 0),
    CUSTOM_ANALYZERS(3, 1, 0),
    /** A type and an index for one path of a VARIANT. */
    TYPED_PATHS(3, 1, 0),
    /** Before it, loads fail once a tablet has more than 2,048 columns and VARIANT paths. */
    UNLIMITED_VARIANT_PATHS(3, 1, 0),
    /** Letters of any script in names, with no session variable. */
    UNICODE_NAMES(4, 0, 0),
    TWO_INVERTED_INDEXES(4, 0, 0),
    /** Before it, "a.b" and b inside a are two paths of a VARIANT with one index file, which can end a back end. */
    INDEX_ON_DOTTED_KEYS(4, 0, 0),
    INDEX_FORMAT_V3(4, 0, 0),
    INDEX_ON_FLOATS(4, 0, 0),
    /** A UNIQUE table whose rows are sorted by other columns than its key. */
    CLUSTER_KEY(4, 0, 0),
    SUBCOLUMN_LIMIT(4, 0, 0),
    PARTITION_RETENTION(4, 0, 0),
    ANN_INDEX(4, 0, 0),
    ANN_INDEX_ON_UNIQUE(4, 1, 4);

    @SuppressWarnings("ImmutableEnumChecker") // a record of ints
    private final DorisVersion since;

    Feature(int major, int minor, int patch) {
        since = new DorisVersion(major, minor, patch);
    }

    public DorisVersion since() {
        return since;
    }
}
