package io.es2doris.ui;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.DraftReader;
import io.es2doris.testkit.Certificates;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReachAndRememberTest extends WizardFixture {
    /** The search server behind a certificate of an unknown authority. */
    private HttpsServer behindTls(AtomicInteger requests) throws Exception {
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(
                new HttpsConfigurator(Certificates.create(folder).serverContext()));
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            byte[] reply =
                    search().get(exchange.getRequestURI().toString()).toString().getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
            exchange.close();
        });
        server.start();
        return server;
    }

    @Test
    void anUnknownCertificateIsUsedOnlyOnceItsFingerprintIsTrusted() throws Exception {
        AtomicInteger requests = new AtomicInteger();
        HttpsServer server = behindTls(requests);
        try {
            Screen wizard = open().type(
                            "Address",
                            "https://127.0.0.1:" + server.getAddress().getPort());
            Screen.answerNextQuestion("Cancel");
            wizard.press("Test Connection").awaitText("not signed by an authority");
            assertEquals(0, requests.get());

            CompletableFuture<String> question = Screen.answerNextQuestion("Trust This Certificate");
            wizard.press("Test Connection").awaitText("Connected to OpenSearch");

            assertTrue(wizard.typed("Trusted fingerprint").length() >= 64);
            assertTrue(question.join().contains(wizard.typed("Trusted fingerprint")));
        } finally {
            server.stop(0);
        }
    }

    @Test
    void theLastSourceReturnsWithThePasswordThatWasKept() {
        orders();
        Screen first =
                open().type("Address", search().url()).type("User", "ann").type("Password", "secret");
        Screen.answerNextQuestion(
                prompt -> prompt.typeInFirstBox("Live").press("Keep its password or key in secure storage"), "OK");
        first.press("Save").press("Next").shell().dispose();

        Screen second = open();

        assertEquals(
                List.of("Live", search().url(), "ann", "secret"),
                Stream.of("Saved source", "Address", "User", "Password")
                        .map(second::typed)
                        .toList());
        second.press("Forget");
        assertEquals(Map.of(), host.kept);
    }

    @Test
    void theCommandLineHoldsNoPassword() {
        String index = orders();
        Screen wizard = open().type("Address", search().url())
                .type("User", "ann")
                .type("Password", "hunter2")
                .press("Next");
        wizard.type("Filter", index).tick("Indices", index).press("Next");

        CompletableFuture<String> shown = Screen.answerNextQuestion("Close");
        wizard.menu("Export", "Command Line");

        assertTrue(
                shown.join()
                        .contains("es2doris copy --es-url " + search().url() + " --es-user ann --es-index " + index),
                shown.join());
        assertTrue(shown.join().contains("ES_PASSWORD"));
        assertFalse(shown.join().contains("hunter2"));
    }

    @Test
    void theLoadAddressesOfAJobForAnotherDorisAreDropped() throws Exception {
        Draft draft = new Draft(host);
        draft.start(JobFile.parse(
                        "job",
                        "{doris: {host: elsewhere}, copy: {enabled: true, backends: ['elsewhere:8040'], readers: 2}}",
                        Map.of())
                .with(SourceKeys.URL, search().url()));
        orders();

        CompletableFuture.runAsync(() -> assertDoesNotThrow(() -> new DraftReader(draft).list(Progress.NONE)))
                .join();

        assertEquals(
                List.of("", "2", doris.host()),
                Stream.of(CopyKeys.BACKENDS, CopyKeys.READERS, JobKeys.DORIS_HOST)
                        .map(draft.job()::text)
                        .toList());
    }
}
