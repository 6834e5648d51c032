package io.es2doris.core.copy;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.SavedCopy;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.Secrets;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/**
 * The user's statements before and after a copy. One with {@code @table} runs for each table; any other runs once for the
 * job, since a TRUNCATE that ran before every table would empty the one that was copied first.
 */
public final class CopySql {
    private static final Pattern TABLE = Pattern.compile("(?<![@\\w])`?@table\\b`?");
    private static final List<Key<List<String>>> KEYS = List.of(CopyKeys.SQL_BEFORE, CopyKeys.SQL_AFTER);
    private static final int SHOWN = 80;
    private static final int DIGEST_ROUNDS = 50_000;
    private static final int DIGEST_BITS = 64;

    /** @param step its name in a journal */
    private record Statement(Key<?> key, int position, String sql, String step) {
        boolean isOfJob() {
            return !TABLE.matcher(sql).find();
        }

        /** Its name in a journal of the first format, and in the record if it may hold a secret. */
        String oldStep() {
            return key + "." + position;
        }

        String shown() {
            String safe = Texts.oneLine(Secrets.statement(sql));
            return safe.length() > SHOWN ? safe.substring(0, SHOWN) + "…" : safe;
        }
    }

    private final Target target;
    private final CopyState state;
    private final List<Statement> statements;

    /** The steps of the whole job that any of its journals has; each learns them, since tables come and go. */
    private final Set<String> ranForJob = new HashSet<>();

    CopySql(CopyState state, Target target) {
        this.state = state;
        this.target = target;
        statements = statements(state.job());
    }

    private static List<Statement> statements(Job job) {
        List<Statement> statements = new ArrayList<>();
        for (Key<List<String>> key : KEYS) {
            List<String> texts = Lists.map(job.list(key), sql -> sql.strip().replaceFirst("\\s*;$", ""));
            for (int i = 0; i < texts.size(); i++) {
                String sql = texts.get(i);
                if (!sql.isEmpty()) {
                    // One that is given twice runs twice.
                    String salt = key + "#" + Collections.frequency(texts.subList(0, i), sql);
                    statements.add(new Statement(key, i, sql, key + "#" + digest(sql, salt)));
                }
            }
        }
        return statements;
    }

    /**
     * Of a journal's steps, those that others may read. A digest would let them test guesses at a password, so a statement
     * that may hold one is known to them only by its place in the list.
     */
    public static UnaryOperator<Set<String>> sharedSteps(Job job) {
        List<Statement> statements = statements(job);
        return steps -> {
            Set<String> shared = new TreeSet<>(steps);
            shared.removeIf(step -> step.startsWith("copy.sql_") && !isUnnamed(step, steps));
            statements.stream()
                    .filter(statement -> steps.contains(statement.step))
                    .forEach(statement -> shared.add(
                            Secrets.statement(statement.sql).equals(statement.sql)
                                    ? statement.step
                                    : statement.oldStep()));
            return shared;
        };
    }

