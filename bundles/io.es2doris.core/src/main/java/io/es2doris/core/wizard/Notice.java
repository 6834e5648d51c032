package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.DiagnosticGroup;
import io.es2doris.core.diagnostic.Severity;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Something to read, in the words of the wizard's controls.
 *
 * @param field what it is about; may be empty
 */
public record Notice(Severity severity, String field, String text) {
    public static Notice note(String text) {
        return new Notice(Severity.NOTE, "", text);
    }

    static Notice warning(String text) {
        return new Notice(Severity.WARNING, "", text);
    }

    public static Notice of(Diagnostic found) {
        return new Notice(
                found.severity(),
                found.field(),
                Advice.reworded(found).message().strip());
    }

    /** The worst first, like ones joined, and each with the code under which the manual lists it. */
    public static List<Notice> all(List<Diagnostic> diagnostics) {
        return DiagnosticGroup.of(diagnostics.stream().map(Advice::reworded).toList()).stream()
                .map(group -> new Notice(
                        group.first().severity(),
                        group.first().field(),
                        group.message().strip() + " (" + group.first().code().name() + ")"))
                .toList();
    }

    static String paragraphs(List<Diagnostic> diagnostics) {
        return all(diagnostics).stream().map(Notice::text).collect(Collectors.joining("\n\n"));
    }
}
