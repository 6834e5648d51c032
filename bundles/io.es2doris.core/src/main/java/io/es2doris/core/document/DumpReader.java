package io.es2doris.core.document;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Streams a file of JSON lines, each a bare document or a hit with {@code _source}. */
public final class DumpReader implements AutoCloseable {
    public static final int MAX_LINE_BYTES = 64 << 20;

    private static final BigDecimal LAST_SAFE_INTEGER = BigDecimal.valueOf(1L << 53);
    private static final int SAFE_DIGITS = 15;
    private static final Document BARE = Document.of("", "", "");
    private static final Texts TEXTS = Texts.beside(DumpReader.class);

    /** A line that is not blank. */
    public sealed interface Line {
        /** Counted from 1, blank lines too. */
        long number();

        /** The document owns its bytes. */
        record Read(long number, Document document) implements Line {}

        record Bad(long number, String text, Diagnostic problem) implements Line {}
    }

    private final String name;
    private final String defaultIndex;
    private final long size;
    private final DumpLines lines;
    private final Tokens tokens = new Tokens();
    private long ordinal;
    private List<Diagnostic> rounding = List.of();
    private boolean provedExact;

    private DumpReader(Path path, String defaultIndex) throws IOException {
        this.name = path.toString();
        this.defaultIndex = defaultIndex;
        this.size = Files.size(path);
        this.lines = new DumpLines(path, MAX_LINE_BYTES);
    }

    /** A document that names no index gets {@code defaultIndex}. */
    public static DumpReader open(Path path, String defaultIndex) throws MigrationException {
        if (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path)) {
            throw DocumentCode.DUMP_NOT_A_FILE.failure(path.toString());
        }
        try {
            return new DumpReader(path, defaultIndex);
        } catch (IOException e) {
            throw TextFiles.unreadable(path.toString(), e);
        }
    }

    /** Passes over the lines up to and including this one, without reading their JSON. */
    public void skipTo(long line) throws MigrationException {
        boolean more = true;
        while (more && lines.number() < line) {
            more = advance();
        }
    }

    /** Null at the end of the file. */
    public @Nullable Line next() throws MigrationException {
        while (advance()) {
            if (lines.length() > 0) {
                return read();
            }
        }
        return null;
    }

    private boolean advance() throws MigrationException {
        try {
            if (!lines.advance()) {
                return false;
            }
        } catch (IOException e) {
            throw TextFiles.unreadable(name, e);
        }
        if (lines.length() > MAX_LINE_BYTES) {
            throw DocumentCode.DUMP_LINE_TOO_LONG.failure(name, lines.number(), Texts.bytes(MAX_LINE_BYTES));
        }
        ordinal += lines.length() > 0 ? 1 : 0;
        return true;
    }

    private Line read() throws MigrationException {
        boolean valid = tokens.scan(lines.buffer(), lines.start(), lines.length());
        if (ordinal == 1) {
            refuseOtherFormats(valid);
        }
        if (!valid || !tokens.is(Tokens.ROOT, Kind.OBJECT)) {
            return bad(valid ? TEXTS.get("notObject") : tokens.fault());
        }
        int source = tokens.member(Tokens.ROOT, "_source");
        boolean isHit = source >= 0 || (has(Tokens.ROOT, "_index") && has(Tokens.ROOT, "_id"));
        if (isHit && (source < 0 || !tokens.is(source, Kind.OBJECT))) {
            return bad(TEXTS.get("noSource"));
        }
        byte[] bytes = take(isHit ? source : Tokens.ROOT);
        Document hit = isHit ? hit() : BARE;
        String index = hit.index().isEmpty() ? defaultIndex : hit.index();
        return new Line.Read(lines.number(), hit.with(index, hit.id().isEmpty() ? madeUpId(bytes) : hit.id(), bytes));
    }

    /** Read as lines, these would give a reject, or a meaningless row, for every line. */
    private void refuseOtherFormats(boolean valid) throws MigrationException {
        byte first = lines.buffer()[lines.start()];
        String format = "";
        if (first == '[' && (lines.length() == 1 || lines.buffer()[lines.start() + 1] == '{')) {
            format = "jsonArray";
        } else if (first == '{' && lines.length() == 1) {
            format = "indentedJson";
        } else if (valid && first == '{' && has(Tokens.ROOT, "_shards") && has(Tokens.ROOT, "hits")) {
            format = "searchReply";
        } else if (valid && first == '{' && (isAction("index") || isAction("create"))) {
            format = "bulkRequest";
        }
        if (!format.isEmpty()) {
            throw DocumentCode.DUMP_NOT_JSON_LINES.failure(name, TEXTS.get(format));
        }
    }

    private boolean isAction(String verb) {
        int action = tokens.member(Tokens.ROOT, verb);
        return action == 2
                && tokens.is(action, Kind.OBJECT)
                && tokens.after(action) == tokens.after(Tokens.ROOT)
                && (tokens.after(action) == action + 1 || has(action, "_index") || has(action, "_id"));
    }

    private boolean has(int object, String key) {
        return tokens.member(object, key) >= 0;
    }

    private Line bad(String reason) {
        String text = new String(lines.buffer(), lines.start(), lines.length(), StandardCharsets.UTF_8);
        return new Line.Bad(lines.number(), text, DocumentCode.DUMP_BAD_LINE.at(name, lines.number(), reason));
    }

    private Document hit() throws MigrationException {
        try {
            return HitParser.hit(lines.buffer(), tokens.start(Tokens.ROOT), tokens.end(Tokens.ROOT));
        } catch (IOException e) {
            throw TextFiles.unreadable(name, e);
        }
    }

    /** The same on every reading; the checksum keeps apart the documents of two files that go into one table. */
    private String madeUpId(byte[] source) {
        CRC32C checksum = new CRC32C();
        checksum.update(source);
        return ordinal + "-" + HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    private byte[] take(int source) {
        for (int token = source; token < tokens.after(source) && !provedExact; token++) {
            if (tokens.is(token, Kind.INTEGER) && tokens.length(token) > SAFE_DIGITS) {
                noteRounding(tokens.text(token));
            }
        }
        return Arrays.copyOfRange(tokens.bytes(), tokens.start(source), tokens.end(source));
    }

    private void noteRounding(String integer) {
        BigDecimal value = Numbers.read(integer);
        if (value == null || value.abs().compareTo(LAST_SAFE_INTEGER) < 0) {
            return;
        }
        BigDecimal printed = Numbers.read(Numbers.text(Numbers.toDouble(value)));
        provedExact = printed == null || printed.compareTo(value) != 0;
        if (rounding.isEmpty()) {
            rounding = List.of(DocumentCode.DUMP_INTEGERS_ROUNDED.at(name, integer, lines.number()));
        }
    }

    /** Of the lines read so far. */
    public List<Diagnostic> diagnostics() {
        return provedExact ? List.of() : rounding;
    }

    /** How far into the file it is, out of {@link #size}. */
    public long bytesRead() {
        return lines.bytesRead();
    }

    public long size() {
        return size;
    }

    @Override
    public void close() throws MigrationException {
        try {
            lines.close();
        } catch (IOException e) {
            throw TextFiles.unreadable(name, e);
        }
    }
}
