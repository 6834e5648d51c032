package io.es2doris.core.settings;

import java.util.Optional;

/** The {@code verify} section. */
public final class VerifyKeys {
    public static final Key<Integer> SAMPLE =
            Key.at("verify.sample", Form.number(0, 1_000_000)).flag("--sample N");
    public static final Key<Boolean> EVERYTHING =
            Key.at("verify.all", Form.FLAG).flag("--all");
    public static final Key<Boolean> OTHER_ROWS =
            Key.at("verify.other_rows", Form.FLAG).flag("--other-rows");

    private VerifyKeys() {}

    /** How many documents to compare; none for all. */
    public static Optional<Integer> sample(Job job) {
        return job.get(SAMPLE).filter(size -> !job.isOn(EVERYTHING));
    }
}
