package io.es2doris.core.query.input;

import java.util.List;
import java.util.stream.Stream;

/**
 * Requests that differ only in their values.
 *
 * @param variants the first few that differ at all
 * @param count of all, with those that are repeated
 */
public record RequestGroup(String shape, List<NamedRequest> variants, long count) {
    public static final int VARIANTS_KEPT = 100;

    public NamedRequest first() {
        return variants.get(0);
    }

    public RequestGroup plus(RequestGroup other) {
        return new RequestGroup(
                shape,
                Stream.concat(variants.stream(), other.variants.stream())
                        .limit(VARIANTS_KEPT)
                        .toList(),
                count + other.count);
    }
}
