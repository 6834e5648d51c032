package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.query.dsl.Aggregation;
import java.util.List;

/** Writes one part of the reply into the bucket that a row stands for. */
@FunctionalInterface
interface ReplyPart {
    ReplyPart NONE = (bucket, row, results) -> {};

    void write(ObjectNode bucket, ResultRow row, ResultSets results);

    static ReplyPart all(List<ReplyPart> parts) {
        return (bucket, row, results) -> parts.forEach(part -> part.write(bucket, row, results));
    }

    static ReplyPart count(String column) {
        return (bucket, row, results) -> bucket.put("doc_count", row.count(column));
    }

    /** In the object of an aggregation. */
    default ReplyPart under(Aggregation aggregation) {
        return (bucket, row, results) -> {
            ObjectNode own = bucket.withObjectProperty(aggregation.name());
            write(aggregation.meta().isEmpty() ? own : own.set("meta", aggregation.meta()), row, results);
        };
    }
}
