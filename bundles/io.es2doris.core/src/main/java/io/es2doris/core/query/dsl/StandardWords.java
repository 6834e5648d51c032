package io.es2doris.core.query.dsl;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** What Elasticsearch's standard analyzer makes of a text. */
public final class StandardWords {
    private StandardWords() {}

    public static List<String> of(String text) {
        List<String> words = new ArrayList<>();
        try (StandardTokenizer tokenizer = new StandardTokenizer()) {
            CharTermAttribute word = tokenizer.addAttribute(CharTermAttribute.class);
            tokenizer.setReader(new StringReader(text));
            tokenizer.reset();
            while (tokenizer.incrementToken()) {
                words.add(lowerCase(word.toString()));
                Limit.CONDITIONS.check("", words.size());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return words;
    }

    /** Letter by letter, as Lucene does it. */
    public static String lowerCase(String text) {
        int[] letters = text.codePoints().map(Character::toLowerCase).toArray();
        return new String(letters, 0, letters.length);
    }

    /** Whether it has a letter such as ü or Ж, whose case Doris may not fold. */
    public static boolean hasCaseBeyondAscii(String text) {
        return text.codePoints()
                .anyMatch(letter ->
                        letter > Byte.MAX_VALUE && Character.toLowerCase(letter) != Character.toUpperCase(letter));
    }
}
