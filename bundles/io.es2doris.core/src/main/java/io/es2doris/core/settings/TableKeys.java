package io.es2doris.core.settings;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import io.es2doris.core.types.IndexChoice;
import io.es2doris.core.types.Model;
import io.es2doris.core.types.PartitionUnit;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code table} section. Each of its keys can also be set for some indices alone, with {@link Key#forIndex}. */
public final class TableKeys {
    public enum Compression {
        NO_COMPRESSION,
        LZ4,
        LZ4F,
        LZ4HC,
        ZLIB,
        ZSTD,
        SNAPPY
    }

    private static final Texts TEXTS = Texts.beside(TableKeys.class);
    private static final Pattern HASH = Pattern.compile("(?i)hash\\s*\\((.+)\\)");
    private static final Form<DorisType> DORIS_TYPE = Form.of(TEXTS.get("form.type"), DorisType::parse);
    public static final Key<Model> MODEL =
            Key.at("table.model", Form.choice(List.of(Model.values()))).flag("--model duplicate|unique");
    public static final Key<Boolean> INCLUDE_ID =
            Key.at("table.include_id", Form.FLAG).flag("--include-id");
    public static final Key<Boolean> APPEND_ONLY =
            Key.at("table.append_only", Form.FLAG).flag("--append-only");
    public static final Key<Integer> REPLICAS = Key.at("table.replication_num", Form.number(1, Short.MAX_VALUE));
    public static final Key<Compression> COMPRESSION = Key.at(
                    "table.compression", Form.choice(List.of(Compression.values())))
            .byDefault("ZSTD");
    public static final Key<Plain> IP_TYPE = Key.at("table.ip_type", Form.choice(List.of(Plain.IPV6, Plain.IPV4)))
            .byDefault("IPV6");
    public static final Key<List<String>> ARRAY_FIELDS = Key.at("table.array_fields", Form.LIST);
    public static final Key<List<String>> FLATTEN_FIELDS = Key.at("table.flatten_fields", Form.LIST);
    public static final Key<List<String>> CHILD_TABLES =
            Key.at("table.child_tables", Form.LIST).flag("--child-table FIELD");
    public static final Key<List<String>> KEY_COLUMNS = Key.at("table.key_columns", Form.LIST);
    public static final Key<String> PARTITION_FIELD = Key.at("table.partition_field", Form.TEXT);
    public static final Key<PartitionUnit> PARTITION_UNIT =
            Key.at("table.partition_unit", Form.choice(List.of(PartitionUnit.values())));
    /** The fields to hash; none for {@code random}. */
    public static final Key<List<String>> BUCKET_STRATEGY =
            Key.at("table.bucket_strategy", Form.of(TEXTS.get("form.buckets"), TableKeys::hashedFields));

    public static final Key<Boolean> CLUSTER_BY_TIME =
            Key.at("table.cluster_by_time", Form.FLAG).byDefault("true");
    public static final Key<Integer> BUCKETS = Key.at("table.buckets", Form.number(1, 768));
    public static final Key<ZoneId> TIME_ZONE = Key.at(
                    "table.time_zone", Form.parsed(TEXTS.get("form.zone"), ZoneId::of))
            .byDefault("Z");
    public static final Key<ZoneId> SOURCE_TIME_ZONE =
            Key.at("table.source_time_zone", TIME_ZONE.form()).byDefault("Z");
    public static final Key<Boolean> UNICODE_NAMES =
            Key.at("table.unicode_names", Form.FLAG).byDefault("true");
    public static final Key<List<String>> SEARCH_FIELDS =
            Key.at("table.search_fields", Form.LIST).byDefault("*");
    public static final Key<Boolean> CUSTOM_ANALYZERS =
            Key.at("table.custom_analyzers", Form.FLAG).byDefault("true");
    public static final Key<String> COMMENT = Key.at("table.comment", Form.TEXT);
    public static final Key<DorisType> TYPE = Key.at("table.types.*", DORIS_TYPE);
    public static final Key<String> PROPERTY = Key.at("table.properties.*", Form.TEXT);
    public static final Key<String> COLUMN_NAME = Key.at("table.columns.*.name", Form.TEXT);
    public static final Key<DorisType> COLUMN_TYPE = Key.at("table.columns.*.type", DORIS_TYPE);
    public static final Key<IndexChoice> COLUMN_INDEX = Key.at("table.columns.*.index", indexChoice());
    public static final Key<Boolean> COLUMN_ARRAY = Key.at("table.columns.*.array", Form.FLAG);
    public static final Key<Boolean> COLUMN_FLATTEN = Key.at("table.columns.*.flatten", Form.FLAG);
    public static final Key<Boolean> COLUMN_CHILD_TABLE = Key.at("table.columns.*.child_table", Form.FLAG);
    public static final Key<String> COLUMN_COMMENT = Key.at("table.columns.*.comment", Form.TEXT);
    public static final Key<Boolean> COLUMN_SKIP = Key.at("table.columns.*.skip", Form.FLAG);

    /** By field, the searches that its settings are there for. */
    public static final Key<String> NEEDED_BY = Key.at("table.needed_by.*", Form.TEXT);

    /** One table's whole name. It is a key only {@link Key#forIndex for an index}. */
    public static final Key<String> NAME = Key.at("table.name", Form.TEXT);

    private TableKeys() {}

    private static Optional<List<String>> hashedFields(String strategy) {
        Matcher hash = HASH.matcher(strategy.strip());
        if (hash.matches()) {
            return Optional.of(Stream.of(hash.group(1).split(",", -1))
                    .map(field -> field.strip().replaceAll("^`(.*)`$", "$1"))
                    .toList());
        }
        return strategy.strip().equalsIgnoreCase("random") ? Optional.of(List.of()) : Optional.empty();
    }

    /** Also true and false, as in a mapping. */
    private static Form<IndexChoice> indexChoice() {
        Form<IndexChoice> named = Form.choice(List.of(IndexChoice.values()));
        return new Form<>(named.expected(), false, texts -> named.reader()
                .apply(texts)
                .or(() -> Form.FLAG.reader().apply(texts).map(on -> on ? IndexChoice.INVERTED : IndexChoice.NONE)));
    }
}
