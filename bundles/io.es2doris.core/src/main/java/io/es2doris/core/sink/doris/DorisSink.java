package io.es2doris.core.sink.doris;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.doris.Server;
import io.es2doris.core.doris.Sessions;
import io.es2doris.core.doris.Target;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.ValueLimits;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.TableCreator;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.sink.LoadGuard;
import io.es2doris.core.sink.RowSink;
import io.es2doris.core.sink.TableSink;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.Ledger;
import io.es2doris.core.state.Spool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A database in Doris. The route is chosen by the first table's check, and kept for the others. */
public final class DorisSink implements RowSink {
    private final Job job;
    private final Target target;
    private final Sessions sessions;
    private final CopyState state;

    private final LoadSettings settings;
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private @Nullable DorisHttp http;
    private volatile @Nullable Boolean shortJsonKeys;
    private LoadGuard guard = LoadGuard.NONE;
    private boolean routeChosen;
    /** None where every row goes by INSERT. */
    private Optional<StreamLoad> streamLoad = Optional.empty();
    /** Kept for the tables that waited for the choice, so that they do not each wait as long again. */
    private @Nullable MigrationException unreachable;

    /** Connects only when it is used. */
    public DorisSink(Job job, Target target, Sessions sessions, CopyState state) {
        this.job = job;
        this.target = target;
        this.sessions = sessions;
        this.state = state;
        settings = new LoadSettings(
                job.value(CopyKeys.LABEL_PREFIX),
                job.seconds(CopyKeys.LOAD_TIMEOUT),
                sessions.retries(),
                new Backpressure(job.value(CopyKeys.LOADERS), sessions.retries().clock()));
    }

    @Override
    public void requireAccess() throws MigrationException {
        target.require(Target.Access.LOAD_DATA);
        JobKeys.requireDatabase(job);
    }

    @Override
    public void guardWith(LoadGuard keeper) {
        guard = keeper;
    }

    @Override
    public LoadGuard guard() {
        return guard;
    }

    @Override
    public TableRef name(String table) {
        return new TableRef(job.text(JobKeys.DATABASE), table);
    }

    @Override
    public Path rejects(String table) {
        return state.journal(table).resolve(Spool.REJECTS);
    }

    @Override
    public ValueLimits limits(TablePlan table, Progress progress) throws MigrationException {
        Boolean known = shortJsonKeys;
        if (known == null) {
            known = sessions.repeatable(DorisSession::refusesLongJsonKeys, progress);
            shortJsonKeys = known;
        }
        return known ? RowSink.limits(job, table).withShortJsonKeys() : RowSink.limits(job, table);
    }

    @Override
    public boolean isReadable() {
        return true;
    }

    @Override
    public Optional<Server> server(Progress progress) throws MigrationException {
        Sessions.Work<Server> withBackend = session -> {
            if (session.server().isKnownToBeDown()) {
                throw DorisCode.NO_LIVE_BACKEND.failure("");
            }
            return session.server();
        };
        Server server = sessions.once(DorisSession::server, progress);
        return Optional.of(server.isKnownToBeDown() ? sessions.repeatable(withBackend, progress) : server);
    }

    @Override
    public Set<String> tables(Progress progress) throws MigrationException {
        return sessions.repeatable(session -> session.tables(job.text(JobKeys.DATABASE)), progress);
    }

    @Override
    public Optional<ExistingTable> existing(TablePlan table, Progress progress) throws MigrationException {
        return exists(table, progress)
                ? Optional.of(sessions.repeatable(session -> ExistingTable.read(session, name(table.name())), progress))
                : Optional.empty();
    }

    private boolean exists(TablePlan table, Progress progress) throws MigrationException {
        return sessions.exists(name(table.name()), progress);
    }

