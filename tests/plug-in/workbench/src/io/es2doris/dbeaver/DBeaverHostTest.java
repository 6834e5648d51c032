package io.es2doris.dbeaver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.wizard.Host;
import io.es2doris.ui.MonitorProgress;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.jkiss.dbeaver.model.DBPDataSourceAcquirer;
import org.jkiss.dbeaver.model.struct.DBSObject;
import org.jkiss.dbeaver.runtime.OperationSystemState;
import org.jkiss.dbeaver.runtime.ui.UIServiceSQL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;

class DBeaverHostTest {
    private final FakeConnection doris = new FakeConnection("Doris", "mysql");
    private final Host host = new DBeaverHost(Clicked.at(doris.node("catalog:sales")));

    @Test
    void disconnectCancelsTheJobThatHoldsTheConnectionUnlessTheLaptopIsGoingToSleep() throws Exception {
        CompletableFuture<DBPDataSourceAcquirer> holder = new CompletableFuture<>();
        doris.answers.put("acquire", Fakes.answer(task -> holder.complete((DBPDataSourceAcquirer) task[0])));
        host.runInBackground("Copy", progress -> {
            try (Connection connection = doris.target.connect(progress)) {
                while (!progress.isCancelled()) {
                    LockSupport.parkNanos(1_000_000);
                }
            } catch (MigrationException | SQLException e) {
                holder.completeExceptionally(e);
            }
        });
        DBPDataSourceAcquirer job = holder.get(30, TimeUnit.SECONDS);

        OperationSystemState.toggleSleepMode(true);
        try {
            job.beforeDisconnect();
        } finally {
            OperationSystemState.toggleSleepMode(false);
        }
        assertTrue(job.isActiveTask());

        job.beforeDisconnect();
        assertEquals(List.of("context closed", "released"), doris.events.subList(2, doris.events.size()));
    }

    @Test
    void progressCountsPastTheRangeOfAnInt() {
        List<Integer> ticks = new ArrayList<>();
        Progress progress = new MonitorProgress(new NullProgressMonitor() {
            @Override
            public void worked(int work) {
                ticks.add(work);
            }
        });
        progress.begin(Step.COPY, "logs", 8_000_000_000L);
        progress.advance(2_000_000_000L);
        progress.advance(9_000_000_000L);
        assertEquals(List.of(250, 750), ticks);
    }

    @Test
    void theConsoleOpensOnTheClickedDatabase() throws Exception {
        List<Object> opened = new ArrayList<>();
        ServiceRegistration<?> service = Fakes.service(
                UIServiceSQL.class,
                Map.of("openSQLConsole", Fakes.answer(arguments -> opened.addAll(Arrays.asList(arguments)))));
        try {
            host.console().orElseThrow().open(doris.target, "logs", "CREATE TABLE logs");
        } finally {
            service.unregister();
        }
        assertEquals(doris.container, opened.get(0));
        assertEquals("sales", ((DBSObject) opened.get(2)).getName());
        assertEquals("CREATE TABLE logs", opened.get(4));
    }

    @Test
    void secretsAreStoredEncrypted() throws Exception {
        Host.SecretStore secrets = host.secrets().orElseThrow();
        String key = "https://search.example.com:9200/ann";
        secrets.put(key, "hunter2-密码");
        assertEquals(Optional.of("hunter2-密码"), secrets.get(key));
        String stored = Files.readString(Path.of("target", "keyring"));
        assertTrue(stored.contains("search.example.com"), stored);
        assertFalse(stored.contains("hunter2"), stored);

        secrets.remove(key);
        assertEquals(Optional.empty(), secrets.get(key));
    }

    @ParameterizedTest
    @ValueSource(strings = {"OSGI-INF/l10n/bundle", "io/es2doris/dbeaver/diagnostics", "io/es2doris/dbeaver/messages"})
    void everyTextHasItsChinese(String file) throws Exception {
        assertEquals(keys(file + ".properties"), keys(file + "_zh.properties"));
    }

    @Test
    void everyCodeHasACauseAndAFix() {
        for (BridgeCode code : BridgeCode.values()) {
            assertTrue(code.at("", "Why.").message().matches("[A-Z][^{]+\\. [A-Z][^{]+\\."), code.name());
        }
    }

    private static Set<Object> keys(String file) throws Exception {
        Properties texts = new Properties();
        try (InputStream in =
                FrameworkUtil.getBundle(DBeaverHost.class).getResource(file).openStream()) {
            texts.load(in);
        }
        return texts.keySet();
    }
}
