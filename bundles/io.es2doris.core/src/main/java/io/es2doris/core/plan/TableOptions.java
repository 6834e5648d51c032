package io.es2doris.core.plan;

import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Glob;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.IndexChoice;
import io.es2doris.core.types.Model;
import io.es2doris.core.types.PartitionUnit;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the user asked of one table; an empty value leaves the choice to the rules.
 *
 * @param hashColumns present and empty for random buckets
 * @param columns by field path; a part of a range, metric or join field by the path and its suffix, as {@code span_gte}
 * @param types by Elasticsearch type
 */
public record TableOptions(
        Optional<Model> model,
        boolean includeId,
        boolean appendOnly,
        Optional<Integer> replicas,
        String compression,
        DorisType ipType,
        List<Glob> arrayFields,
        List<Glob> flattenFields,
        List<String> keyColumns,
        Optional<String> partitionField,
        Optional<PartitionUnit> partitionUnit,
        Optional<List<String>> hashColumns,
        Optional<Integer> buckets,
        ZoneId zone,
        boolean unicodeNames,
        Optional<String> comment,
        Map<String, ColumnOptions> columns,
        Map<String, DorisType> types,
        Map<String, String> properties) {

    /** {@code array} and {@code flatten} overrule the lists and the data, either way. */
    public record ColumnOptions(
            Optional<String> name,
            Optional<DorisType> type,
            Optional<IndexChoice> index,
            Optional<Boolean> array,
            Optional<Boolean> flatten,
            Optional<String> comment,
            boolean skip) {
        static final ColumnOptions NONE = new ColumnOptions(
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                false);
    }

    public ColumnOptions column(String path) {
        return columns.getOrDefault(path, ColumnOptions.NONE);
    }

    /** The options of a value's column. A part has its own, not those of its whole field. */
    public ColumnOptions column(Content.Value value) {
        return column(value.settingPath());
    }

    /** The options in a job's {@code table} section; pass {@link Job#forIndex} to get one source's. */
    public static TableOptions of(Job job) {
        Map<String, ColumnOptions> columns = new LinkedHashMap<>();
        for (String path : job.names(TableKeys.COLUMN_NAME)) {
            columns.put(
                    path,
                    new ColumnOptions(
                            job.get(TableKeys.COLUMN_NAME.of(path)),
                            job.get(TableKeys.COLUMN_TYPE.of(path)),
                            job.get(TableKeys.COLUMN_INDEX.of(path)),
                            job.get(TableKeys.COLUMN_ARRAY.of(path)),
                            job.get(TableKeys.COLUMN_FLATTEN.of(path)),
                            job.get(TableKeys.COLUMN_COMMENT.of(path)),
                            job.isOn(TableKeys.COLUMN_SKIP.of(path))));
        }
        return new TableOptions(
                job.get(TableKeys.MODEL),
                job.isOn(TableKeys.INCLUDE_ID),
                job.isOn(TableKeys.APPEND_ONLY),
                job.get(TableKeys.REPLICAS),
                job.value(TableKeys.COMPRESSION).name(),
                job.value(TableKeys.IP_TYPE),
                globs(job, TableKeys.ARRAY_FIELDS),
                globs(job, TableKeys.FLATTEN_FIELDS),
                job.list(TableKeys.KEY_COLUMNS),
                job.get(TableKeys.PARTITION_FIELD),
                job.get(TableKeys.PARTITION_UNIT),
                job.get(TableKeys.BUCKET_STRATEGY),
                job.get(TableKeys.BUCKETS),
                job.value(TableKeys.TIME_ZONE),
                job.isOn(TableKeys.UNICODE_NAMES),
                job.get(TableKeys.COMMENT),
                columns,
                job.byName(TableKeys.TYPE),
                job.byName(TableKeys.PROPERTY));
    }

    private static List<Glob> globs(Job job, Key<List<String>> key) {
        return job.list(key).stream().map(Glob::new).toList();
    }
}
