package io.es2doris.core.settings;

/** The {@code verify} section. */
public final class VerifyKeys {
    public static final Key<Integer> SAMPLE = Key.at("verify.sample", Form.number(0, 1_000_000))
            .flag("--sample N")
            .byDefault("1000");
    public static final Key<Boolean> EVERYTHING =
            Key.at("verify.all", Form.FLAG).flag("--all");
    public static final Key<Boolean> OTHER_ROWS =
            Key.at("verify.other_rows", Form.FLAG).flag("--other-rows");

    private VerifyKeys() {}
}