    /** A slow one, since the statement may hold a password. */
    private static String digest(String sql, String salt) {
        try {
            PBEKeySpec text = new PBEKeySpec(
                    sql.toCharArray(), salt.getBytes(StandardCharsets.UTF_8), DIGEST_ROUNDS, DIGEST_BITS);
            return HexFormat.of()
                    .formatHex(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                            .generateSecret(text)
                            .getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Before the job is saved again: learns what has run, and refuses a statement that comes too late to be first. */
    void admit(List<String> tables, Consumer<Diagnostic> findings) throws MigrationException {
        if (statements.isEmpty() || state.job().isOn(CopyKeys.RESTART)) {
            return;
        }
        Map<String, Ledger> ledgers = new LinkedHashMap<>();
        for (String table : tables) {
            Optional<Ledger> ledger = state.ledger(table);
            if (ledger.isPresent()) {
                Ledger named = ledger.get().steps().stream()
                                .anyMatch(step -> isUnnamed(step, ledger.get().steps()))
                        ? nameOldSteps(table, findings)
                        : ledger.get();
                statements.stream()
                        .filter(statement -> statement.isOfJob() && named.hasRun(statement.step))
                        .forEach(statement -> ranForJob.add(statement.step));
                ledgers.put(table, named);
            }
        }
        for (Map.Entry<String, Ledger> table : ledgers.entrySet()) {
            for (Statement statement : statements) {
                if (statement.key.equals(CopyKeys.SQL_BEFORE)
                        && table.getValue().hasBatches()
                        && !hasRun(statement, table.getValue())) {
                    throw CopyCode.SQL_BEFORE_TOO_LATE.failure(table.getKey(), statement.shown());
                }
            }
        }
    }

    /** Whether no table has been loaded yet, so that statements for the whole job are still safe to run. */
    boolean isUnbegun(Set<String> tables) throws MigrationException {
        if (state.job().has(CopyKeys.SQL_BEFORE) && !state.job().isOn(CopyKeys.RESTART)) {
            for (String table : tables) {
                if (state.ledger(table).filter(Ledger::hasBatches).isPresent()) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean hasRun(Statement statement, Ledger ledger) {
        return ledger.hasRun(statement.step) || ranForJob.contains(statement.step);
    }

    private static boolean isUnnamed(String step, Set<String> steps) {
        return step.matches("copy\\.sql_\\w+\\.\\d+") && !steps.contains(step + ".named");
    }

    /** The job that was saved with such a journal says what stood at each position; failing that, today's job does. */
    private Ledger nameOldSteps(String table, Consumer<Diagnostic> findings) throws MigrationException {
        Path folder = state.journal(table);
        List<Statement> saved = SavedCopy.in(state.directory()).stream()
                .filter(copy -> copy.journals().containsValue(folder.normalize()))
                .findFirst()
                .map(copy -> statements(copy.job()))
                .orElse(List.of());
        try (Journal journal = Journal.open(folder, false)) {
            for (Statement statement : Lists.concat(saved, statements)) {
                if (journal.ledger().hasRun(statement.oldStep())
                        && isUnnamed(statement.oldStep(), journal.ledger().steps())) {
                    journal.append(new JournalEntry.Ran(statement.step));
                    journal.commit(new JournalEntry.Ran(statement.oldStep() + ".named"));
                    if (!saved.contains(statement)) {
                        findings.accept(CopyCode.SQL_TAKEN_AS_RUN.at(statement.key.toString(), statement.shown()));
                    }
                }
            }
            return journal.ledger();
        }
    }

    /** @param ofJob whether this table also runs the statements that name no table */
    void run(Key<List<String>> key, TableRef table, boolean ofJob, Journal journal, Progress progress)
            throws MigrationException {
        for (String step : ranForJob) {
            if (!journal.ledger().hasRun(step)) {
                journal.append(new JournalEntry.Ran(step));
            }
        }
        List<Statement> due = statements.stream()
                .filter(statement -> statement.key.equals(key) && (ofJob || !statement.isOfJob()))
                .filter(statement -> !hasRun(statement, journal.ledger()))
                .toList();
        if (due.isEmpty()) {
            return;
        }
        // A connection of their own, so that what they set never reaches a load.
        try (DorisSession session = DorisSession.open(target, progress)) {
            session.execute("USE " + Sql.name(table.database()));
            for (Statement statement : due) {
                execute(session, statement, table);
                journal.commit(new JournalEntry.Ran(statement.step));
                if (statement.isOfJob()) {
                    ranForJob.add(statement.step);
                }
            }
        }
    }

    private static void execute(DorisSession session, Statement statement, TableRef table) throws MigrationException {
        try {
            session.execute(TABLE.matcher(statement.sql).replaceAll(Matcher.quoteReplacement(table.sql())));
        } catch (MigrationException e) {
            if (e.is(GeneralCode.CANCELLED)) {
                throw e;
            }
            throw CopyCode.USER_SQL_FAILED.failure(
                    statement.key.toString(),
                    statement.shown(),
                    Secrets.reply(e.diagnostic().cause(), statement.sql));
        }
    }
}
