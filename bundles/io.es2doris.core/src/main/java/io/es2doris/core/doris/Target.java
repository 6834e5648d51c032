package io.es2doris.core.doris;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.net.Route;
import java.sql.Connection;
import java.util.Optional;

/** A Doris connection that the user has: one of DBeaver's, or an address given on the command line. */
public interface Target {
    enum Access {
        CREATE_TABLES,
        LOAD_DATA
    }

    /** The front end's host as {@link #route} knows it, and the credentials for its HTTP port. */
    record Login(String host, int port, String user, String password) {
        @Override
        public String toString() {
            return user + "@" + host + ":" + port;
        }
    }

    /** A new connection that nobody else uses; the caller closes it. */
    Connection connect(Progress progress) throws MigrationException;

    /** Stays the same from one run to the next. */
    String id();

    /** As the user knows it. */
    String name();

    /** Complete only once connected, since a password may be typed at a prompt. */
    Login login();

    /** False on a read-only connection. Ask at the moment of running. */
    default boolean permits(Access access) {
        return true;
    }

    /** Why it may not be used for this, if it may not. Known without connecting. */
    default Optional<Diagnostic> refusal(Access access) {
        return permits(access) ? Optional.empty() : Optional.of(DorisCode.CONNECTION_READ_ONLY.at(name()));
    }

    default void require(Access access) throws MigrationException {
        MigrationException.throwAny(refusal(access).stream().toList());
    }

    /** True on a production connection. */
    default boolean needsConfirmation() {
        return false;
    }

    default Route route() {
        return Route.DIRECT;
    }

    /** Tells whoever shows this connection's tables that they changed. Not on the UI thread. */
    default void refresh(Progress progress) {}
}
