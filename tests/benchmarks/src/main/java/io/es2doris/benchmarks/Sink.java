package io.es2doris.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.DorisVersion;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Doris that does no more than it must. It takes Stream Loads and INSERTs itself, and answers for their count and a
 * comparison. All other SQL goes to the double.
 */
final class Sink implements AutoCloseable {
    private static final int QUERY = 3;
    private static final int LONGEST_HEAD = 64 << 10;

    private static final Pattern INSERT =
            Pattern.compile("INSERT INTO `[^`]+`\\.`(?!_?es2doris)[^`]+` WITH LABEL \\S+ \\([^)]*\\) VALUES ");

    private final KeptRows rows = new KeptRows();
    private final ComparisonQueries comparisons = new ComparisonQueries(rows, this::types);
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

    KeptRows rows() {
        return rows;
    }

    private Map<String, String> types(String table) {
        Map<String, String> types = new LinkedHashMap<>();
        doris.select("DESC `" + table + "`")
                .forEach(column -> types.put(
                        String.valueOf(column.get("Field")),
                        String.valueOf(column.get("Type")).toLowerCase(Locale.ROOT)));
        return types;
    }

    private void query(byte[] packet, OutputStream client, OutputStream server) throws IOException {
        String head = new String(packet, 1, Math.min(packet.length - 1, LONGEST_HEAD), ISO_8859_1);
        Matcher insert = INSERT.matcher(head);
        if (head.equals("SYNC") || insert.lookingAt()) {
            long count = head.equals("SYNC") ? 0 : rows.addTuples(packet, 1 + insert.end());
            // OK, the rows affected in eight bytes, no insert id, autocommit, no warnings.
            ByteBuffer done = little(15).put((byte) 0).put((byte) 0xfe).putLong(count);
            send(client, 1, done.put((byte) 0).putShort((short) 2).array());
            return;
        }
        Optional<ComparisonQueries.Answer> answer =
                comparisons.answer(new String(packet, 1, packet.length - 1, ISO_8859_1));
        if (answer.isPresent()) {
            send(answer.get(), new BufferedOutputStream(client, LONGEST_HEAD));
        } else {
            send(server, 0, packet);
        }
    }

    /** Every column is text, and no value has 65,536 bytes. */
    private static void send(ComparisonQueries.Answer answer, OutputStream out) throws IOException {
        byte[] end = {(byte) 0xfe, 0, 0, 2, 0};
        byte[] column = {3, 'd', 'e', 'f', 0, 0, 0, 1, 'c', 1, 'c', 12, 33, 0, -1, 0, 0, 0, (byte) 0xfe, 0, 0, 0, 0, 0};
        int number = 1;
        send(out, number++, new byte[] {(byte) answer.columns()});
        for (int i = 0; i < answer.columns(); i++) {
            send(out, number++, column);
        }
        send(out, number++, end);
        ByteBuffer row = little(LONGEST_HEAD);
        for (Iterator<List<@Nullable String>> each = answer.rows().iterator(); each.hasNext(); ) {
            row.clear();
            for (String value : each.next()) {
                if (value == null) {
                    row.put((byte) 0xfb);
                } else {
                    row.put((byte) 0xfc).putShort((short) value.length()).put(value.getBytes(ISO_8859_1));
                }
            }
            send(out, number++, Arrays.copyOf(row.array(), row.position()));
        }
        send(out, number, end);
        out.flush();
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
