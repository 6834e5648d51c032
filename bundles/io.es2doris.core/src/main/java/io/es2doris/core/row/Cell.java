package io.es2doris.core.row;

import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TableIndex;
import io.es2doris.core.types.DorisType;
import java.util.List;

/** One column, and where its value lies in the current row. */
final class Cell {
    static final int EMPTY = -1;

    final Column column;
    /** The column's type, or its elements'. */
    final DorisType type;

    final boolean array;
    final boolean string;
    final boolean document;
    /**
     * Whether Stream Load gets the value's JSON inside a string. A back end without AVX2 reads every other number through a
     * double, and not the nearest one; and any strips the quotes of a document that is a string, and makes 1 of true.
     */
    final boolean loadedAsText;
    /** For a string or document type. */
    final int maxBytes;

    final int roomForPaths;
    /** The name as JSON, with its colon. */
    final byte[] label;

    int start = EMPTY;
    int end;

    Cell(Column column, ValueLimits limits, List<TableIndex> indexes) {
        this.column = column;
        type = column.type().scalar();
        array = column.type() instanceof DorisType.Array;
        string = type.isString();
        document = type.isDocument();
        loadedAsText =
                document || type.isFloating() || type instanceof DorisType.Decimal || type == DorisType.Plain.LARGEINT;
        int limit = column.content() == Content.Meta.RESCUED ? limits.rescued() : limits.column();
        maxBytes = type instanceof DorisType.Varchar varchar ? varchar.bytes() : limit;
        boolean indexed = type.isVariant()
                && indexes.stream().anyMatch(index -> index.column().equals(column.name()));
        roomForPaths = indexed ? IndexFileNames.room(column.name()) : IndexFileNames.UNLIMITED;
        label = new RowBuffer(0).quoted(column.name()).put(':').toBytes();
    }

    Content.Part part() {
        return column.part();
    }

    boolean isEmpty() {
        return start == EMPTY;
    }
}
