package io.es2doris.core.row;

import io.es2doris.core.document.Numbers;
import java.math.BigDecimal;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Fills a column with another's vector divided by its length. */
record UnitVector(Cell cell, Cell original) {
    /** A vector of no length has no direction, and leaves the cell empty. */
    void write(Row row, ValuesWriter values) {
        String listed = original.isEmpty() ? "" : row.cells.text(original.start + 1, original.end - 1);
        if (listed.isEmpty() || listed.contains("null")) {
            return;
        }
        double[] vector =
                Stream.of(listed.split(",", -1)).mapToDouble(Float::parseFloat).toArray();
        double length =
                Math.sqrt(DoubleStream.of(vector).map(part -> part * part).sum());
        if (length > 0) {
            values.write(
                    cell,
                    DoubleStream.of(vector)
                            .<Object>mapToObj(part -> new BigDecimal(Numbers.text((float) (part / length))))
                            .toList());
        }
    }
}
