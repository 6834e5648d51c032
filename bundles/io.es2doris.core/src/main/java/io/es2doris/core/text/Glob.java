package io.es2doris.core.text;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A name or path in which {@code *} stands for any text. */
public record Glob(String pattern) {
    /** Matches what any of the patterns does, quickly even for thousands of plain names. */
    public static Predicate<String> anyOf(Collection<String> patterns) {
        Set<String> names = Set.copyOf(patterns);
        List<Glob> wild = Lists.filter(Lists.map(patterns, Glob::new), glob -> !glob.isLiteral());
        return text -> names.contains(text) || wild.stream().anyMatch(glob -> glob.matches(text));
    }

    public boolean isLiteral() {
        return pattern.indexOf('*') < 0;
    }

    public boolean matches(String text) {
        if (isLiteral()) {
            return pattern.equals(text);
        }
        String[] parts = pattern.split("\\*", -1);
        if (!text.startsWith(parts[0])) {
            return false;
        }
        int from = parts[0].length();
        for (int i = 1; i < parts.length - 1; i++) {
            int found = text.indexOf(parts[i], from);
            if (found < 0) {
                return false;
            }
            from = found + parts[i].length();
        }
        String last = parts[parts.length - 1];
        return text.length() - last.length() >= from && text.endsWith(last);
    }

    /** What all the names start with. */
    public static String commonPrefix(List<String> names) {
        String first = Collections.min(names);
        int shared = Arrays.mismatch(first.toCharArray(), Collections.max(names).toCharArray());
        return shared < 0 ? first : first.substring(0, shared);
    }
}