    @Override
    public boolean holdsRows(TablePlan table, Progress progress) throws MigrationException {
        int part = CopyKeys.part(job).ordinal();
        try {
            return table(table, Optional.empty()).holdsRows(part, progress);
        } catch (MigrationException e) {
            if (e.is(DorisCode.DORIS_REFUSED) && !exists(table, progress)) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public void requireRows(TablePlan table, Ledger earlier, Progress progress) throws MigrationException {
        long loaded = earlier.tally().loaded();
        if (loaded > 0 && !exists(table, progress)) {
            throw LoadCode.TARGET_CHANGED.failure(name(table.name()).toString(), Texts.count(loaded));
        }
    }

    @Override
    public void requireNoOtherCopy(TablePlan table) throws MigrationException {
        Optional<String> other = state.unfinishedElsewhere(table);
        if (other.isPresent()) {
            throw LoadCode.COPY_UNFINISHED_ELSEWHERE.failure(name(table.name()).toString(), other.get());
        }
    }

    @Override
    public List<TableResult> create(Job asked, Plan plan, Progress progress) throws MigrationException {
        for (TablePlan table : plan.tables()) {
            if (!target.permits(Target.Access.CREATE_TABLES)
                    && (asked.isOn(JobKeys.ALTER) || !exists(table, progress))) {
                throw DorisCode.CONNECTION_READ_ONLY.failure(target.name());
            }
        }
        List<TableResult> results =
                sessions.repeatable(session -> TableCreator.run(asked, plan, session, progress), progress);
        IntStream ready =
                IntStream.range(0, results.size()).filter(i -> results.get(i).isReady());
        if (!progress.isCancelled()) {
            guard.claim(ready.mapToObj(plan.tables()::get).toList(), progress);
        }
        return results;
    }

    @Override
    public TableSink open(TablePlan table, Progress progress) throws MigrationException {
        guard.requireHeld(table, progress);
        state.label(table.name());
        Optional<StreamLoad> chosen;
        synchronized (this) {
            if (unreachable != null) {
                throw unreachable;
            } else if (!routeChosen) {
                return chooseRoute(table, progress);
            }
            chosen = streamLoad;
        }
        // A first load finds a missing privilege too, but only after the user's statements have run.
        return job.has(CopyKeys.SQL_BEFORE) ? table(table, chosen).checked(progress) : table(table, chosen);
    }

    private DorisTable table(TablePlan plan, Optional<StreamLoad> route) {
        return new DorisTable(sessions, route, settings, guard, name(plan.name()), plan);
    }

    private TableSink chooseRoute(TablePlan table, Progress progress) throws MigrationException {
        CopyKeys.LoadRoute route = job.value(CopyKeys.ROUTE);
        streamLoad = route == CopyKeys.LoadRoute.INSERT ? Optional.empty() : Optional.of(streamLoad(progress));
        try {
            TableSink checked = table(table, streamLoad).checked(progress);
            routeChosen = true;
            return checked;
        } catch (MigrationException e) {
            boolean guessed = route == CopyKeys.LoadRoute.AUTO && !job.has(CopyKeys.LOAD_URLS);
            if (!guessed || !e.is(LoadCode.FRONTEND_UNREACHABLE)) {
                unreachable = e.is(LoadCode.FRONTEND_UNREACHABLE, LoadCode.BACKEND_UNREACHABLE) ? e : null;
                throw e;
            }
            diagnostics.add(LoadCode.LOADING_BY_INSERT.at(
                    e.diagnostic().field(), e.diagnostic().cause()));
            streamLoad = Optional.empty();
            routeChosen = true;
            return table(table, streamLoad).checked(progress);
        }
    }

    private StreamLoad streamLoad(Progress progress) throws MigrationException {
        List<Endpoint> addresses = job.has(CopyKeys.LOAD_URLS)
                ? Endpoint.parse(job.list(CopyKeys.LOAD_URLS), Endpoint.FRONT_END_PORT)
                : List.of(Endpoint.plain(target.login().host(), sessions.repeatable(DorisSink::httpPort, progress)));
        if (http == null) {
            http = new DorisHttp(target.route(), target.login());
        }
        return new StreamLoad(job, http, addresses);
    }

    /** Only the port, since the front ends know themselves by names that may not reach them from here. */
    private static int httpPort(DorisSession session) throws MigrationException {
        return session.nodes("frontends").orElse(List.of()).stream()
                .sorted(Comparator.comparing(row -> !"yes".equalsIgnoreCase(row.get("CurrentConnected"))))
                .map(row -> row.getOrDefault("HttpPort", ""))
                .filter(text -> text.matches("\\d{1,5}"))
                .map(Integer::valueOf)
                .findFirst()
                .orElse(Endpoint.FRONT_END_PORT);
    }

    @Override
    public List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics);
    }

    @Override
    public void close() {
        if (http != null) {
            http.close();
        }
    }
}
