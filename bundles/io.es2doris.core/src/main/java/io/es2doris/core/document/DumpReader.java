package io.es2doris.core.document;

import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.DumpRequest.Effect;
import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Streams the documents of a dump: bare ones and hits, as lines, indented or in arrays; bulk requests, saved replies and
 * console text.
 */
public final class DumpReader implements DumpLines {
    private static final int MAX_LINE_BYTES = 64 << 20;

    private static final int FAULTS_BEFORE_A_DOCUMENT = 1000;
    private static final byte[] NO_BYTES = {};
    private static final Texts TEXTS = Texts.beside(DumpReader.class);

    /** A document, or a line that should hold one. */
    public sealed interface Line {
        /** It rises through the dump. In one file of JSON lines it is the line, counted from 1, blank lines too. */
        long number();

        /** The document owns its bytes. */
        record Read(long number, Document document) implements Line {}

        record Bad(long number, String text, Diagnostic problem) implements Line {}
    }

    private final Dump dump;
    private final String defaultIndex;
    private final long size;
    private final Iterator<Dump.Part> parts;
    private final Tokens tokens = new Tokens();
    private final Deque<Line> ready = new ArrayDeque<>();
    private final RoundedIntegers rounding = new RoundedIntegers();
    private final Map<Code, Diagnostic> remarks = new LinkedHashMap<>();
    private Dump.Part part;
    private DumpText text;
    private DumpRequest request = DumpRequest.NONE;

    /** What an action or a request has said of the document that must come next. */
    private @Nullable Document announced;

    /** Whether the file has had a value of several lines, so that a stray line may be a piece of another. */
    private boolean indented;

    /** Until the file has given a document, why the first thing in it was none. */
    private String firstFault = "";

    private long faults;
    private boolean hasDocument;
    private long number;
    private long numbersBefore;
    private long bytesBefore;
    private long ordinal;
    private long hits;
    private long matches;

    private DumpReader(Dump dump, String defaultIndex) throws MigrationException {
        this.dump = dump;
        this.defaultIndex = defaultIndex;
        size = dump.size();
        parts = dump.parts().iterator();
        part = parts.next();
        text = open();
    }

    /** A document that names no index, in a file whose name does not either, gets {@code defaultIndex}. */
    public static DumpReader open(Dump dump, String defaultIndex) throws MigrationException {
        return new DumpReader(dump, defaultIndex);
    }

    private DumpText open() throws MigrationException {
        try {
            return new DumpText(part.file(), dump.encoding(), MAX_LINE_BYTES);
        } catch (IOException e) {
            throw TextFiles.unreadable(name(), e);
        }
    }

    private String name() {
        return part.file().toString();
    }

    @Override
    public @Nullable Line next() throws MigrationException {
        try {
            boolean more = true;
            while (ready.isEmpty() && more) {
                more = text.advance() ? readPiece() : nextPart();
            }
            return ready.poll();
        } catch (IOException e) {
            throw TextFiles.unreadable(name(), e);
        }
    }

    private boolean nextPart() throws IOException, MigrationException {
        if (text.isInArray()) {
            throw DocumentCode.DUMP_MALFORMED.failure(name(), text.line(), TEXTS.get("endsEarly"));
        }
        requireNoneAnnounced();
        requireDocument(0);
        if (!parts.hasNext()) {
            return false;
        }
        bytesBefore += text.bytesRead();
        text.close();
        numbersBefore = number;
        request = DumpRequest.NONE;
        indented = false;
        hasDocument = false;
        faults = 0;
        part = parts.next();
        text = open();
        return true;
    }

    /** A file of some other kind would give nothing but rejects. */
    private void requireDocument(int faultsAllowed) throws MigrationException {
        if (!hasDocument && faults > faultsAllowed) {
            throw DocumentCode.DUMP_HOLDS_NO_DOCUMENT.failure(name(), firstFault);
        }
    }

