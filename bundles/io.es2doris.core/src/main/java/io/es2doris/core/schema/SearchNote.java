package io.es2doris.core.schema;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.Content;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.TableKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Says which searches a table's settings are there for. */
public enum SearchNote implements Code {
    NEEDED_BY_SEARCH;

    @Override
    public Severity severity() {
        return Severity.NOTE;
    }

    /** @param job as one source sees it */
    static List<Diagnostic> of(Job job) {
        List<Diagnostic> notes = new ArrayList<>();
        job.byName(TableKeys.NEEDED_BY).forEach((field, searches) -> {
            List<String> settings = job.settings().stream()
                    .map(setting -> List.of(setting.key().general(), String.join(", ", setting.texts())))
                    .filter(setting -> field.equals(Content.Meta.ID.columnName())
                            ? setting.get(0).equals(TableKeys.INCLUDE_ID.general())
                            : setting.get(0)
                                    .matches("table\\.columns\\." + Pattern.quote(field)
                                            + "\\.(index|flatten|child_table)"))
                    .map(setting -> setting.get(0).replaceFirst(".*\\.", "") + ": " + setting.get(1))
                    .toList();
            if (!settings.isEmpty()) {
                notes.add(NEEDED_BY_SEARCH.at(field, String.join(", ", settings), Texts.oneLine(searches)));
            }
        });
        return notes;
    }
}
