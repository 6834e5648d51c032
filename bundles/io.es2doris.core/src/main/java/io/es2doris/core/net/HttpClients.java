package io.es2doris.core.net;

import java.net.http.HttpClient;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;

/** Starts and stops HTTP/1.1 clients. */
public final class HttpClients {
    private static final String SELECTOR = "-SelectorManager";
    private static final Executor WORKERS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "es2doris-http");
        thread.setDaemon(true);
        return thread;
    });

    private HttpClients() {}

    /** With the JVM's own TLS, unless it is given another. */
    public static HttpClient.Builder secure() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    }

    /** For {@code http:} addresses only. It skips setting TLS up, which is the slowest step of a command's start. */
    public static HttpClient.Builder plain() {
        return secure().sslContext(new SSLContext(null, null, "none") {})
                .sslParameters(new SSLParameters())
                .executor(HttpClients::dispatch);
    }

    /**
     * With nothing to decrypt, handing each buffer to another thread costs more than the work on it. A request's start
     * still gets a thread, since looking a host up can hang.
     */
    private static void dispatch(Runnable task) {
        if (Thread.currentThread().getName().endsWith(SELECTOR)) {
            task.run();
        } else {
            WORKERS.execute(task);
        }
    }

    /**
     * Ends a client's thread and its idle connections. Java 17 has no method for that: it leaves them to the collector,
     * and a JVM that exits first waits 0.3 s for the thread. A Java that names it otherwise still does so.
     */
    public static void stop(HttpClient client) {
        String name = client.toString().replaceFirst(".*\\((\\d+)\\)", "HttpClient-$1" + SELECTOR);
        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals(name))
                .forEach(Thread::interrupt);
    }
}
