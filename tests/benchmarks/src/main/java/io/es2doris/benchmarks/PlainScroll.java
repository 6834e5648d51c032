package io.es2doris.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The least that any tool must do to see every document: scroll each shard's slice, and count the hits unparsed. */
public final class PlainScroll {
    private static final Pattern SCROLL_ID = Pattern.compile("\\{\"_scroll_id\":\"([^\"]*)");
    private static final String HIT = "_source\":";
    private static final int PIECE = 64 << 10;

    private final String url;
    private String scrollId = "";

    private PlainScroll(String url) {
        this.url = url;
    }

    /** Takes the cluster's URL and an index, and prints the number of hits. */
    public static void main(String[] arguments) {
        System.out.println(IntStream.range(0, DataSet.SHARDS)
                .parallel()
                .mapToLong(slice -> new PlainScroll(arguments[0]).read(arguments[1], slice))
                .sum());
    }

    private long read(String index, int slice) {
        try {
            long all = 0;
            String search = "{\"size\":5000,\"sort\":[\"_doc\"],\"slice\":{\"id\":" + slice + ",\"max\":"
                    + DataSet.SHARDS + "}}";
            for (long hits = send("POST", "/" + index + "/_search?scroll=1m", search);
                    hits > 0;
                    hits = send("POST", "/_search/scroll", "{\"scroll\":\"1m\",\"scroll_id\":\"" + scrollId + "\"}")) {
                all += hits;
            }
            send("DELETE", "/_search/scroll", "{\"scroll_id\":\"" + scrollId + "\"}");
            return all;
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns the number of hits, which it counts as the reply streams past. */
    private long send(String method, String path, String body) throws IOException {
        HttpURLConnection request =
                (HttpURLConnection) URI.create(url + path).toURL().openConnection();
        request.setRequestMethod(method);
        request.setRequestProperty("Content-Type", "application/json");
        request.setDoOutput(true);
        request.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));
        byte[] buffer = new byte[PIECE];
        long hits = 0;
        try (InputStream reply = request.getInputStream()) {
            for (int kept = 0, count; (count = reply.readNBytes(buffer, kept, PIECE - kept)) > 0; ) {
                String piece = new String(buffer, 0, kept + count, StandardCharsets.ISO_8859_1);
                Matcher id = SCROLL_ID.matcher(piece);
                scrollId = id.lookingAt() ? id.group(1) : scrollId;
                for (int at = piece.indexOf(HIT); at >= 0; at = piece.indexOf(HIT, at + HIT.length())) {
                    hits++;
                }
                // Too little to hold a whole mark, and enough for the start of one.
                kept = Math.min(HIT.length() - 1, piece.length());
                System.arraycopy(buffer, piece.length() - kept, buffer, 0, kept);
            }
        }
        return hits;
    }
}
