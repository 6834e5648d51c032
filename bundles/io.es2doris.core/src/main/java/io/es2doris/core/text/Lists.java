package io.es2doris.core.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Cuts, joins and maps lists. Most are so short that setting a stream up would be most of the work. */
public final class Lists {
    private Lists() {}

    public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return Collections.unmodifiableList(both);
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
        List<R> changed = new ArrayList<>(items.size());
        for (T item : items) {
            changed.add(change.apply(item));
        }
        return Collections.unmodifiableList(changed);
    }

    public static <T> List<T> filter(Collection<T> items, Predicate<? super T> kept) {
        List<T> some = new ArrayList<>();
        for (T item : items) {
            if (kept.test(item)) {
                some.add(item);
            }
        }
        return Collections.unmodifiableList(some);
    }

    public static <T> String join(Collection<T> items, Function<? super T, String> spelling, String separator) {
        return String.join(separator, map(items, spelling));
    }

    public static List<String> words(String text) {
        return List.of(text.strip().split("\\s+"));
    }
}
