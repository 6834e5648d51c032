package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import java.util.List;

/**
 * What was done with a file.
 *
 * @param findings what the user should read about it; may be empty
 */
public record FileReport(String summary, String findings) {
    static FileReport of(String key, Object file, List<Diagnostic> diagnostics) {
        return new FileReport(
                Texts.beside(FileReport.class).get("report." + key, file), Notice.paragraphs(diagnostics));
    }
}
