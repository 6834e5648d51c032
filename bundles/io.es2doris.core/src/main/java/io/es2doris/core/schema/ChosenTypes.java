package io.es2doris.core.schema;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.row.RowCode;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.DorisType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tries the types that the user chose on the documents that the profile kept, by the copy's own conversion. */
final class ChosenTypes {
    private static final Set<Code> MISFITS = Set.of(
            RowCode.RESCUED_MALFORMED,
            RowCode.RESCUED_OUT_OF_RANGE,
            RowCode.RESCUED_DIGITS,
            RowCode.RESCUED_TIME_DIGITS);

    private ChosenTypes() {}

    static List<Diagnostic> misfits(TablePlan table, Job job, Profile profile) {
        Map<String, Column> chosen = table.columns().stream()
                .filter(column -> isChosen(column, job))
                .collect(Collectors.toMap(Column::path, column -> column, (first, last) -> last));
        int sampled = profile.sample().size();
        if (chosen.isEmpty() || sampled == 0 || table.hasErrors()) {
            return List.of();
        }
        return SampleRows.of(table, profile.sample()).diagnostics().stream()
                .filter(found -> MISFITS.contains(found.code()))
                .flatMap(found -> Stream.ofNullable(chosen.get(found.field())))
                .distinct()
                .map(column -> JobCode.CHOSEN_TYPE_TOO_NARROW.at(
                        column.path(), sampled, column.type().sql()))
                .toList();
    }

    private static boolean isChosen(Column column, Job job) {
        return column.content() instanceof Content.Value value
                && !value.part().isDerived()
                && (job.has(TableKeys.COLUMN_TYPE.of(value.settingPath()))
                        || job.has(TableKeys.TYPE.of(value.field().type()))
                        || column.type().scalar() == DorisType.Plain.IPV4);
    }
}
