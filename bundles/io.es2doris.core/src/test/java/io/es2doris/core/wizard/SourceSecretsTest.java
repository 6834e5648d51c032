package io.es2doris.core.wizard;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.SourceKeys;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceSecretsTest {
    private final Deque<Dialogs.Secret> answers = new ArrayDeque<>();
    private final Dialogs typing = (Dialogs) Proxy.newProxyInstance(
            Dialogs.class.getClassLoader(),
            new Class<?>[] {Dialogs.class},
            (proxy, method, arguments) -> Optional.ofNullable(answers.poll()));

    @TempDir
    Path folder;

    private static Job job(String url) throws MigrationException {
        return JobFile.parse("job", "source: {url: '" + url + "', user: ann, password: '${ES_PASSWORD}'}", Map.of());
    }

    private String password(SourceSecrets secrets, Job job, Dialogs.Secret... typed) throws MigrationException {
        answers.addAll(List.of(typed));
        return secrets.supply(job, List.of(SourceKeys.PASSWORD), typing).text(SourceKeys.PASSWORD);
    }

    @Test
    void aSecretLastsForTheSittingAndLongerOnlyOnRequest() throws MigrationException {
        Host host = new OfflineHost(folder);
        Job job = job("https://search");
        SourceSecrets first = new SourceSecrets(host);

        assertEquals("once", password(first, job, new Dialogs.Secret("once", false)));
        assertEquals("once", password(first, job));
        assertEquals("kept", password(new SourceSecrets(host), job, new Dialogs.Secret("kept", true)));
        assertEquals("kept", password(new SourceSecrets(host), job));
        assertThrows(MigrationException.class, () -> password(first, job("https://elsewhere")));
    }

    @Test
    void aSavedSourcesSecretServesUntilItIsRefused() throws MigrationException {
        Host host = new OfflineHost(folder);
        Job job = job("https://search");
        Draft draft = new Draft(host);
        draft.start(job.with(SourceKeys.PASSWORD, "saved"));
        draft.remembered().saveSource("Live", true);
        SourceSecrets secrets = new SourceSecrets(host);
        assertEquals("saved", password(secrets, job));

        secrets.forgetIfRefused(
                job, RunReport.failed(List.of("orders"), ClusterCode.CLUSTER_LOGIN_REFUSED.at("", "", "", "")));

        assertEquals("changed", password(secrets, job, new Dialogs.Secret("changed", false)));
    }

    @Test
    void whatAnEarlierReleaseKeptForATaskIsFound() throws MigrationException {
        Host host = new OfflineHost(folder, Map.of("task source.password https://search ann ", "old"));

        assertEquals("old", password(new SourceSecrets(host), job("https://search")));
    }
}
