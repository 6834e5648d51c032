package io.es2doris.core.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Cuts, joins and maps lists. */
public final class Lists {
    private Lists() {}

    public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }

    /** To a size that one request or statement can take. */
    public static <T> List<List<T>> slices(Collection<T> items, int most) {
        List<T> all = List.copyOf(items);
        List<List<T>> slices = new ArrayList<>();
        for (int i = 0; i < all.size(); i += most) {
            slices.add(all.subList(i, Math.min(all.size(), i + most)));
        }
        return slices;
    }

    public static <T, R> List<R> map(Collection<T> items, Function<? super T, R> change) {
        return items.stream().map(change).toList();
    }

    public static <T> List<T> filter(Collection<T> items, Predicate<? super T> kept) {
        return items.stream().filter(kept).toList();
    }

    public static <T> String join(Collection<T> items, Function<? super T, String> spelling, String separator) {
        return String.join(separator, map(items, spelling));
    }

    public static List<String> words(String text) {
        return List.of(text.strip().split("\\s+"));
    }
}
