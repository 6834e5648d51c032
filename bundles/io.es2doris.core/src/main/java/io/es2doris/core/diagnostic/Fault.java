package io.es2doris.core.diagnostic;

/** What a failure says about trying again. */
public enum Fault {
    /** Another try will not help. */
    LASTING,
    /** It may pass, but the work can do without. */
    MINOR,
    PASSING,
    /** The server is alive, and asks for time. */
    BUSY,
    /** A node of Doris is missing. A front end shuns a back end for 120 s after it is back. */
    ABSENT
}
