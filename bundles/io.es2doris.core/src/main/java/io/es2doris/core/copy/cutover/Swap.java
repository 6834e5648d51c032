package io.es2doris.core.copy.cutover;

import io.es2doris.core.copy.load.Sessions;
import io.es2doris.core.copy.pace.Backoff;
import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.SwapTables;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.plan.Names;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Moves one build's table in and out of the live name. The statement undoes itself, so it is sent at most once, and
 * what happened is read from the tables. While it is open which table is live, that name has no journal, and a copy
 * into it is refused.
 */
public final class Swap {
    private static final int LOOKS = 10;
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(300);

    private final Sessions sessions;
    private final Duration patience;
    private final Journals journals;
    private final Build build;
    private final TableRef live;

    public Swap(Sessions sessions, Duration patience, Journals journals, String database, Build build) {
        this.sessions = sessions;
        this.patience = patience;
        this.journals = journals;
        this.build = build;
        live = new TableRef(database, build.table());
    }

    /** Whether the rebuilt table has the live name. */
    public boolean isLive(Progress progress) throws MigrationException {
        return describe(build.table(), progress)
                .filter(table -> table.definition().contains(build.mark()))
                .isPresent();
    }

    public Optional<ExistingTable> describe(String name, Progress progress) throws MigrationException {
        return sessions.repeatable(
                session -> exists(session, name)
                        ? Optional.of(ExistingTable.read(session, new TableRef(live.database(), name)))
                        : Optional.empty(),
                patience,
                progress);
    }

    /**
     * Fails if the user may not alter the tables, which would otherwise show only after the copy. Doris checks that first,
     * and then refuses to give a table the name that it has.
     */
    public void requirePrivilege(Progress progress) throws MigrationException {
        for (String name : List.of(build.table(), build.staging())) {
            try {
                sessions.repeatable(
                        session -> session.execute(SwapTables.rename(named(name), name)), patience, progress);
            } catch (MigrationException e) {
                if (!e.is(DorisCode.DORIS_REFUSED)) {
                    throw e;
                }
                if (e.diagnostic().cause().contains(" denied")) {
                    throw CutoverCode.SWAP_FORBIDDEN.failure(named(name).toString(), Sql.name(live.database()));
                }
            }
        }
    }

    /** Makes the rebuilt table live. Follow it with {@link #settle}, unless it throws SWAP_IN_DOUBT. */
    public void in(Progress progress) throws MigrationException {
        if (!isLive(progress)) {
            boolean first = describe(build.table(), progress).isEmpty();
            journals.move(build.table(), build.kept());
            send(
                    first
                            ? SwapTables.rename(named(build.staging()), build.table())
                            : SwapTables.exchange(live, build.staging()),
                    true,
                    progress);
        }
    }

    /** Makes the kept table live; likewise. */
    public void back(Progress progress) throws MigrationException {
        if (isLive(progress)) {
            journals.move(build.table(), build.staging());
            send(SwapTables.exchange(live, build.kept()), false, progress);
        }
    }

    private void send(String statement, boolean makesLive, Progress progress) throws MigrationException {
        String reason = statement;
        try {
            sessions.once(session -> execute(session, statement), progress);
        } catch (MigrationException e) {
            if (e.is(DorisCode.DORIS_REFUSED) && isLive(progress) != makesLive) {
                throw e;
            }
            reason = e.diagnostic().cause();
        }
        try {
            // A statement whose reply was lost may still be waiting for the table's lock.
            for (int look = 0; look < LOOKS; look++) {
                if (isLive(progress) == makesLive) {
                    return;
                }
                Backoff.sleep(BETWEEN_LOOKS, progress);
            }
        } catch (MigrationException e) {
            reason = e.diagnostic().cause();
        }
        throw CutoverCode.SWAP_IN_DOUBT.failure(live.toString(), reason);
    }

    private long execute(DorisSession session, String statement) throws MigrationException {
        if (!Names.TABLE.accepts(build.table(), false)) {
            session.execute(CreateTable.UNICODE_SWITCH);
        }
        return session.execute(statement);
    }

    /**
     * Gives the live name the journal of whichever table has it, and the other table its proper name. It may be
     * repeated, and returns whether the rebuilt table is live.
     */
    public boolean settle(Progress progress) throws MigrationException {
        boolean rebuilt = isLive(progress);
        String came = rebuilt ? build.staging() : build.kept();
        String went = rebuilt ? build.kept() : build.staging();
        if (journals.has(came)) {
            journals.move(build.table(), went);
            journals.move(came, build.table());
        }
        sessions.repeatable(
                session -> exists(session, came) ? execute(session, SwapTables.rename(named(came), went)) : 0L,
                patience,
                progress);
        return rebuilt;
    }

    private boolean exists(DorisSession session, String name) throws MigrationException {
        return session.databases().contains(live.database()) && session.has(named(name));
    }

    private TableRef named(String name) {
        return new TableRef(live.database(), name);
    }
}
