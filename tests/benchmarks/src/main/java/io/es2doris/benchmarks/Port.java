package io.es2doris.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** A loopback port with a thread for each connection. */
final class Port implements AutoCloseable {
    static final String HOST = "127.0.0.1";
    static final int BUFFER = 256 << 10;

    interface Handler {
        void serve(Socket client) throws IOException, InterruptedException;
    }

    /** Is told of bytes before they pass. */
    interface Gate {
        void pass(int bytes) throws InterruptedException;
    }

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getByName(HOST));

    Port(Handler handler) throws IOException {
        start(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                start(() -> {
                    try (client) {
                        client.setTcpNoDelay(true);
                        handler.serve(client);
                    }
                });
            }
        });
    }

    /** Connects to another port, whose replies then go straight to the client. */
    static Socket join(Socket client, int target) throws IOException {
        return join(client, target, bytes -> {});
    }

    static Socket join(Socket client, int target, Gate replies) throws IOException {
        Socket server = new Socket(HOST, target);
        server.setTcpNoDelay(true);
        start(() -> {
            try (client) {
                pump(server.getInputStream(), client.getOutputStream(), replies);
            }
        });
        return server;
    }

    static void pump(InputStream in, OutputStream out, Gate gate) throws IOException, InterruptedException {
        byte[] buffer = new byte[BUFFER];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            gate.pass(count);
            out.write(buffer, 0, count);
        }
    }

    private static void start(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException | InterruptedException e) {
                System.getLogger(Port.class.getName()).log(System.Logger.Level.DEBUG, "A connection ended", e);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    int number() {
        return listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
