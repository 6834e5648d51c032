package io.es2doris.core.job;

import io.es2doris.core.copy.load.Destination;
import io.es2doris.core.copy.load.DorisHttp;
import io.es2doris.core.copy.load.DorisTable;
import io.es2doris.core.copy.load.Endpoint;
import io.es2doris.core.copy.load.LoadCode;
import io.es2doris.core.copy.load.Loading;
import io.es2doris.core.copy.load.Pressure;
import io.es2doris.core.copy.load.Sessions;
import io.es2doris.core.copy.load.StreamLoad;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.Server;
import io.es2doris.core.plan.TablePlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A copy into Doris. The route is chosen by the first table's check, and kept for the others. */
final class CopyToDoris implements CopyTarget {
    private final Job job;
    private final CopySettings settings;
    private final Target target;
    private final String database;
    private final Sessions sessions;
    private final Loading byInsert;
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private @Nullable DorisHttp http;
    private @Nullable Loading chosen;

    /** Kept for the tables that waited for the choice, so that they do not each wait as long again. */
    private @Nullable MigrationException unreachable;

    CopyToDoris(Job job, Target target) throws MigrationException {
        target.require(Target.Access.LOAD_DATA);
        database = job.get(JobKeys.DATABASE).orElseThrow(() -> JobCode.NO_DATABASE.failure(""));
        this.job = job;
        this.target = target;
        settings = new CopySettings(job);
        sessions = new Sessions(target, settings.loadTimeout());
        byInsert = new Loading(
                sessions,
                Optional.empty(),
                settings.labelPrefix(),
                settings.loadTimeout(),
                settings.patience(),
                new Pressure());
    }

    @Override
    public Optional<Server> server(Progress progress) throws MigrationException {
        Server server = sessions.once(DorisSession::server, progress);
        return Optional.of(
                server.isKnownToBeDown()
                        ? sessions.repeatable(CopyToDoris::withBackend, settings.patience(), progress)
                        : server);
    }

    private static Server withBackend(DorisSession session) throws MigrationException {
        if (session.server().isKnownToBeDown()) {
            throw DorisCode.NO_LIVE_BACKEND.failure("");
        }
        return session.server();
    }

    @Override
    public boolean holdsRows(TablePlan table, int part, Progress progress) throws MigrationException {
        return exists(table, progress) && !new DorisTable(byInsert, database, table).isEmpty(part, progress);
    }

    boolean exists(TablePlan table, Progress progress) throws MigrationException {
        TableRef name = new TableRef(database, table.name());
        return sessions.repeatable(
                session -> session.databases().contains(database) && session.has(name), settings.patience(), progress);
    }

    @Override
    public List<TableResult> create(Plan plan, Progress progress) throws MigrationException {
        for (TablePlan table : plan.tables()) {
            if (!target.permits(Target.Access.CREATE_TABLES) && (job.isOn(JobKeys.ALTER) || !exists(table, progress))) {
                throw JobCode.CONNECTION_READ_ONLY.failure(target.name());
            }
        }
        return sessions.repeatable(session -> Apply.run(job, plan, session, progress), settings.patience(), progress);
    }

    @Override
    public Destination destination(TablePlan table, Progress progress) throws MigrationException {
        Loading loading;
        synchronized (this) {
            if (unreachable != null) {
                throw unreachable;
            } else if (chosen == null) {
                return chooseRoute(table, progress);
            }
            loading = chosen;
        }
        return checked(loading, table, progress);
    }

    private Destination checked(Loading loading, TablePlan table, Progress progress) throws MigrationException {
        DorisTable destination = new DorisTable(loading, database, table);
        destination.check(progress);
        return destination;
    }

    private Destination chooseRoute(TablePlan table, Progress progress) throws MigrationException {
        CopyKeys.Route route = job.get(CopyKeys.ROUTE).orElse(CopyKeys.Route.AUTO);
        Loading loading = route == CopyKeys.Route.INSERT ? byInsert : byStreamLoad(progress);
        try {
            Destination destination = checked(loading, table, progress);
            chosen = loading;
            return destination;
        } catch (MigrationException e) {
            boolean guessed = route == CopyKeys.Route.AUTO && !job.has(CopyKeys.LOAD_URLS);
            if (!guessed || !e.is(LoadCode.FRONTEND_UNREACHABLE)) {
                unreachable = e.is(LoadCode.FRONTEND_UNREACHABLE) || e.is(LoadCode.BACKEND_UNREACHABLE) ? e : null;
                throw e;
            }
            diagnostics.add(LoadCode.LOADING_BY_INSERT.at(
                    e.diagnostic().field(), e.diagnostic().cause()));
            chosen = byInsert;
            return checked(byInsert, table, progress);
        }
    }

    private Loading byStreamLoad(Progress progress) throws MigrationException {
        List<Endpoint> addresses = job.has(CopyKeys.LOAD_URLS) ? settings.loadUrls() : List.of(frontEnd(progress));
        if (http == null) {
            http = new DorisHttp(
                    target.route(), target.login().user(), target.login().password());
        }
        return byInsert.with(new StreamLoad(
                http, addresses, settings.backends(), settings.loadProperties(), settings.loadTimeout()));
    }

    /** The connection's own host, since the front ends know themselves by names that may not reach them from here. */
    private Endpoint frontEnd(Progress progress) throws MigrationException {
        List<Map<String, String>> frontEnds = sessions.repeatable(
                session -> {
                    Optional<List<Map<String, String>>> shown = session.queryIfAllowed("SHOW FRONTENDS");
                    return shown.isPresent()
                            ? shown.get()
                            : session.queryIfAllowed("SELECT * FROM frontends()")
                                    .orElse(List.of());
                },
                settings.patience(),
                progress);
        int port = frontEnds.stream()
                .sorted(Comparator.comparing(row -> !"yes".equalsIgnoreCase(row.get("CurrentConnected"))))
                .map(row -> row.getOrDefault("HttpPort", ""))
                .filter(text -> text.matches("\\d{1,5}"))
                .map(Integer::valueOf)
                .findFirst()
                .orElse(Endpoint.FRONT_END_PORT);
        return Endpoint.plain(target.login().host(), port);
    }

    @Override
    public Optional<Sessions> sessions() {
        return Optional.of(sessions);
    }

    @Override
    public List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics);
    }

    @Override
    public void close() {
        sessions.close();
        if (http != null) {
            http.close();
        }
    }
}