    private void noteFault(String reason) {
        firstFault = faults++ == 0 ? TEXTS.get("onLine", text.line(), reason) : firstFault;
    }

    private boolean readPiece() throws IOException, MigrationException {
        requireDocument(FAULTS_BEFORE_A_DOCUMENT);
        ordinal++;
        boolean valid = scan() || (text.widen() && scan());
        indented |= text.isBracketed() && !valid;
        if (valid && tokens.is(Tokens.ROOT, Kind.OBJECT)) {
            indented |= text.isBracketed() && text.buffer()[text.start() + 1] < ' ';
            readObject();
        } else if (text.isBracketed() || !readWords(text.text())) {
            String reason = valid ? TEXTS.get("notObject") : tokens.fault();
            // Among lines, a fault spoils only its own. Here the objects inside a value could pass for documents.
            if (indented || text.isInArray()) {
                throw DocumentCode.DUMP_MALFORMED.failure(name(), text.line(), reason);
            }
            announced = null;
            bad(text.text(), reason);
        }
        return true;
    }

    private boolean scan() throws MigrationException {
        if (text.length() > MAX_LINE_BYTES) {
            throw DocumentCode.DUMP_LINE_TOO_LONG.failure(name(), text.line(), Texts.bytes(MAX_LINE_BYTES));
        }
        return tokens.scan(text.buffer(), text.start(), text.length());
    }

    /** Whether the line is a comment or a request. */
    private boolean readWords(String line) throws MigrationException {
        Optional<DumpRequest> found = DumpRequest.of(line);
        if (found.isPresent()) {
            requireNoneAnnounced();
            request = found.get();
            if (request.effect() == Effect.CHANGES) {
                throw DocumentCode.DUMP_CHANGES_DOCUMENTS.failure(name(), text.line());
            }
            announced = request.effect() == Effect.WRITES ? identity("", request.id(), "") : null;
        } else if (line.indexOf('\uFFFD') >= 0) {
            remarks.putIfAbsent(DocumentCode.DUMP_NOT_UTF8, DocumentCode.DUMP_NOT_UTF8.at(name(), text.line()));
        }
        return found.isPresent() || line.matches("(?s)(#|//|```).*");
    }

    private void readObject() throws IOException, MigrationException {
        Envelope envelope = Envelope.of(tokens, Tokens.ROOT);
        Document named = announced;
        if (named != null && envelope != Envelope.ACTION && envelope != Envelope.CHANGE) {
            announced = null;
            add(named, Tokens.ROOT);
            return;
        }
        requireNoneAnnounced();
        // Below a request that has had its document, or takes none, is its body or its reply.
        boolean expected = request.effect() == Effect.LISTS;
        switch (envelope) {
            case ACTION -> announced = action();
            case CHANGE -> throw DocumentCode.DUMP_CHANGES_DOCUMENTS.failure(name(), text.line());
            case REPLY -> readReply(Tokens.ROOT);
            case HIT -> {
                if (expected || tokens.member(Tokens.ROOT, "_source") >= 0) {
                    readHit(Tokens.ROOT);
                }
            }
            case ARCHIVED -> {
                int value = tokens.member(Tokens.ROOT, "value");
                add(
                        identity(word(value, "index"), word(value, "id"), word(value, "routing")),
                        tokens.member(value, "source"));
            }
            case DOCUMENT -> {
                if (expected) {
                    add(identity("", "", ""), Tokens.ROOT);
                } else {
                    passOver();
                }
            }
            case OTHER -> passOver();
        }
    }

    private void passOver() {
        noteFault(TEXTS.get("envelope"));
        remarks.putIfAbsent(
                DocumentCode.DUMP_VALUE_PASSED_OVER, DocumentCode.DUMP_VALUE_PASSED_OVER.at(name(), text.line()));
    }

    private void requireNoneAnnounced() {
        if (announced != null) {
            bad(announced.id(), TEXTS.get("noDocument"));
            announced = null;
        }
    }

