package io.es2doris.ui;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.Job;
import io.es2doris.core.wizard.Host;
import io.es2doris.testkit.Login;
import io.es2doris.testkit.doris.Doris;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Display;

/** A host with one connection, which records what the wizard asks of it. */
final class TestHost implements Host {
    final Map<String, String> kept = new ConcurrentHashMap<>();
    final List<String> consoles = new ArrayList<>();
    final List<Job> tasks = new CopyOnWriteArrayList<>();
    final AtomicInteger refreshes = new AtomicInteger();
    final AtomicBoolean connectedOnUiThread = new AtomicBoolean();
    boolean readOnly;
    boolean production;
    /** As with a dropped VPN. */
    volatile boolean unreachable;

    private final List<Thread> started = new CopyOnWriteArrayList<>();
    private volatile boolean closed;
    private final Doris doris;
    private final Path state;
    private final Target target;

    /** @param doris null for no connection */
    TestHost(Doris doris, Path state) {
        this.doris = doris;
        this.state = state;
        target = doris == null
                ? null
                : new Warehouse(
                        new JdbcTarget(new Target.Login(doris.host(), doris.port(), doris.user(), doris.password())));
    }

    @Override
    public List<Target> targets() {
        return chosenTarget().stream().toList();
    }

    @Override
    public Optional<Target> chosenTarget() {
        return Optional.ofNullable(target);
    }

    @Override
    public Optional<String> chosenDatabase() {
        return Optional.ofNullable(doris).map(Doris::database);
    }

    @Override
    public void runInBackground(String title, Consumer<Progress> work) {
        Thread thread = new Thread(() -> work.accept(() -> closed), title);
        started.add(thread);
        thread.start();
    }

    /** As when the program ends: what still runs is cancelled. */
    void quit() {
        closed = true;
        Screen.await("the runs to end", () -> started.stream().noneMatch(Thread::isAlive));
    }

    @Override
    public Path stateDirectory() {
        return state;
    }

    @Override
    public Optional<Console> console() {
        return Optional.of((connection, title, sql) -> consoles.add(sql));
    }

    @Override
    public Optional<Tasks> tasks() {
        return Optional.of((connection, label, job) -> tasks.add(job));
    }

    @Override
    public Optional<SecretStore> secrets() {
        return Optional.of(new SecretStore() {
            @Override
            public Optional<String> get(String key) {
                return Optional.ofNullable(kept.get(key));
            }

            @Override
            public void put(String key, String secret) {
                kept.put(key, secret);
            }

            @Override
            public void remove(String key) {
                kept.remove(key);
            }
        });
    }

    private final class Warehouse implements Target {
        private final JdbcTarget jdbc;

        Warehouse(JdbcTarget jdbc) {
            this.jdbc = jdbc;
        }

        @Override
        public Connection connect(Progress progress) throws MigrationException {
            connectedOnUiThread.compareAndSet(false, Display.getCurrent() != null);
            if (unreachable) {
                throw DorisCode.DORIS_UNREACHABLE.failure(name(), "no route");
            }
            return jdbc.connect(progress);
        }

        @Override
        public String id() {
            return jdbc.id();
        }

        @Override
        public String name() {
            return "Warehouse";
        }

        @Override
        public Login login() {
            return jdbc.login();
        }

        @Override
        public boolean permits(Access access) {
            return !readOnly;
        }

        @Override
        public boolean needsConfirmation() {
            return production;
        }

        @Override
        public void refresh(Progress progress) {
            refreshes.incrementAndGet();
        }
    }
}
