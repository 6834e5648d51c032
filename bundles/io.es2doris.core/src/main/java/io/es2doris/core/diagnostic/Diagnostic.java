package io.es2doris.core.diagnostic;

import java.util.Collection;

/** Says where, why and what to do. Made by {@link Code#at}. The fix of a note that asks for nothing is empty. */
public record Diagnostic(Code code, String field, String cause, String fix) {
    public Severity severity() {
        return code.severity();
    }

    public boolean isError() {
        return severity() == Severity.ERROR;
    }

    /** Whether any of them has this code. */
    public static boolean any(Collection<Diagnostic> diagnostics, Code code) {
        return diagnostics.stream().anyMatch(found -> found.code.equals(code));
    }

    /** The same, said of another field, file or table. */
    public Diagnostic about(String subject) {
        return new Diagnostic(code, subject, cause, fix);
    }

    public String message() {
        return (field.isEmpty() ? "" : field + ": ") + cause + (fix.isEmpty() ? "" : " " + fix);
    }
}
