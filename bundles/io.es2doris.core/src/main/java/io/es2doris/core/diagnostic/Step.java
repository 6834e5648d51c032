package io.es2doris.core.diagnostic;

/** What a run can be busy with. */
public enum Step {
    CONNECT,
    LIST,
    READ_MAPPINGS,
    READ_TEMPLATES,
    PROFILE,
    PROFILE_MANY,
    SAMPLE,
    AGGREGATE,
    READ_SOURCE,
    CREATE,
    LOOK,
    FINISH_PENDING,
    COPY,
    COPY_SMALL,
    FOLLOW,
    AWAIT_LOAD,
    SEEK_ROW,
    COUNT,

    COMPARE,
    REPAIR,
    CARRY,
    FILL_CHILD,
    FILL_TWIN,
    SWAP,
    ADD_COLUMNS,
    CREATE_TABLE,
    ALTER
}
