package io.es2doris.core.types;

public enum PartitionUnit {
    NONE,
    HOUR,
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR
}