    private Document action() throws IOException {
        int parameters = Tokens.ROOT + 2;
        Document named = HitParser.hit(tokens.bytes(), tokens.start(parameters), tokens.end(parameters));
        Document plain = identity(
                named.index(), named.id(), named.routing().isEmpty() ? word(parameters, "routing") : named.routing());
        String parent = named.parent().isEmpty() ? word(parameters, "parent") : named.parent();
        return new Document(
                plain.index(),
                plain.id(),
                plain.routing(),
                named.type(),
                parent,
                Document.NO_SEQ_NO,
                plain.bytes(),
                0,
                0);
    }

    private Document identity(String index, String id, String routing) {
        return new Document(
                index.isEmpty() ? request.index() : index,
                id,
                routing.isEmpty() ? request.routing() : routing,
                "",
                "",
                Document.NO_SEQ_NO,
                NO_BYTES,
                0,
                0);
    }

    private String word(int object, String key) {
        int value = tokens.at(object, key);
        return value < 0 || tokens.is(value, Kind.NULL) ? "" : tokens.text(value);
    }

    private void readReply(int reply) throws IOException {
        int list = Envelope.list(tokens, reply);
        int total = tokens.at(tokens.at(reply, "hits"), "total");
        String matched = total >= 0 && tokens.is(total, Kind.INTEGER) ? tokens.text(total) : word(total, "value");
        matches = Math.max(matches, matched.matches("\\d{1,18}") ? Long.parseLong(matched) : 0);
        for (int item = list + 1; item < tokens.after(list); item = tokens.after(item)) {
            ordinal++;
            if (tokens.is(item, Kind.OBJECT) && Envelope.of(tokens, item) == Envelope.REPLY) {
                readReply(item);
            } else if (!word(item, "found").equals("false")) {
                hits++;
                readHit(item);
            }
        }
    }

    private void readHit(int hit) throws IOException {
        int source = tokens.at(hit, "_source");
        if (source < 0 || !tokens.is(source, Kind.OBJECT)) {
            bad(tokens.text(hit), TEXTS.get("noSource"));
        } else {
            add(HitParser.hit(tokens.bytes(), tokens.start(hit), tokens.end(hit)), source);
        }
    }

    private void add(Document named, int source) {
        hasDocument = true;
        rounding.see(tokens, source, name(), text.line());
        byte[] bytes = Arrays.copyOfRange(tokens.bytes(), tokens.start(source), tokens.end(source));
        String index = !named.index().isEmpty() ? named.index() : part.index().isEmpty() ? defaultIndex : part.index();
        ready.add(new Line.Read(
                nextNumber(), named.with(index, named.id().isEmpty() ? madeUpId(bytes) : named.id(), bytes)));
    }

    private void bad(String line, String reason) {
        noteFault(reason);
        ready.add(new Line.Bad(nextNumber(), line, DocumentCode.DUMP_BAD_LINE.at(name(), text.line(), reason)));
    }

    private long nextNumber() {
        number = Math.max(number + 1, numbersBefore + text.line());
        return number;
    }

    /** The same on every reading; the checksum keeps apart the documents of two dumps that go into one table. */
    private String madeUpId(byte[] source) {
        CRC32C checksum = new CRC32C();
        checksum.update(source);
        return ordinal + "-" + HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    @Override
    public List<Diagnostic> diagnostics() {
        List<Diagnostic> all = new ArrayList<>(Lists.concat(rounding.diagnostics(), remarks.values()));
        if (hits < matches) {
            all.add(DocumentCode.DUMP_HAS_ONE_PAGE.at(dump.name(), Texts.count(hits), Texts.count(matches)));
        }
        return all;
    }

    @Override
    public long bytesRead() {
        return bytesBefore + text.bytesRead();
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void close() throws MigrationException {
        try {
            text.close();
        } catch (IOException e) {
            throw TextFiles.unreadable(name(), e);
        }
    }
}
