package io.es2doris.core.query.input;

import io.es2doris.core.text.Lists;
import java.util.List;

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
        List<NamedRequest> all = Lists.concat(variants, other.variants);
        return new RequestGroup(shape, all.subList(0, Math.min(all.size(), VARIANTS_KEPT)), count + other.count);
    }
}
