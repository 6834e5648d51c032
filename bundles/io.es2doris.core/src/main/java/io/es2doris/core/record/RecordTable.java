package io.es2doris.core.record;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.doris.Sessions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The statements on one database's record. Each may be sent twice. */
public record RecordTable(Sessions sessions, String database) {
    public static final String NAME = "es2doris_migrations";
    /** Raised when an earlier release would misread a row. */
    static final int FORMAT_VERSION = 2;

    private static final String IDS = " FROM information_schema.metadata_name_ids WHERE ";
    private static final int STATEMENT_CHARACTERS = 1 << 20;
    private static final Pattern REPLICAS = Pattern.compile("\"replication_allocation\" = \"[-\\w.:, ]+\"");
    private static final String DEFINITION =
            """
             (
              `kind` VARCHAR(16) NOT NULL,
              `name` VARCHAR(1024) NOT NULL,
              `format` INT NOT NULL,
              `written` BIGINT NOT NULL COMMENT "seconds since 1970",
              `body` STRING NOT NULL
            )
            UNIQUE KEY(`kind`, `name`)
            COMMENT "The migrations into this database. Read it with: es2doris status"
            DISTRIBUTED BY HASH(`kind`) BUCKETS 1
            PROPERTIES ("enable_unique_key_merge_on_write" = "true"
            """;

    /** Those with a record that this user sees. */
    public static List<String> databases(Sessions sessions, Progress progress) throws MigrationException {
        String query = "SELECT DATABASE_NAME" + IDS + "TABLE_NAME = " + Sql.literal(NAME) + " ORDER BY 1";
        return sessions.repeatable(session -> session.firstColumn(query), progress);
    }

    TableRef name() {
        return new TableRef(database, NAME);
    }

    /** Of the tables that this user sees. An id follows its table through a swap, and is never given to another. */
    Map<String, Long> tableIds(Progress progress) throws MigrationException {
        String query = "SELECT TABLE_NAME, TABLE_ID" + IDS + "DATABASE_NAME = " + Sql.literal(database);
        Sessions.Work<Map<String, Long>> read = session -> {
            Map<String, Long> ids =
                    new TreeMap<>(session.server().ignoresTableCase() ? String.CASE_INSENSITIVE_ORDER : null);
            session.shown(query)
                    .forEach(row -> ids.put(
                            row.getOrDefault("TABLE_NAME", ""), Long.valueOf(row.getOrDefault("TABLE_ID", "0"))));
            return ids;
        };
        return sessions.repeatable(read, progress);
    }

    /** With the replicas of that table, since only an administrator may count the back ends. */
    void createLike(String table, Progress progress) throws MigrationException {
        Sessions.Work<Long> create = session -> {
            String other =
                    ExistingTable.read(session, new TableRef(database, table)).definition();
            String replicas = REPLICAS.matcher(other)
                    .results()
                    .map(found -> ", " + found.group())
                    .findFirst()
                    .orElse("");
            return session.execute(
                    "CREATE TABLE IF NOT EXISTS " + name().sql() + DEFINITION.stripTrailing() + replicas + ")");
        };
        sessions.repeatable(create, progress);
    }

    List<RecordRow> read(Set<RecordRow.Kind> kinds, Progress progress) throws MigrationException {
        return read(among("kind", kinds.stream().map(RecordRow.Kind::word).toList()), progress);
    }

    List<RecordRow> read(RecordRow.Kind kind, List<String> names, Progress progress) throws MigrationException {
        return read(among("kind", List.of(kind.word())) + " AND " + among("name", names), progress);
    }

    private static String among(String column, List<String> values) {
        return values.stream().map(Sql::literal).collect(Collectors.joining(", ", Sql.name(column) + " IN (", ")"));
    }

    private List<RecordRow> read(String condition, Progress progress) throws MigrationException {
        String query = "SELECT `kind`, `name`, `format`, `written`, `body`, unix_timestamp() AS `asked` FROM "
                + name().sql() + " WHERE " + condition;
        List<RecordRow> rows = new ArrayList<>();
        for (Map<String, String> row : sessions.repeatable(session -> session.query(query), progress)) {
            if (number(row, "format") > FORMAT_VERSION) {
                throw RecordCode.RECORD_TOO_NEW.failure(name().toString(), number(row, "format"), FORMAT_VERSION);
            }
            rows.add(new RecordRow(
                    RecordRow.Kind.valueOf(row.getOrDefault("kind", "").toUpperCase(Locale.ROOT)),
                    row.getOrDefault("name", ""),
                    row.getOrDefault("body", ""),
                    number(row, "asked") - number(row, "written")));
        }
        return rows;
    }

    private static long number(Map<String, String> row, String column) {
        return Long.parseLong(row.getOrDefault(column, "0"));
    }

    /** In as few statements as may be, since each is a version that Doris must compact. */
    void write(Collection<RecordRow> rows, Progress progress) throws MigrationException {
        String head = "INSERT INTO " + name().sql()
                + " (`kind`, `name`, `format`, `written`, `body`, `__DORIS_DELETE_SIGN__`) VALUES ";
        for (Iterator<RecordRow> left = rows.iterator(); left.hasNext(); ) {
            StringJoiner insert = new StringJoiner(", ", head, "");
            while (left.hasNext() && insert.length() < STATEMENT_CHARACTERS) {
                insert.add(tuple(left.next()));
            }
            sessions.repeatable(session -> session.execute(insert.toString()), progress);
        }
    }

    /** One that does not fit takes the earlier one with it, which would be untrue now. */
    private static String tuple(RecordRow row) {
        String body = row.fits() ? row.body() : "";
        // Only a lease's age matters, and Doris is slow at thousands of calls.
        String now = row.kind() == RecordRow.Kind.LEASE
                ? "unix_timestamp()"
                : String.valueOf(Instant.now().getEpochSecond());
        return "(%s, %s, %s, %s, %s, %s)"
                .formatted(
                        Sql.literal(row.kind().word()),
                        Sql.literal(row.name()),
                        FORMAT_VERSION,
                        now,
                        Sql.literal(body),
                        body.isEmpty() ? 1 : 0);
    }
}
