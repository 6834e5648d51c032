package io.es2doris.core.doris;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.plan.Comments;
import io.es2doris.core.types.DorisType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A table or view as Doris describes it.
 *
 * @param kind DUPLICATE, UNIQUE, AGGREGATE or VIEW
 * @param definition the reply of SHOW CREATE TABLE
 */
public record ExistingTable(String kind, List<Described> columns, String definition) {
    private static final Pattern MODEL = Pattern.compile("(?m)^(DUPLICATE|UNIQUE|AGGREGATE) KEY\\s*\\(");
    private static final Pattern SOURCE = Pattern.compile("(?m)^COMMENT ['\"]" + Comments.TABLE_PREFIX + "(.*)['\"]$");
    private static final Pattern COLUMN = Pattern.compile("(?m)^\\s*`(.+?)` .*? COMMENT ['\"](.*)['\"],?$");
    private static final Pattern PARTITION = Pattern.compile("(?m)^AUTO PARTITION BY RANGE \\(date_trunc\\(`(.+?)`");
    private static final Pattern PLACEMENT = Pattern.compile("(?m)^(?:AUTO )?(?:PARTITION|DISTRIBUTED|CLUSTER) BY .*");

    public record Described(String name, String spelling, boolean nullable, boolean key, boolean hasDefault) {
        /** None for a type that we never write. */
        public Optional<DorisType> type() {
            // From 3.1 a VARIANT is printed with its properties; one with typed paths would change values.
            return DorisType.parse(spelling.replaceFirst("(?i)^variant<PROPERTIES.*", "variant"));
        }
    }

    public ExistingTable {
        columns = List.copyOf(columns);
    }

    public static ExistingTable read(DorisSession session, TableRef table) throws MigrationException {
        Map<String, String> shown =
                session.query("SHOW CREATE TABLE " + table.sql()).get(0);
        String definition = shown.getOrDefault("Create Table", "");
        String kind = definition.isEmpty() ? "VIEW" : find(MODEL, definition).orElse("DUPLICATE");
        List<Described> columns = session.query("DESC " + table.sql()).stream()
                .map(row -> new Described(
                        row.getOrDefault("Field", ""),
                        row.getOrDefault("Type", ""),
                        "yes".equalsIgnoreCase(row.get("Null")),
                        "true".equalsIgnoreCase(row.get("Key")),
                        row.containsKey("Default")
                                || row.getOrDefault("Extra", "").contains("AUTO_INCREMENT")))
                .toList();
        return new ExistingTable(kind, columns, definition);
    }

    public boolean has(String column) {
        return columns.stream().anyMatch(described -> described.name().equals(column));
    }

    public List<String> keys() {
        return columns.stream().filter(Described::key).map(Described::name).toList();
    }

    /** The source that es2doris made it for, if it did. */
    public Optional<String> source() {
        return find(SOURCE, definition);
    }

    /** Of a table that is partitioned as we write it. */
    public Optional<String> partitionColumn() {
        return find(PARTITION, definition);
    }

    /** By column, of those that have one. */
    public Map<String, String> comments() {
        Map<String, String> comments = new HashMap<>();
        COLUMN.matcher(definition).results().forEach(found -> comments.put(found.group(1), found.group(2)));
        return comments;
    }

    private static Optional<String> find(Pattern pattern, String definition) {
        return pattern.matcher(definition)
                .results()
                .map(found -> found.group(1))
                .findFirst();
    }

    /** Doris changes no column that decides a row's key, partition or bucket. */
    boolean isFixed(Described column) {
        return column.key
                || PLACEMENT.matcher(definition).results().anyMatch(clause -> clause.group()
                        .contains(Sql.name(column.name)));
    }

    boolean hasSequenceColumn() {
        return definition.contains("\"function_column.sequence_col\"");
    }
}
