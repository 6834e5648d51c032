package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.record.RecordCode;
import io.es2doris.core.record.Resumption;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns recorded tables into jobs that can run, asking for the secrets and the consent that they lack. */
record Resumer(Migration doris, SourceSecrets secrets, Dialogs dialogs) {
    private static final Set<Code> QUESTIONS =
            Set.of(RecordCode.RECORDED_SETTING_UNTRUSTED, RecordCode.RECORDED_ADDRESS_UNTRUSTED);

    /** Fails as cancelled if the user declines. One whose record is damaged is among them, and its job says so. */
    List<Resumption> resume(List<String> tables, Job own, Progress progress) throws MigrationException {
        Map<Job, List<String>> bySecrets = new LinkedHashMap<>();
        List<Resumption> first = read(tables, own, progress);
        if (first.stream().allMatch(one -> one.obstacles().isEmpty())) {
            return first;
        }
        for (Resumption one : first) {
            Job supplied = secrets.supply(one.settings(), one.missingSecrets(), dialogs);
            bySecrets.computeIfAbsent(supplied, any -> new ArrayList<>()).addAll(one.tables());
        }
        List<Resumption> all = new ArrayList<>();
        for (Map.Entry<Job, List<String>> group : bySecrets.entrySet()) {
            all.addAll(agreed(group.getValue(), own, group.getKey(), progress));
        }
        return all;
    }

    private List<Resumption> agreed(List<String> tables, Job own, Job supplied, Progress progress)
            throws MigrationException {
        List<Resumption> found = read(tables, own.overlay(supplied), progress);
        List<Diagnostic> doubts = found.stream()
                .flatMap(one -> one.doubts().stream())
                .filter(doubt -> QUESTIONS.contains(doubt.code()))
                .distinct()
                .toList();
        if (doubts.isEmpty()) {
            return found;
        }
        Stream<String> causes =
                doubts.stream().map(doubt -> (doubt.field().isEmpty() ? "" : doubt.field() + ": ") + doubt.cause());
        if (!dialogs.confirm(Confirmation.of("record", causes.collect(Collectors.joining("\n\n"))))) {

            throw GeneralCode.CANCELLED.failure("");
        }
        return read(
                tables, own.overlay(supplied).with(JobKeys.TRUST, found.get(0).code()), progress);
    }

    /** The record may have been written by others, so it is not given this machine's environment to read. */
    private List<Resumption> read(List<String> tables, Job own, Progress progress) throws MigrationException {
        return doris.with(doris.job().overlay(own)).resume(tables, Map.of(), progress);
    }
}
