package io.es2doris.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.DorisVersion;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A Doris that only counts, yet can be verified. It takes Stream Loads and INSERTs itself and answers for their count.
 * All other SQL goes to the double, which is first given the rows that a query asks for.
 */
final class Sink implements AutoCloseable {
    private static final int QUERY = 3;
    private static final int LONGEST_HEAD = 64 << 10;
    private static final String TABLE = "`[^`]+`\\.`([^`]+)`";
    private static final Pattern INSERT =
            Pattern.compile("(INSERT INTO " + TABLE + ") WITH LABEL \\S+( \\([^)]*\\) VALUES )");
    private static final Pattern COUNT = Pattern.compile("SELECT COUNT\\(\\*\\) FROM " + TABLE);
    private static final Pattern READ = Pattern.compile(" FROM " + TABLE + "(?: WHERE `_id` IN \\((.*)\\))?$");
    private static final Pattern LITERAL = Pattern.compile("'([^']*)'");

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final KeptRows rows = new KeptRows();
    private final Port loadPort;
    private final Port sqlPort;
    private volatile DorisDouble doris = DorisDouble.start(DorisVersion.V3_0);

    Sink() throws IOException {
        loadPort = new Port(new LoadService(rows));
        sqlPort = new Port(this::serveSql);
    }

    /** Who has no password, and may do anything. */
    String user() {
        return "root";
    }

    String database() {
        return doris.database();
    }

    int sqlPort() {
        return sqlPort.number();
    }

    int loadPort() {
        return loadPort.number();
    }

    /** In all tables. */
    long count() {
        return rows.count();
    }

    /** The collection is so that one run's garbage costs the next no processor time. */
    void empty() {
        doris.close();
        doris = DorisDouble.start(DorisVersion.V3_0);
        rows.clear();
        System.gc();
    }

    /** A packet of the MySQL protocol starts with its length in three bytes and its number; a command's number is 0. */
    private void serveSql(Socket socket) throws IOException, InterruptedException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        try (Socket server = Port.join(socket, doris.port())) {
            while (!socket.isClosed()) {
                int header = Integer.reverseBytes(in.readInt());
                byte[] packet = new byte[header & 0xffffff];
                in.readFully(packet);
                if (header >>> 24 == 0 && packet[0] == QUERY) {
                    query(packet, socket.getOutputStream(), server.getOutputStream());
                } else {
                    send(server.getOutputStream(), header >>> 24, packet);
                }
            }
        }
    }

    private void query(byte[] packet, OutputStream client, OutputStream server)
            throws IOException, InterruptedException {
        Matcher insert = INSERT.matcher(new String(packet, 1, Math.min(packet.length - 1, LONGEST_HEAD), ISO_8859_1));
        if (insert.lookingAt()) {
            long count = rows.addTuples(insert.group(2), insert.group(1) + insert.group(3), packet, 1 + insert.end());
            // OK, the rows affected in eight bytes, no insert id, autocommit, no warnings.
            ByteBuffer done = little(15).put((byte) 0).put((byte) 0xfe).putLong(count);
            send(client, 1, done.put((byte) 0).putShort((short) 2).array());
            return;
        }
        String sql = new String(packet, 1, packet.length - 1, ISO_8859_1);
        Matcher count = COUNT.matcher(sql);
        Matcher read = READ.matcher(sql);
        if (count.matches()) {
            sql = "SELECT " + rows.count(count.group(1));
        } else if (sql.startsWith("SELECT") && read.find()) {
            store(read.group(1), read.group(2) == null ? hash -> true : hashesOf(read.group(2))::contains);
        }
        send(server, 0, ((char) QUERY + sql).getBytes(ISO_8859_1));
    }

    private static Set<Integer> hashesOf(String literals) {
        return LITERAL.matcher(literals)
                .results()
                .map(literal -> literal.group(1).hashCode())
                .collect(Collectors.toSet());
    }

    /** By the route that they came, so that the double reads them as Doris would have. */
    private void store(String table, IntPredicate idHash) throws IOException, InterruptedException {
        for (Map.Entry<String, List<String>> found : rows.take(table, idHash).entrySet()) {
            if (found.getKey().isEmpty()) {
                load(table, String.join("\n", found.getValue()));
            } else {
                doris.execute(found.getKey() + String.join(",", found.getValue()));
            }
        }
    }

    private void load(String table, String lines) throws IOException, InterruptedException {
        URI uri = URI.create("http://%s:%d/api/%s/%s/_stream_load"
                .formatted(Port.HOST, doris.backendPorts().get(0), database(), table));
        String login = Base64.getEncoder().encodeToString((user() + ":").getBytes(ISO_8859_1));
        HttpRequest request = HttpRequest.newBuilder(uri)
                .headers("Authorization", "Basic " + login, "format", "json", "read_json_by_line", "true")
                .PUT(HttpRequest.BodyPublishers.ofString(lines))
                .build();
        client.send(request, HttpResponse.BodyHandlers.discarding());
    }

    private static void send(OutputStream out, int number, byte[] packet) throws IOException {
        out.write(little(Integer.BYTES + packet.length)
                .putInt(packet.length | number << 24)
                .put(packet)
                .array());
    }

    private static ByteBuffer little(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void close() throws IOException {
        doris.close();
        try (loadPort) {
            sqlPort.close();
        }
    }
}
