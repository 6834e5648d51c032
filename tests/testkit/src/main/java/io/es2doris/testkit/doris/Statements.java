package io.es2doris.testkit.doris;

import io.es2doris.testkit.doris.Expression.Row;
import io.es2doris.testkit.doris.Expression.Scope;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** Runs one statement. */
final class Statements {
    private final Tokens tokens;
    private final Session session;

    private Statements(Tokens tokens, Session session) {
        this.tokens = tokens;
        this.session = session;
    }

    static Result execute(String sql, Session session) {
        Tokens tokens = session.tokens(sql);
        synchronized (session.cluster) {
            return new Statements(tokens, session).execute();
        }
    }

    private Result execute() {
        if (tokens.sees("SELECT")) {
            Query query = new QueryParser(tokens, session).query();
            tokens.end();
            return query.run(session);
        }
        return switch (tokens.acceptAny("SHOW", "DESC", "DESCRIBE", "INSERT INTO", "DELETE FROM")) {
            case "SHOW" -> new ShowStatements(tokens, session).show();
            case "DESC", "DESCRIBE" -> new ShowStatements(tokens, session).describe();
            case "INSERT INTO" -> new RowStatements(tokens, session).insert();
            case "DELETE FROM" -> new RowStatements(tokens, session).delete();
            default -> {
                if (!changeSchema()) {
                    changeSession();
                }
                yield Result.OK;
            }
        };
    }

    private boolean changeSchema() {
        SchemaStatements schema = new SchemaStatements(tokens, session);
        switch (tokens.acceptAny(
                "CREATE DATABASE",
                "DROP DATABASE",
                "CREATE TABLE",
                "DROP TABLE",
                "TRUNCATE TABLE",
                "ALTER TABLE",
                "CREATE INDEX",
                "CREATE INVERTED INDEX",
                "CREATE VIEW",
                "CREATE OR REPLACE VIEW",
                "ALTER VIEW",
                "DROP VIEW")) {
            case "CREATE DATABASE" -> schema.createDatabase();
            case "DROP DATABASE" -> schema.dropDatabase();
            case "CREATE TABLE" -> schema.createTable();
            case "DROP TABLE" -> schema.drop(false);
            case "TRUNCATE TABLE" -> schema.truncate();
            case "ALTER TABLE" -> new SchemaChange(tokens, session).alter();
            case "CREATE INDEX" -> createIndex();
            case "CREATE INVERTED INDEX" -> schema.createIndexPolicy();
            case "CREATE VIEW" -> schema.createView(false);
            case "CREATE OR REPLACE VIEW" -> schema.createView(true);
            case "ALTER VIEW" -> schema.alterView();
            case "DROP VIEW" -> schema.drop(true);
            default -> {
                return false;
            }
        }
        return true;
    }

    private void createIndex() {
        boolean mayExist = tokens.accept("IF NOT EXISTS");
        String name = tokens.name();
        tokens.expect("ON");
        new SchemaChange(tokens, session).createIndex(name, mayExist);
    }

    private void changeSession() {
        switch (tokens.acceptAny(
                "SET NAMES",
                "SET SESSION TRANSACTION",
                "SET",
                "USE",
                "KILL QUERY",
                "COMMIT",
                "ROLLBACK",
                "SYNC",
                "SWITCH internal")) {
            case "SET NAMES", "SET SESSION TRANSACTION" -> {
                while (!tokens.sees(Lexer.Sort.END)) {
                    tokens.next();
                }
            }
            case "SET" -> tokens.list(this::set);
            case "USE" -> session.use(tokens.name());
            case "KILL QUERY" ->
                Optional.ofNullable(session.cluster.connections.get(tokens.integer()))
                        .ifPresent(Thread::interrupt);
            case "COMMIT", "ROLLBACK", "SYNC", "SWITCH internal" -> {}
            default -> throw tokens.syntaxError();
        }
        tokens.end();
    }

    private String set() {
        boolean global =
                tokens.acceptAny("GLOBAL", "SESSION", "@@ session .", "@@").equals("GLOBAL");
        String name = tokens.name();
        boolean isFlag = session.variable(name).matches("true|false");
        tokens.expect("=");
        String value = tokens.accept("DEFAULT") ? session.cluster.variables.get(name) : value();
        if (isFlag) {
            SqlError.refuseIf(
                    !value.matches("(?i)1|0|true|false|on|off"),
                    "Variable '%s' can't be set to the value of '%s'",
                    name,
                    value);
            value = String.valueOf(value.matches("(?i)1|true|on"));
        } else if (name.equalsIgnoreCase("time_zone")) {
            SqlError.refuseIf(
                    !value.matches("[+-]\\d\\d:\\d\\d")
                            && !ZoneId.getAvailableZoneIds().contains(value),
                    "Unknown or incorrect time zone: '%s'",
                    value);
        }
        SqlError.refuseIf(
                session.variable(name).matches("\\d+") && !value.matches("-?\\d+"), "For input string: \"%s\"", value);
        if (global) {
            session.require(Privilege.ADMIN);
            session.cluster.variables.put(name, value);
        }
        session.variables.put(name, value);
        return name;
    }

    private String value() {
        if (tokens.sees(Lexer.Sort.WORD) && !tokens.peek(1).text().equals("(")) {
            return tokens.next().text();
        }
        Object value = new ExpressionParser(tokens, session)
                .expression()
                .bind(new Scope(session, List.of()))
                .at(Row.NONE);
        return new ValueText(session.version()).of(value == null ? "" : value);
    }
}
