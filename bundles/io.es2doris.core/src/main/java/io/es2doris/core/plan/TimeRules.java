package io.es2doris.core.plan;

import io.es2doris.core.document.DateReader;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.settings.TableKeys;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** Says how times that documents write without a zone are read, where the user may expect otherwise. */
record TimeRules(TableDraft draft) {
    void check() {
        ZoneId local = draft.job.value(TableKeys.SOURCE_TIME_ZONE);
        boolean shifted = !draft.job.value(TableKeys.TIME_ZONE).normalized().equals(ZoneOffset.UTC);
        for (Field field : draft.columns.stream()
                .filter(column -> !column.part().isDerived())
                .flatMap(column -> column.field().stream())
                .distinct()
                .toList()) {
            if (!local.normalized().equals(ZoneOffset.UTC)) {
                // Only a column of single times is converted.
                field.tree()
                        .filter(inner -> inner.type().equals("date_range")
                                || (inner.kind().isDate() && !inner.equals(field)))
                        .filter(inner -> !DateReader.isDateOnly(inner))
                        .forEach(inner -> draft.report(PlanCode.LOCAL_TIME_NOT_APPLIED, inner.path()));
            } else if (draft.forCopy && field.kind().isDate() && !draft.job.has(TableKeys.SOURCE_TIME_ZONE)) {
                List<String> formats = DateReader.formats(field);
                boolean mixed = formats.stream().anyMatch(format -> format.contains("epoch_"));
                formats.stream()
                        .filter(format -> (shifted || mixed) && format.contains("HH") && !Zones.isInPattern(format))
                        .findFirst()
                        .ifPresent(format -> draft.report(PlanCode.TIMES_WITHOUT_ZONE, field.path(), format));
            }
        }
    }
}
