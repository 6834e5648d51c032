package io.es2doris.core.doris;

import java.util.regex.Pattern;

/** Doris has no error code for a server that is down: it calls that an analysis error, and only its words tell. */
public final class Absence {
    private static final Pattern WORDS = Pattern.compile(
            "no (available|alive|queryable) (backend|BE\\b|replica|worker)|no (scanNode )?backend (load )?available"
                    + "|(alive|succ) replica num|not alive|in (the )?black ?list|(backend \\S+|host) is down"
                    + "|backend is offline|unavailable backend|no backend nodes"
                    + "|RpcException|send fragments failed|UNAVAILABLE: |connection refused|not connected to"
                    + "|Failed to get query fragments context|socket is closed by peer|(master FE|node catalog) is not ready",
            Pattern.CASE_INSENSITIVE);

    private Absence() {}

    /** Whether the message is about a back end, a replica, a quorum or the master that may come back. */
    public static boolean isSaidIn(String message) {
        return WORDS.matcher(message).find();
    }
}
