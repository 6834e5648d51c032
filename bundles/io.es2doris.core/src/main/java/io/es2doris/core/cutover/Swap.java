package io.es2doris.core.cutover;

import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.SwapTables;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.doris.Sessions;
import io.es2doris.core.plan.Names;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalCode;
import io.es2doris.core.state.StateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Moves one build's table in and out of the live name. The statement undoes itself, so it is sent at most once, and
 * what happened is read from the tables. While it is open which table is live, that name has no journal, and a copy
 * into it is refused.
 */
record Swap(RunContext context, Build build) {
    private static final int LOOKS = 10;
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(300);

    /** Whether the rebuilt table has the live name. */
    boolean isLive(Progress progress) throws MigrationException {
        return describe(build.table(), progress)
                .filter(table -> table.definition().contains(build.mark()))
                .isPresent();
    }

    Optional<ExistingTable> describe(String name, Progress progress) throws MigrationException {
        Sessions.Work<Optional<ExistingTable>> read = session ->
                exists(session, name) ? Optional.of(ExistingTable.read(session, named(name))) : Optional.empty();
        return context.sessions().repeatable(read, progress);
    }

    /**
     * Fails if the user may not alter the tables, which would otherwise show only after the copy. Doris checks that first,
     * and then refuses to give a table the name that it has.
     */
    void requirePrivilege(Progress progress) throws MigrationException {
        for (String name : build.withItsChildren().stream()
                .flatMap(one -> Stream.of(one.table(), one.staging()))
                .toList()) {
            try {
                context.sessions()
                        .repeatable(session -> session.execute(SwapTables.rename(named(name), name)), progress);
            } catch (MigrationException e) {
                if (!e.is(DorisCode.DORIS_REFUSED)) {
                    throw e;
                }
                if (e.diagnostic().cause().contains(" denied")) {
                    throw CutoverCode.SWAP_FORBIDDEN.failure(
                            named(name).toString(), Sql.name(named(name).database()));
                }
            }
        }
    }

    /** Makes the rebuilt table live. Follow it with {@link #settle}, unless it throws SWAP_IN_DOUBT. */
    void in(Progress progress) throws MigrationException {
        if (!isLive(progress)) {
            boolean first = describe(build.table(), progress).isEmpty();
            moveJournal(build.table(), build.kept());
            send(
                    first
                            ? SwapTables.rename(named(build.staging()), build.table())
                            : SwapTables.exchange(named(build.table()), build.staging()),
                    true,
                    progress);
        }
    }

    /** Makes the kept table live; likewise. */
    void back(Progress progress) throws MigrationException {
        if (isLive(progress)) {
            moveJournal(build.table(), build.staging());
            send(SwapTables.exchange(named(build.table()), build.kept()), false, progress);
        }
    }

    private void send(String statement, boolean makesLive, Progress progress) throws MigrationException {
        StateFiles.write(context.state().swapFlag(build.table()), "");
        String reason = statement;
        try {
            context.sessions().once(session -> execute(session, statement), progress);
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
                context.clock().sleep(BETWEEN_LOOKS, progress);
            }
        } catch (MigrationException e) {
            reason = e.diagnostic().cause();
        }
        throw CutoverCode.SWAP_IN_DOUBT.failure(named(build.table()).toString(), reason);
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
    boolean settle(Progress progress) throws MigrationException {
        boolean rebuilt = isLive(progress);
        String came = rebuilt ? build.staging() : build.kept();
        String went = rebuilt ? build.kept() : build.staging();
        if (Files.isDirectory(context.state().journal(came))) {
            moveJournal(build.table(), went);
            moveJournal(came, build.table());
        }
        for (String child : build.children()) {
            new Swap(context, build.ofChild(child)).follow(rebuilt, progress);
        }
        StateFiles.delete(context.state().swapFlag(build.table()));
        rename(came, went, progress);
        return rebuilt;
    }

    /** Moves a child as its parent has moved. Either parent may be without it. It may be repeated. */
    private void follow(boolean rebuilt, Progress progress) throws MigrationException {
        String comes = rebuilt ? build.staging() : build.kept();
        if (describe(build.table(), progress).isEmpty()) {
            rename(comes, build.table(), progress);
        } else if (describe(comes, progress).isPresent()) {
            if (rebuilt) {
                in(progress);
            } else {
                back(progress);
            }
            settle(progress);
        } else if (isLive(progress) != rebuilt) {
            rename(build.table(), rebuilt ? build.kept() : build.staging(), progress);
        }
    }

    private void rename(String from, String to, Progress progress) throws MigrationException {
        context.sessions()
                .repeatable(
                        session -> exists(session, from) ? execute(session, SwapTables.rename(named(from), to)) : 0L,
                        progress);
    }

    /** Lets a table's journal follow it to another name: in one step, and only while no copy holds it. */
    void moveJournal(String from, String to) throws MigrationException {
        Path source = context.state().journal(from);
        Path target = context.state().journal(to);
        if (!Files.isDirectory(source)) {
            return;
        }
        try {
            Journal.open(source, false).close();
        } catch (MigrationException e) {
            // One that cannot be read is no reason to keep its table live.
            if (e.is(JournalCode.COPY_RUNNING)) {
                throw CutoverCode.LIVE_TABLE_BEING_COPIED.failure(from);
            }
        }
        try {
            StateFiles.createFolder(Objects.requireNonNull(target.getParent()));
            // If the name has the journal of its table already, this one is of a copy that was tried in mid-swap.
            StateFiles.move(
                    source,
                    Files.exists(target)
                            ? Files.createTempDirectory(target, "stray").resolve("journal")
                            : target);
        } catch (IOException e) {
            throw StateFiles.unwritable(target, e);
        }
    }

    private boolean exists(DorisSession session, String name) throws MigrationException {
        return session.databases().contains(named(name).database()) && session.has(named(name));
    }

    private TableRef named(String name) {
        return context.table(name);
    }
}
