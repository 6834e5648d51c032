package io.es2doris.core.convert;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What {@link Convert} did.
 *
 * @param output for standard output; empty if it all went to files
 * @param report the batch report; empty unless the job has an output folder
 */
public record Conversion(Plan plan, List<TableResult> results, String output, String report) {
    /** One source's diagnostics; or, with no source, the job's. */
    public record Section(String source, List<Diagnostic> diagnostics) {}

    /** The job's section, then one for each table. */
    public List<Section> sections() {
        Map<String, List<Diagnostic>> applied = results.stream()
                .collect(Collectors.toMap(result -> result.table().table(), TableResult::diagnostics));
        List<Section> sections = new ArrayList<>(List.of(new Section("", plan.diagnostics())));
        for (TablePlan table : plan.tables()) {
            List<Diagnostic> all = Lists.concat(table.diagnostics(), applied.getOrDefault(table.name(), List.of()));
            sections.add(
                    new Section(table.source().name(), all.stream().distinct().toList()));
        }
        return sections;
    }

    public Severity severity() {
        return Severity.worstOf(sections().stream()
                .flatMap(section -> section.diagnostics().stream())
                .toList());
    }
}
