package io.es2doris.benchmarks;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** A network between a client and a port: it holds requests back, limits the rate of replies, and counts their bytes. */
final class Link implements AutoCloseable {
    static final long UNLIMITED = Long.MAX_VALUE;

    private final long bytesPerSecond;
    private final Port port;
    private final AtomicLong received = new AtomicLong();
    private long freeAt = System.nanoTime();

    /**
     * @param delay of whatever a client sends first, and first after each reply
     * @param bytesPerSecond of all its connections together
     */
    Link(int target, Duration delay, long bytesPerSecond) throws IOException {
        this.bytesPerSecond = bytesPerSecond;
        port = new Port(client -> {
            AtomicBoolean answered = new AtomicBoolean(true);
            Port.Gate replies = bytes -> {
                answered.set(true);
                received.addAndGet(bytes);
                TimeUnit.NANOSECONDS.sleep(reserve(bytes));
            };
            try (Socket server = Port.join(client, target, replies)) {
                Port.pump(client.getInputStream(), server.getOutputStream(), bytes -> {
                    if (answered.getAndSet(false)) {
                        Thread.sleep(delay.toMillis());
                    }
                });
            }
        });
    }

    /** Returns the nanoseconds until these bytes have crossed. */
    private synchronized long reserve(int bytes) {
        long now = System.nanoTime();
        freeAt = now + Math.max(0, freeAt - now) + TimeUnit.SECONDS.toNanos(bytes) / bytesPerSecond;
        return freeAt - now;
    }

    int port() {
        return port.number();
    }

    /** Of replies, since this was last asked. */
    long bytes() {
        return received.getAndSet(0);
    }

    @Override
    public void close() throws IOException {
        port.close();
    }
}
