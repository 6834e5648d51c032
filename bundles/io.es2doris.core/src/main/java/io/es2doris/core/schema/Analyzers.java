package io.es2doris.core.schema;

import io.es2doris.core.ddl.CreateAnalyzer;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.plan.Analyzer;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Gives Doris the custom analyzers that a job's tables need, as far as the user may. */
final class Analyzers {
    /** A back end asks for new analyzers every ten seconds, and fails loads until it has them. */
    private static final int MOST_TRIALS = 60;

    private static final long POLL_MILLIS = 500;

    private final Set<Analyzer> offered = new HashSet<>();

    /** A refusal is no failure: an administrator may have made them, and CREATE TABLE says if none has. */
    synchronized void offer(DorisSession session, TablePlan table) throws MigrationException {
        List<Analyzer> fresh = Lists.filter(table.analyzers(), offered::add);
        for (String statement : CreateAnalyzer.statements(fresh)) {
            if (refusal(session, statement).isPresent()) {
                return;
            }
        }
        for (Analyzer analyzer : fresh) {
            await(session, analyzer);
        }
    }

    /** Any back end may answer a trial, so it must pass a few times for each. */
    private static void await(DorisSession session, Analyzer analyzer) throws MigrationException {
        int needed = 2 * session.server().liveBackends().orElse(1);
        for (int passed = 0, failed = 0; passed < needed && failed < MOST_TRIALS; passed++) {
            if (refusal(session, CreateAnalyzer.trial(analyzer))
                    .filter(why -> why.contains("Policy not found"))
                    .isPresent()) {
                passed = -1;
                failed++;
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
            }
        }
    }

    static boolean areLackingFor(Diagnostic refusal, TablePlan table) {
        return table.analyzers().stream().anyMatch(analyzer -> refusal.cause().contains(analyzer.name()));
    }

    private static Optional<String> refusal(DorisSession session, String statement) throws MigrationException {
        try {
            session.execute(statement);
            return Optional.empty();
        } catch (MigrationException e) {
            if (!e.is(DorisCode.DORIS_REFUSED)) {
                throw e;
            }
            return Optional.of(e.diagnostic().cause());
        }
    }
}
