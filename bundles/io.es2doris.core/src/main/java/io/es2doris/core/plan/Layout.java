package io.es2doris.core.plan;

import io.es2doris.core.types.Model;
import io.es2doris.core.types.PartitionUnit;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How a table's rows are keyed and spread. Names are column names.
 *
 * @param keys the leading columns; none on a DUPLICATE table that has no fitting column
 * @param cluster the column by which a UNIQUE table sorts its rows, if not by its key
 * @param hashColumns none for random buckets
 * @param buckets none for AUTO
 */
public record Layout(
        Model model,
        List<String> keys,
        Optional<String> cluster,
        Optional<Partition> partition,
        List<String> hashColumns,
        OptionalInt buckets) {
    public record Partition(String column, PartitionUnit unit) {}

    public Layout {
        keys = List.copyOf(keys);
        hashColumns = List.copyOf(hashColumns);
    }
}
