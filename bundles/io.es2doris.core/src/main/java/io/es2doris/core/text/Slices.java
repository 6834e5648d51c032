package io.es2doris.core.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Lists cut to a size that one request or statement can take. */
public final class Slices {
    private Slices() {}

    public static <T> List<List<T>> of(Collection<T> items, int most) {
        List<T> all = List.copyOf(items);
        List<List<T>> slices = new ArrayList<>();
        for (int i = 0; i < all.size(); i += most) {
            slices.add(all.subList(i, Math.min(all.size(), i + most)));
        }
        return slices;
    }
}
