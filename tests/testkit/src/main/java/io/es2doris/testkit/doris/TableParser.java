package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V2_1;
import static io.es2doris.testkit.doris.DorisVersion.V4;

import io.es2doris.testkit.doris.ColumnType.Kind;
import io.es2doris.testkit.doris.TableDefinition.Index;
import io.es2doris.testkit.doris.TableDefinition.Model;
import io.es2doris.testkit.doris.TableDefinition.Partitioning;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads the parts of CREATE TABLE, in the one order that Doris takes. */
final class TableParser {
    private static final Set<String> UNITS =
            Set.of("year", "quarter", "month", "week", "day", "hour", "minute", "second");

    /** The columns whose definition said KEY. */
    final Set<String> markedAsKey = new HashSet<>();

    private final Tokens tokens;
    private final Session session;

    TableParser(Tokens tokens, Session session) {
        this.tokens = tokens;
        this.session = session;
    }

    TableDefinition table() {
        List<Column> columns = new ArrayList<>();
        List<Index> indexes = new ArrayList<>();
        tokens.expect("(");
        do {
            if (!columns.isEmpty() && tokens.accept("INDEX")) {
                indexes.add(index(tokens.name()));
            } else if (indexes.isEmpty()) {
                columns.add(column());
            }
        } while (tokens.accept(",") && !tokens.sees(")"));
        tokens.expect(")");
        if (tokens.version == DorisVersion.MYSQL) {
            tokens.end();
            throw SqlError.notModelled("MySQL's tables");
        }
        tokens.accept("ENGINE = OLAP");
        if (tokens.sees("AGGREGATE KEY")) {
            throw SqlError.notModelled("aggregate tables");
        }
        String model = tokens.acceptAny("DUPLICATE KEY", "UNIQUE KEY");
        List<String> keys = model.isEmpty() ? List.of() : tokens.parenthesised(tokens::name);
        List<String> clustered =
                !model.isEmpty() && tokens.accept("CLUSTER BY") ? tokens.parenthesised(tokens::name) : List.of();
        String comment = comment();
        Partitioning partitioning = tokens.sees("AUTO") || tokens.sees("PARTITION") ? partitioning() : null;
        List<String> hashed = List.of();
        String buckets = "10";
        if (tokens.accept("DISTRIBUTED BY")) {
            if (!tokens.accept("RANDOM")) {
                tokens.expect("HASH");
                hashed = tokens.parenthesised(tokens::name);
            }
            if (tokens.accept("BUCKETS")) {
                buckets = tokens.accept("AUTO") ? "AUTO" : String.valueOf(tokens.integer());
            }
        }
        Map<String, String> properties = tokens.properties();
        if (model.isEmpty() && !"true".equals(properties.get("enable_duplicate_without_keys_by_default"))) {
            keys = impliedKeys(columns);
        }
        return new TableDefinition(
                columns,
                indexes,
                model.equals("UNIQUE KEY") ? Model.UNIQUE : Model.DUPLICATE,
                keys,
                clustered,
                comment,
                partitioning,
                hashed,
                buckets,
                properties);
    }

    Column column() {
        String name = tokens.name();
        ColumnType type = new TypeParser(tokens, session).type();
        if (tokens.accept("KEY")) {
            markedAsKey.add(name);
        }
        boolean nullable = !tokens.acceptAny("NOT NULL", "NULL").equals("NOT NULL");
        if (!tokens.acceptAny("AUTO_INCREMENT", "SUM", "REPLACE", "MIN", "MAX").isEmpty()) {
            throw SqlError.notModelled("aggregated or auto-increment columns");
        }
        String defaultValue = null;
        if (tokens.accept("DEFAULT NULL")) {
            SqlError.refuseIf(!nullable, "Can not set null default value to non nullable column: %s", name);
        } else if (tokens.accept("DEFAULT")) {
            defaultValue = defaultValue();
        }
        // Doris deletes every backslash from a column's comment, and leaves a doubled quote doubled.
        String comment = tokens.accept("COMMENT") ? tokens.rawString().replace("\\", "") : "";
        return new Column(name, type, nullable, defaultValue, comment);
    }

    /** An index, from its column list on. */
    Index index(String name) {
        List<String> columns = tokens.parenthesised(tokens::name);
        String method = "INVERTED";
        if (tokens.accept("USING")) {
            method = tokens.version == V4 && tokens.accept("ANN") ? "ANN" : tokens.acceptAny("INVERTED", "NGRAM_BF");
            if (method.isEmpty()) {
                throw tokens.syntaxError();
            }
        }
        return new Index(name, columns, method, tokens.properties(), comment());
    }

    String comment() {
        return tokens.accept("COMMENT") ? tokens.rawString().replaceAll("\\\\(['\"\\\\])", "$1") : "";
    }

    private String defaultValue() {
        if (tokens.accept(Column.NOW)) {
            return Column.NOW
                    + (tokens.sees("(")
                            ? "(" + tokens.parenthesised(tokens::integer).get(0) + ")"
                            : "");
        }
        String sign = tokens.version == V4 && tokens.accept("-") ? "-" : "";
        return tokens.sees(Lexer.Sort.NUMBER) ? sign + tokens.next().text() : tokens.rawString();
    }

    private Partitioning partitioning() {
        boolean auto = tokens.accept("AUTO");
        tokens.expect("PARTITION BY");
        boolean range = !tokens.accept("LIST");
        tokens.expect(range ? "RANGE (" : "(");
        String column;
        String unit = "";
        if (tokens.accept("date_trunc (")) {
            SqlError.refuseIf(!auto && tokens.version != V4, "Non-auto partition table not support partition expr!");
            auto = true;
            boolean unitFirst = tokens.version == V4 && tokens.sees(Lexer.Sort.STRING);
            String first = unitFirst ? tokens.string() : tokens.name();
            tokens.expect(",");
            column = unitFirst ? tokens.name() : first;
            unit = (unitFirst ? first : tokens.string()).toLowerCase(Locale.ROOT);
            tokens.expect(")");
            // Older versions take any unit here, and fail at the first load.
            SqlError.refuseIf(
                    tokens.version == V4 && !UNITS.contains(unit),
                    "partition expr date_trunc(%s, '%s') is illegal!",
                    column,
                    unit);
        } else {
            column = tokens.name();
        }
        tokens.expect(") (");
        return new Partitioning(auto, range, column, unit, listedPartitions());
    }

    private String listedPartitions() {
        int start = tokens.position();
        for (int depth = 0; depth > 0 || !tokens.sees(")"); ) {
            String symbol = tokens.next().text();
            depth += symbol.equals("(") || symbol.equals("[") ? 1 : symbol.equals(")") ? -1 : 0;
        }
        String listed = tokens.textFrom(start);
        tokens.expect(")");
        return listed;
    }

    private List<String> impliedKeys(List<Column> columns) {
        List<String> keys = new ArrayList<>();
        for (Column column : columns) {
            ColumnType type = column.type();
            if (keys.size() == 3
                    || type.isFloating()
                    || type.is(Kind.STRING)
                    || type.isComplex()
                    || type.is(Kind.JSON)
                    || (type.is(Kind.VARIANT) && tokens.version != V2_1)) {
                break;
            }
            keys.add(column.name());
            if (type.is(Kind.VARCHAR)) {
                break;
            }
        }
        SqlError.refuseIf(
                keys.isEmpty(),
                "The olap table first column could not be float, double, string or array, struct, map, please use decimal or varchar instead.");
        return keys;
    }
}
