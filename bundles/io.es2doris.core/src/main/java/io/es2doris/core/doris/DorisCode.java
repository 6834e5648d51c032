package io.es2doris.core.doris;

import static io.es2doris.core.diagnostic.Severity.ERROR;
import static io.es2doris.core.diagnostic.Severity.NOTE;
import static io.es2doris.core.diagnostic.Severity.WARNING;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Severity;
import java.util.regex.Pattern;

public enum DorisCode implements Code {
    DORIS_UNREACHABLE(ERROR),
    DORIS_LOGIN_REFUSED(ERROR),
    NOT_DORIS(ERROR),
    DORIS_TOO_OLD(ERROR),
    DORIS_VERSION_UNKNOWN(NOTE),
    BACKENDS_UNKNOWN(NOTE),
    NO_LIVE_BACKEND(ERROR),
    NO_DEFAULT_BACKEND(ERROR),
    DORIS_NODE_ABSENT(ERROR),
    DORIS_PACKET_TOO_LARGE(ERROR),
    DORIS_REFUSED(ERROR),
    DORIS_CONNECTION_LOST(ERROR),
    DORIS_NO_ANSWER(ERROR),
    SCHEMA_CHANGE_FAILED(ERROR),
    EXISTING_KIND_DIFFERS(ERROR),
    EXISTING_TYPE_DIFFERS(ERROR),
    EXISTING_COLUMN_REQUIRED(ERROR),
    EXISTING_COLUMN_HAS_DEFAULT(ERROR),
    EXISTING_LACKS_SEQUENCE(ERROR),
    EXISTING_FROM_OTHER_SOURCE(WARNING),
    EXISTING_LACKS_INDEXES(NOTE),
    INDEX_NOT_ADDED(NOTE),
    CONNECTION_READ_ONLY(ERROR),
    TOO_FEW_BACKENDS(ERROR),
    TABLE_CREATED(NOTE),
    TABLE_EXISTS(NOTE),
    TABLE_NEEDS_ALTER(WARNING),
    TABLE_ALTERED(NOTE),
    TABLE_CANNOT_HOLD(ERROR);

    /** Doris has no error code for a server that is down: it calls that an analysis error, and only its words tell. */
    public static final Pattern ABSENCE = Pattern.compile(
            "no (available|alive|queryable) (backend|BE\\b|replica|worker)|no (scanNode )?backend (load )?available"
                    + "|(alive|succ) replica num|not alive|in (the )?black ?list|(backend \\S+|host) is down"
                    + "|backend is offline|unavailable backend|no backend nodes"
                    + "|RpcException|send fragments failed|UNAVAILABLE: |connection refused|not connected to"
                    + "|Failed to get query fragments context|socket is closed by peer|(master FE|node catalog) is not ready",
            Pattern.CASE_INSENSITIVE);

    private final Severity severity;

    DorisCode(Severity severity) {
        this.severity = severity;
    }

    @Override
    public Severity severity() {
        return severity;
    }
}
