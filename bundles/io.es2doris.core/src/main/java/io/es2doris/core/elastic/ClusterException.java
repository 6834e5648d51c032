package io.es2doris.core.elastic;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import java.util.Optional;
import java.util.Set;

/** A request failed, with what a caller needs to choose between retrying, going without and stopping. */
public final class ClusterException extends MigrationException {
    private static final long serialVersionUID = 1L;
    private static final Set<Integer> PASSING_STATUSES = Set.of(429, 502, 503, 504);
    private static final Set<Code> PASSING_FAULTS = Set.of(
            ClusterCode.CLUSTER_HOST_UNKNOWN,
            ClusterCode.CLUSTER_UNREACHABLE,
            ClusterCode.CLUSTER_SOCKS_FAILED,
            ClusterCode.CLUSTER_TIMEOUT,
            ClusterCode.CLUSTER_CONNECTION_LOST,
            ClusterCode.CLUSTER_BUSY,
            ClusterCode.CLUSTER_PARTIAL_RESULT);

    private final int status;
    private final String errorType;
    private final String reason;
    private final String fingerprint;

    ClusterException(Diagnostic diagnostic) {
        this(diagnostic, 0, "", "", "");
    }

    ClusterException(Diagnostic diagnostic, int status, String errorType, String reason, String fingerprint) {
        super(diagnostic);
        this.status = status;
        this.errorType = errorType;
        this.reason = reason;
        this.fingerprint = fingerprint;
    }

    /** The HTTP status; 0 if there was none. */
    public int status() {
        return status;
    }

    /** The root cause's type, such as {@code index_not_found_exception}; empty if the reply named none. */
    public String errorType() {
        return errorType;
    }

    /** The server's own words, or else ours. */
    public String reason() {
        return reason.isEmpty() ? diagnostic().cause() : reason;
    }

    /** The cluster is short of memory or threads: wait, and ask for less. */
    public boolean isBusy() {
        return is(ClusterCode.CLUSTER_BUSY);
    }

    /** The same request may well succeed later. */
    public boolean isTransient() {
        return PASSING_STATUSES.contains(status)
                || PASSING_FAULTS.contains(diagnostic().code());
    }

    /** For a certificate that was not accepted, the SHA-256 fingerprint under which it would be. */
    public Optional<String> fingerprint() {
        return Optional.of(fingerprint).filter(text -> !text.isEmpty());
    }
}
