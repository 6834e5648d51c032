package io.es2doris.core.diagnostic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Diagnostics of one code shown as one entry, so that a wide mapping gives a screenful. */
public record DiagnosticGroup(List<Diagnostic> members) {
    private static final int WORDINGS_SHOWN = 3;
    private static final int FIELDS_SHOWN = 4;
    private static final Texts TEXTS = Texts.beside(DiagnosticGroup.class);

    public DiagnosticGroup {
        members = List.copyOf(members);
    }

    /** Worst first. Equal wordings are joined; a code with many wordings becomes a single group. */
    public static List<DiagnosticGroup> of(List<Diagnostic> diagnostics) {
        Map<Code, Map<String, List<Diagnostic>>> byCode = new LinkedHashMap<>();
        for (Diagnostic diagnostic : diagnostics) {
            byCode.computeIfAbsent(diagnostic.code(), code -> new LinkedHashMap<>())
                    .computeIfAbsent(diagnostic.cause() + diagnostic.fix(), wording -> new ArrayList<>())
                    .add(diagnostic);
        }
        List<DiagnosticGroup> groups = new ArrayList<>();
        for (Map<String, List<Diagnostic>> wordings : byCode.values()) {
            List<Diagnostic> all =
                    wordings.values().stream().flatMap(List::stream).toList();
            (wordings.size() > WORDINGS_SHOWN ? List.of(all) : wordings.values())
                    .forEach(same -> groups.add(new DiagnosticGroup(same)));
        }
        groups.sort(Comparator.comparing(group -> group.first().severity(), Comparator.reverseOrder()));
        return groups;
    }

    public Diagnostic first() {
        return members.get(0);
    }

    /** The first member in full, then the other fields. */
    public String message() {
        List<String> others =
                members.stream().map(Diagnostic::field).distinct().skip(1).toList();
        return others.isEmpty()
                ? first().message()
                : first().message() + " " + TEXTS.get("likewise", Texts.list(others, FIELDS_SHOWN));
    }

    /** One line for a terminal or a text report. Control characters from a name cannot forge another line. */
    public String line() {
        return first().severity().label() + " " + first().code().name() + " " + Texts.oneLine(message());
    }
}
