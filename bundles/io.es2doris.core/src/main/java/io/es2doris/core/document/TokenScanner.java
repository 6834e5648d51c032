package io.es2doris.core.document;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.Tokens.Kind;

/**
 * Checks a JSON text, its UTF-8 included, and notes where its tokens are. Each step takes the place at which it starts,
 * and returns the one after its end.
 *
 * <p>With Jackson's parser in its place, a copy of 768-dimension vectors takes 15% more processor time.
 */
final class TokenScanner {
    private static final class Fault extends Exception {
        private static final long serialVersionUID = 1L;

        final int place;

        Fault(String messageKey, int place) {
            super(messageKey, null, false, false);
            this.place = place;
        }
    }

    private final Tokens tokens;
    private byte[] bytes = new byte[0];
    private int begin;
    private int end;
    private String fault = "";

    TokenScanner(Tokens tokens) {
        this.tokens = tokens;
    }

    boolean scan(byte[] text, int from, int to) {
        bytes = text;
        begin = from;
        end = to;
        try {
            int after = blanks(value(blanks(from), 0));
            require(after == end, after);
            return true;
        } catch (Fault e) {
            String key = e.place >= end ? "endsEarly" : String.valueOf(e.getMessage());
            fault = Texts.beside(Tokens.class)
                    .get(key, e.place - from + 1, SourceJson.MAX_DEPTH, Texts.count(Tokens.MOST));
            return false;
        }
    }

    int scanScalar(byte[] text, int from, int to) {
        bytes = text;
        end = to;
        try {
            return value(from, SourceJson.MAX_DEPTH);
        } catch (Fault e) {
            return -1;
        }
    }

    String fault() {
        return fault;
    }

    private int value(int start, int depth) throws Fault {
        return switch (byteAt(start)) {
            case '"' -> string(start);
            case '{' -> container(Kind.OBJECT, '}', start, depth + 1);
            case '[' -> container(Kind.ARRAY, ']', start, depth + 1);
            case 't' -> word("true", Kind.TRUE, start);
            case 'f' -> word("false", Kind.FALSE, start);
            case 'n' -> word("null", Kind.NULL, start);
            default -> number(start);
        };
    }

    private int container(Kind kind, char closer, int start, int depth) throws Fault {
        if (depth > SourceJson.MAX_DEPTH) {
            throw new Fault("tooDeep", start);
        }
        int token = add(kind, 0, start, 0);
        int at = blanks(start + 1);
        for (boolean more = byteAt(at) != closer; more; ) {
            if (kind == Kind.OBJECT) {
                require(byteAt(at) == '"', at);
                at = string(at);
                at = byteAt(at) == ':' ? at : blanks(at);
                require(byteAt(at) == ':', at);
                at = blanks(at + 1);
            }
            at = blanks(value(at, depth));
            more = byteAt(at) == ',';
            at = more ? blanks(at + 1) : at;
        }
        require(byteAt(at) == closer, at);
        tokens.close(token, at + 1);
        return at + 1;
    }

    /** Comments count as blanks. */
    private int blanks(int start) throws Fault {
        return start < end && bytes[start] > ' ' && bytes[start] != '/' ? start : manyBlanks(start);
    }

    private int manyBlanks(int start) throws Fault {
        int at = start;
        for (int next = byteAt(at); next >= 0 && " \n\r\t/".indexOf(next) >= 0; next = byteAt(at)) {
            at = next == '/' ? comment(at) : at + 1;
        }
        return at;
    }

    private int comment(int start) throws Fault {
        int opener = byteAt(start + 1);
        require(opener == '/' || opener == '*', start + 1);
        int at = start + 2;
        if (opener == '/') {
            while (at < end && bytes[at] != '\n' && bytes[at] != '\r') {
                at++;
            }
            return at;
        }
        while (byteAt(at) != '*' || byteAt(at + 1) != '/') {
            at++;
            require(at < end, at);
        }
        return at + 2;
    }

    private int string(int start) throws Fault {
        int flags = 0;
        int at = ByteSearch.skipPlainText(bytes, start + 1, end);
        for (int next = byteAt(at); next != '"'; next = byteAt(at)) {
            require(next >= ' ', at);
            flags |= next == '\\' ? Tokens.ESCAPED : 0;
            at = next == '\\' ? escape(at) : next >= 0x80 ? multiByteCharacters(at) : at + 1;
            at = ByteSearch.skipPlainText(bytes, at, end);
        }
        add(Kind.STRING, flags, start + 1, at);
        return at + 1;
    }

    private int escape(int start) throws Fault {
        int escape = byteAt(start + 1);
        require(escape > 0 && "\"\\/bfnrtu".indexOf(escape) >= 0, start + 1);
        int after = start + (escape == 'u' ? 6 : 2);
        for (int at = start + 2; at < after; at++) {
            require(Character.digit(byteAt(at), 16) >= 0, at);
        }
        return after;
    }

    private int multiByteCharacters(int start) throws Fault {
        int at = start;
        for (int lead = byteAt(at); lead >= 0x80; lead = byteAt(at)) {
            int length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
            int second = byteAt(at + 1);
            int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
            int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
            boolean legal = lead >= 0xC2 && lead <= 0xF4 && second >= lowest && second <= highest;
            for (int i = 2; i < length; i++) {
                legal &= (byteAt(at + i) & 0xC0) == 0x80;
            }
            if (!legal) {
                throw new Fault("notUtf8", at);
            }
            at += length;
        }
        return at;
    }

    private int number(int start) throws Fault {
        int at = byteAt(start) == '-' ? start + 1 : start;
        int integerEnd = byteAt(at) == '0' ? at + 1 : digits(at);
        at = byteAt(integerEnd) == '.' ? digits(integerEnd + 1) : integerEnd;
        boolean exponent = (byteAt(at) | ' ') == 'e';
        if (exponent) {
            at = digits(at + (byteAt(at + 1) == '-' || byteAt(at + 1) == '+' ? 2 : 1));
        }
        add(at == integerEnd ? Kind.INTEGER : Kind.DECIMAL, exponent ? Tokens.EXPONENT : 0, start, at);
        return at;
    }

    private int digits(int start) throws Fault {
        int at = ByteSearch.skipDigits(bytes, start, end);
        require(at > start, start);
        return at;
    }

    private int word(String word, Kind kind, int start) throws Fault {
        for (int i = 0; i < word.length(); i++) {
            require(byteAt(start + i) == word.charAt(i), start + i);
        }
        add(kind, 0, start, start + word.length());
        return start + word.length();
    }

    private int add(Kind kind, int flags, int start, int after) throws Fault {
        if (tokens.isFull() && !tokens.grow(start - begin, end - begin)) {
            throw new Fault("tooMany", start);
        }
        return tokens.add(kind, flags, start, after);
    }

    private int byteAt(int place) {
        return place < end ? bytes[place] & 0xFF : -1;
    }

    private static void require(boolean legal, int place) throws Fault {
        if (!legal) {
            throw new Fault("syntax", place);
        }
    }
}
