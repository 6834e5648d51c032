package io.es2doris.dbeaver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.Target.Access;
import io.es2doris.core.doris.Target.Login;
import io.es2doris.core.net.Route;
import java.io.EOFException;
import java.net.ConnectException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.core.runtime.MultiStatus;
import org.eclipse.core.runtime.Status;
import org.jkiss.dbeaver.model.DBPDataSource;
import org.jkiss.dbeaver.model.DBPDataSourcePermission;
import org.jkiss.dbeaver.model.net.DBWHandlerType;
import org.jkiss.dbeaver.model.net.DBWTunnel;
import org.jkiss.dbeaver.model.struct.DBSInstance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.osgi.framework.ServiceRegistration;

class DBeaverTargetTest {
    private final FakeConnection doris = new FakeConnection("Doris", "mysql");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            PERMISSION_EDIT_METADATA   | false | true
            PERMISSION_EXECUTE_SCRIPTS | false | true
            PERMISSION_EDIT_DATA       | true  | false
            PERMISSION_IMPORT_DATA     | true  | false
            """)
    void eachRestrictionForbidsItsKindOfWriting(DBPDataSourcePermission denied, boolean create, boolean load) {
        doris.denied.add(denied);
        assertEquals(List.of(create, load), permitted());
    }

    @Test
    void readOnlyForbidsAllWriting() {
        assertEquals(List.of(true, true), permitted());
        doris.answers.put("isConnectionReadOnly", true);
        assertEquals(List.of(false, false), permitted());
    }

    private List<Boolean> permitted() {
        return List.of(doris.target.permits(Access.CREATE_TABLES), doris.target.permits(Access.LOAD_DATA));
    }

    @ParameterizedTest
    @CsvSource({"false,false,false", "true,false,true", "false,true,true"})
    void eitherFlagOfTheConnectionTypeAsksForConfirmation(boolean execute, boolean dataChange, boolean expected) {
        doris.saved.confirmExecute = execute;
        doris.saved.confirmDataChange = dataChange;
        assertEquals(expected, doris.target.needsConfirmation());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            jdbc:mysql://fe1:9031/sales                  | localhost | 3306 | fe1       | 9031
            jdbc:mysql://doris_fe:9030?user=a@b          |           |      | doris_fe  | 9030
            jdbc:mysql://ann:secret@fe1:9032/            |           |      | fe1       | 9032
            jdbc:mysql:loadbalance://fe1:9033,fe2:9030/  |           |      | fe1       | 9033
            jdbc:mysql://[fd00::1]:9034/                 |           |      | [fd00::1] | 9034
                                                         | fe2       | 9035 | fe2       | 9035
                                                         | fe2       |      | fe2       | 9030
            """)
    void findsTheFrontEnd(String url, String host, String port, String expectedHost, int expectedPort) {
        doris.live.url = url;
        doris.live.host = host;
        doris.live.port = port;
        assertEquals(new Login(expectedHost, expectedPort, "root", ""), doris.target.login());
        assertSame(Route.DIRECT, doris.target.route());
    }

    @Test
    void behindATunnelTheAddressIsTheOneThatTheSshServerSees() {
        doris.saved.url = "jdbc:mysql://fe.internal:9030/";
        doris.live.url = "jdbc:mysql://127.0.0.1:41234/";
        doris.live.password = "typed at the prompt";
        doris.goThrough("ssh_tunnel", DBWHandlerType.TUNNEL, Map.of("remoteHost", "", "remotePort", "0.0"));
        assertEquals(new Login("fe.internal", 9030, "root", "typed at the prompt"), doris.target.login());

        doris.live.handlers.clear();
        doris.goThrough("ssh_tunnel", DBWHandlerType.TUNNEL, Map.of("remoteHost", "fe2", "remotePort", "9031.0"));
        assertEquals(new Login("fe2", 9031, "root", "typed at the prompt"), doris.target.login());
    }

    @Test
    void httpNeverGoesAroundTheConnectionsProxy() {
        doris.goThrough("socks_proxy", DBWHandlerType.PROXY, Map.of());
        MigrationException failure = assertThrows(
                MigrationException.class, () -> doris.target.route().open("fe1", 8030));
        assertEquals(BridgeCode.DBEAVER_NO_ROUTE, failure.diagnostic().code());
    }

    @Test
    void aDedicatedConnectionCommitsAtOnceAndClosesItsContextOnce() throws Exception {
        Connection connection = doris.target.connect(Progress.NONE);
        assertEquals(
                1105,
                assertThrows(SQLException.class, connection::createStatement).getErrorCode());
        connection.close();
        connection.close();
        assertEquals(List.of("auto-commit true", "session closed", "context closed"), doris.events);
    }

    @Test
    void aFailureIsOneSentenceWithItsRootCause() {
        doris.answers.put("getDataSource", Fakes.answer(none -> {
            throw new IllegalStateException(
                    "Communications link failure\n\nThe last packet was sent 0 ms ago.",
                    new ConnectException("Connection refused"));
        }));
        MigrationException failure = assertThrows(MigrationException.class, () -> doris.target.connect(Progress.NONE));
        assertEquals(
                "Doris cannot be reached (Communications link failure (Connection refused)).",
                failure.diagnostic().cause());
    }

    @Test
    void aDeadSshSessionIsLetGoOfAndReopenedWithItsForwards() throws Exception {
        doris.goThrough("ssh_tunnel", DBWHandlerType.TUNNEL, Map.of());
        List<String> steps = new ArrayList<>();
        AtomicBoolean online = new AtomicBoolean();
        AtomicBoolean alive = new AtomicBoolean();
        Object source = doris.answers.get("getDataSource");
        DBSInstance instance = ((DBPDataSource) source).getDefaultInstance();
        doris.answers.put(
                "getDataSource", Fakes.of(DBPDataSource.class, Map.of("getDefaultInstance", Fakes.answer(none -> {
                    if (!alive.get()) {
                        throw new IllegalStateException("Communications link failure", new EOFException("No reply"));
                    }
                    return instance;
                }))));
        Runnable close = PortForwards.of(doris.container).hold(() -> {
            steps.add("opened");
            return Fakes.of(DBWTunnel.class, Map.of("closeTunnel", Fakes.answer(none -> steps.add("closed"))));
        });
        ServiceRegistration<?> invalidation = Fakes.service(Runnable.class, Map.of("run", Fakes.answer(none -> {
            alive.set(online.get());
            return steps.add("invalidated");
        })));
        try {
            assertTrue(assertThrows(MigrationException.class, () -> doris.target.connect(Progress.NONE))
                    .is(DorisCode.DORIS_UNREACHABLE));
            online.set(true);
            doris.target.connect(Progress.NONE).close();
            close.run();
        } finally {
            invalidation.unregister();
        }

        assertEquals(List.of("opened", "closed", "invalidated", "invalidated", "opened", "closed"), steps);
    }

    @Test
    void theRootCauseIsAlsoFoundAmongNestedStatuses() {
        MultiStatus status = new MultiStatus(getClass(), 0, "Communications link failure\n\nNo packet came.");
        status.add(Status.error("Connection refused"));
        assertEquals(
                "DBeaver could not connect: Communications link failure (Connection refused).",
                BridgeCode.DBEAVER_NOT_CONNECTED
                        .because("Doris", status)
                        .diagnostic()
                        .cause());
    }

    @Test
    void aChangedApiIsADiagnosticThatNamesTheMember() {
        doris.answers.put("getDataSource", Fakes.answer(none -> {
            throw new NoSuchMethodError("getDataSource");
        }));
        MigrationException failure = assertThrows(MigrationException.class, () -> doris.target.connect(Progress.NONE));
        assertEquals(
                "This release of DBeaver lacks something that es2doris calls:"
                        + " java.lang.NoSuchMethodError: getDataSource.",
                failure.diagnostic().cause());
    }
}
