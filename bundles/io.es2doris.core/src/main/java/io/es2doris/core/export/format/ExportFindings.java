package io.es2doris.core.export.format;

import io.es2doris.core.diagnostic.Diagnostic;
import java.util.Set;

/**
 * What making an export finds.
 *
 * @param losses what the other tool would damage or leave behind, field by field
 */
public record ExportFindings(Set<Diagnostic> remarks, Set<Diagnostic> losses) {
    public void add(Diagnostic remark) {
        remarks.add(remark);
    }

    public void lose(Diagnostic loss) {
        losses.add(loss);
    }
}
