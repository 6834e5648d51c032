package io.es2doris.core.settings;

import java.util.List;

/** The {@code cutover} section. */
public final class CutoverKeys {
    public static final Key<Boolean> ENABLED = Key.at("cutover.enabled", Form.FLAG);
    public static final Key<Boolean> DELETES =
            Key.at("cutover.deletes", Form.FLAG).flag("--deletes");
    public static final Key<Boolean> ADD_COLUMNS =
            Key.at("cutover.add_columns", Form.FLAG).flag("--add-columns");
    public static final Key<Boolean> VIEWS = Key.at("cutover.views", Form.FLAG).flag("--views");
    public static final Key<Boolean> ACCEPT_REJECTS =
            Key.at("cutover.accept_rejects", Form.FLAG).flag("--accept-rejects");
    public static final Key<List<String>> SWAP_BACK =
            Key.at("cutover.swap_back", Form.LIST).flag("--swap-back TABLE");

    private CutoverKeys() {}
}
