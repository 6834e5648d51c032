package io.es2doris.integration.elastic;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP and SOCKS 5 proxy on loopback that leads to one port there, whatever host is asked for. */
final class ConnectProxy implements AutoCloseable {
    final List<String> heads = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** @param demanded a text without which a request is refused */
    ConnectProxy(int port, String demanded) throws IOException {
        threads.submit(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                threads.submit(() -> serve(client, port, demanded));
            }
            return null;
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    private long serve(Socket client, int port, String demanded) throws IOException {
        try (client;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), port)) {
            int first = client.getInputStream().read();
            if (!(first == 5 ? socks(client, demanded) : http(client, (char) first, demanded))) {
                return 0;
            }
            threads.submit(() -> client.getInputStream().transferTo(server.getOutputStream()));
            return server.getInputStream().transferTo(client.getOutputStream());
        }
    }

    private boolean http(Socket client, char first, String demanded) throws IOException {
        StringBuilder head = new StringBuilder().append(first);
        while (head.indexOf("\r\n\r\n") < 0) {
            head.append((char) client.getInputStream().readNBytes(1)[0]);
        }
        heads.add(head.toString());
        boolean allowed = head.indexOf(demanded) >= 0;
        String reply = allowed
                ? "HTTP/1.1 200 OK"
                : "HTTP/1.1 407 No\r\nProxy-Authenticate: Basic realm=\"p\"\r\nContent-Length: 0";
        client.getOutputStream().write((reply + "\r\n\r\n").getBytes(StandardCharsets.US_ASCII));
        return allowed;
    }

    /** It takes no login, and hosts only by name. */
    private boolean socks(Socket client, String demanded) throws IOException {
        DataInputStream in = new DataInputStream(client.getInputStream());
        in.skipNBytes(in.read());
        client.getOutputStream().write(new byte[] {5, 0});
        in.skipNBytes(4);
        String target = new String(in.readNBytes(in.read()), StandardCharsets.US_ASCII) + ":" + in.readUnsignedShort();
        heads.add("SOCKS " + target);
        boolean allowed = target.contains(demanded);
        client.getOutputStream().write(new byte[] {5, (byte) (allowed ? 0 : 2), 0, 1, 0, 0, 0, 0, 0, 0});
        return allowed;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
