package io.es2doris.core.settings;

import java.nio.file.Path;
import java.util.List;

/** The {@code query} section. */
public final class QueryKeys {
    /** Of a search that is neither JSON nor HTTP. */
    public enum Language {
        LUCENE,
        KQL
    }

    public static final Key<Path> REQUEST = Key.at("query.request", Form.PATH).flag("--request FILE");
    public static final Key<Language> LANGUAGE =
            Key.at("query.language", Form.choice(List.of(Language.values()))).flag("--language lucene|kql");
    public static final Key<Boolean> RUN = Key.at("query.run", Form.FLAG).flag("--run");
    public static final Key<Boolean> COMPARE =
            Key.at("query.compare", Form.FLAG).flag("--compare");
    public static final Key<Path> SEARCHES = Key.at("query.searches", Form.PATH).flag("--searches FILE");

    private QueryKeys() {}
}
