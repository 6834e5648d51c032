package io.es2doris.dbeaver;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.doris.DorisCode;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.eclipse.core.runtime.IStatus;

/** What can go wrong between es2doris and DBeaver. */
enum BridgeCode implements Code {
    DBEAVER_INCOMPATIBLE,
    DBEAVER_NOT_CONNECTED,
    DBEAVER_CONSOLE_FAILED,
    DBEAVER_TABLE_NOT_SHOWN,
    DBEAVER_TABLE_NOT_LISTED,
    DBEAVER_TUNNEL_FAILED,
    DBEAVER_NO_ROUTE,
    DBEAVER_SECRETS_FAILED,
    DBEAVER_TASK_NOT_SAVED,
    DBEAVER_TASK_UNREADABLE,
    DBEAVER_TASK_CONNECTION_GONE;

    @Override
    public Severity severity() {
        return Severity.ERROR;
    }

    /** Calls DBeaver, and reports a failure under this code. Its API may change in any release, so linking can fail. */
    <T> T attempt(String subject, Callable<T> call) throws MigrationException {
        try {
            return call.call();
        } catch (MigrationException e) {
            throw e;
        } catch (Exception e) {
            throw because(subject, e);
        } catch (LinkageError e) {
            throw DBEAVER_INCOMPATIBLE.failure("", e).causedBy(e);
        }
    }

    MigrationException because(String subject, IStatus status) {
        return because(subject, asException(status));
    }

    /** DBeaver turns a chain of causes into nested statuses. */
    private static Throwable asException(IStatus status) {
        IStatus[] causes = status.getChildren();
        return new Exception(
                status.getMessage(),
                causes.length > 0 ? asException(causes[causes.length - 1]) : status.getException());
    }

    MigrationException because(String subject, Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        // A driver says "Communications link failure"; only the root cause says "Connection refused".
        String outer = firstLine(failure);
        String inner = firstLine(root);
        String reason = outer.contains(inner) ? outer : outer + " (" + inner + ")";
        // A run tries again while the network is away, and not after a refused login.
        boolean away = this == DBEAVER_NOT_CONNECTED && root instanceof IOException;
        return (away ? DorisCode.DORIS_UNREACHABLE.failure(subject, reason) : failure(subject, reason + "."))
                .causedBy(failure);
    }

    private static String firstLine(Throwable failure) {
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString())
                .strip()
                .replaceFirst("(?s)[.:]?(\\R.*)?$", "");
    }
}
