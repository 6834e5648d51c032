package io.es2doris.core.schema;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TableOptions;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.row.RowCode;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.types.DorisType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Tries the types that the user chose on the documents that the profile kept, by the copy's own conversion. */
final class ChosenTypes {
    private static final Set<Code> MISFITS = Set.of(
            RowCode.RESCUED_MALFORMED,
            RowCode.RESCUED_OUT_OF_RANGE,
            RowCode.RESCUED_DIGITS,
            RowCode.RESCUED_TIME_DIGITS);

    private ChosenTypes() {}

    static List<Diagnostic> misfits(TablePlan table, TableOptions options, Profile profile) {
        Map<String, Column> chosen = new HashMap<>();
        table.columns().stream()
                .filter(column -> isChosen(column, options))
                .forEach(column -> chosen.put(column.path(), column));
        if (chosen.isEmpty() || profile.sample().isEmpty() || table.hasErrors()) {
            return List.of();
        }
        return SampleRows.of(table, profile.sample()).diagnostics().stream()
                .filter(found -> MISFITS.contains(found.code()))
                .flatMap(found -> Stream.ofNullable(chosen.get(found.field())))
                .distinct()
                .map(column -> JobCode.CHOSEN_TYPE_TOO_NARROW.at(
                        column.path(), profile.sample().size(), column.type().sql()))
                .toList();
    }

    private static boolean isChosen(Column column, TableOptions options) {
        return column.content() instanceof Content.Value value
                && (options.column(value).type().isPresent()
                        || options.types().containsKey(value.field().type())
                        || column.type().scalar() == DorisType.Plain.IPV4);
    }
}
