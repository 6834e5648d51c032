package io.es2doris.core.copy;

import io.es2doris.core.compare.Finding;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.compare.Verifier;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.types.Model;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a verification means for the copy that it follows. A source that lives on can explain some differences. */
final class CopyVerdict {
    private CopyVerdict() {}

    /** @param deletesExpected whether the source is known to live on, so that copied documents may have been deleted */
    static List<Diagnostic> ofWholeSource(Verification found, TablePlan table, boolean deletesExpected) {
        Set<Code> errors = found.diagnostics().stream()
                .filter(Diagnostic::isError)
                .map(Diagnostic::code)
                .collect(Collectors.toSet());
        long surplus = found.rows() - (found.documents() - found.rejected() - found.collapsed());
        // Counts alone cannot tell deleted documents from doubled rows, which only a UNIQUE table rules out.
        boolean onlyExtra = errors.equals(Set.of(VerifyCode.VERIFY_EXTRA))
                || (errors.equals(Set.of(VerifyCode.VERIFY_COUNTS_DIFFER))
                        && surplus > 0
                        && table.layout().model() == Model.UNIQUE);
        if (!deletesExpected || !onlyExtra) {
            return without(found, Set.of());
        }
        List<Diagnostic> diagnostics = without(found, errors);
        long deleted = errors.contains(VerifyCode.VERIFY_EXTRA) ? found.count(Finding.Kind.EXTRA) : surplus;
        diagnostics.add(CopyCode.DELETES_NOT_COPIED.at(found.table().toString(), Texts.count(deleted)));
        return diagnostics;
    }

    /** Of the documents that have not been written since they were read. They only get fewer, and each must have its row. */
    static List<Diagnostic> ofUnchangedDocuments(Verification found, TablePlan table) {
        Set<Code> explained = new HashSet<>(Set.of(VerifyCode.VERIFY_SOURCE_CHANGED, VerifyCode.VERIFY_OTHER_ROWS));
        if (Verifier.mayCollapse(table)) {
            // The row may be that of another document with the same key, which has changed since.
            explained.add(VerifyCode.VERIFY_DIFFERING);
        }
        List<Diagnostic> diagnostics = without(found, explained);
        diagnostics.add(CopyCode.VERIFY_INCONCLUSIVE.at(found.table().toString()));
        return diagnostics;
    }

    /** The copy reports its rejects itself. */
    private static List<Diagnostic> without(Verification found, Set<Code> codes) {
        return found.diagnostics().stream()
                .filter(diagnostic ->
                        diagnostic.code() != VerifyCode.VERIFY_REJECTED && !codes.contains(diagnostic.code()))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
