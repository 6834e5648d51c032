package io.es2doris.testkit.doris;

import org.apache.lucene.util.StringHelper;

/** Doris's {@code murmur_hash3_32}, by Lucene's code, which shares nothing with the product's. */
public final class Murmur {
    public static final int DORIS_SEED = 104_729;

    private Murmur() {}

    public static int hash(byte[] bytes, int offset, int length, int seed) {
        return StringHelper.murmurhash3_x86_32(bytes, offset, length, seed);
    }
}
