package io.es2doris.dbeaver;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.net.Route;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.jkiss.dbeaver.DBException;
import org.jkiss.dbeaver.model.connection.DBPConnectionConfiguration;
import org.jkiss.dbeaver.model.net.DBWHandlerConfiguration;
import org.jkiss.dbeaver.model.net.DBWTunnel;

/** Forwards more ports over the SSH session that a connection already has. */
record TunnelRoute(DBeaverTarget target) implements Route {
    static final String REMOTE_HOST = "remoteHost";
    static final String REMOTE_PORT = "remotePort";
    private static final String SSH_HANDLER = "ssh_tunnel";
    private static final String LOOPBACK = "127.0.0.1";

    @Override
    public Forward open(String host, int port) throws MigrationException {
        // Only the live settings hold an SSH password that was typed at a prompt.
        target.logIn(Progress.NONE);
        String subject = host + ":" + port;
        int localPort = BridgeCode.DBEAVER_TUNNEL_FAILED.attempt(subject, TunnelRoute::freePort);
        Runnable close = PortForwards.of(target.container())
                .hold(() -> BridgeCode.DBEAVER_TUNNEL_FAILED.attempt(subject, () -> forward(host, port, localPort)));
        return new Forward(LOOPBACK, localPort, close);
    }

    private DBWTunnel forward(String host, int port, int localPort)
            throws MigrationException, DBException, IOException {
        DBWHandlerConfiguration own = target.detour().orElseThrow();
        if (!SSH_HANDLER.equals(own.getId())) {
            // Going direct could hand the password to another machine of the same name.
            throw BridgeCode.DBEAVER_NO_ROUTE.failure(host + ":" + port, own.getId());
        }
        DBWHandlerConfiguration handler = new DBWHandlerConfiguration(own);
        handler.setProperty(REMOTE_HOST, host);
        handler.setProperty(REMOTE_PORT, port);
        // The connection's own local port is taken, and an empty local host would listen on every interface.
        handler.setProperty("localHost", LOOPBACK);
        handler.setProperty("localPort", localPort);
        DBWTunnel tunnel = handler.createHandler(DBWTunnel.class);
        tunnel.initializeHandler(
                Monitors.of(Progress.NONE),
                handler,
                new DBPConnectionConfiguration(target.container().getConnectionConfiguration()));
        return tunnel;
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
