package io.es2doris.core.diagnostic;

import java.util.List;

/** Work cannot go on. The message is fit to show as it is, and holds no secret. */
public class MigrationException extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient Diagnostic diagnostic;

    public MigrationException(Diagnostic diagnostic) {
        super(diagnostic.message());
        this.diagnostic = diagnostic;
    }

    /** Throws the first error, if there is one. */
    public static void throwAny(List<Diagnostic> diagnostics) throws MigrationException {
        List<Diagnostic> errors = Severity.ERROR.among(diagnostics);
        if (!errors.isEmpty()) {
            throw new MigrationException(errors.get(0));
        }
    }

    /** What another thread threw, to be thrown on this one. Anything else is a bug, and is thrown at once. */
    public static MigrationException expected(Throwable thrown) {
        if (thrown instanceof MigrationException expected) {
            return expected;
        } else if (thrown instanceof Error error) {
            throw error;
        }
        throw (RuntimeException) thrown;
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }

    /** Whether it has one of these codes. */
    public boolean is(Code... codes) {
        return List.of(codes).contains(diagnostic.code());
    }

    public MigrationException causedBy(Throwable cause) {
        initCause(cause);
        return this;
    }
}
