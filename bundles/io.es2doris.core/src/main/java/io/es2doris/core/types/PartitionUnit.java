package io.es2doris.core.types;

public enum PartitionUnit {
    NONE(0),
    HOUR(0),
    DAY(1),
    WEEK(7),
    MONTH(30),
    QUARTER(91),
    YEAR(365);

    private final int days;

    PartitionUnit(int days) {
        this.days = days;
    }

    /** About how many whole days it has. */
    public int days() {
        return days;
    }
}
