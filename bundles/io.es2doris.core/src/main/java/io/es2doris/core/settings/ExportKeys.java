package io.es2doris.core.settings;

import io.es2doris.core.diagnostic.Texts;
import java.nio.file.Path;
import java.util.List;

/** The {@code export} section, and the other keys that concern dictionaries and Hive. */
public final class ExportKeys {
    public enum Kind {
        DICTIONARY("xlsx"),
        HIVE("sql"),
        DATAX("json"),
        SEATUNNEL("conf"),
        CATALOG("sql");

        private final String extension;

        Kind(String extension) {
            this.extension = extension;
        }

        public String extension() {
            return extension;
        }

        public String label() {
            return Texts.beside(Kind.class).get("kind." + name());
        }
    }

    public static final Key<Boolean> ACCEPT_LOSS =
            Key.at("export.accept_loss", Form.FLAG).flag("--accept-loss");
    public static final Key<Integer> SLICE_DOCUMENTS = Key.at(
                    "export.slice_documents", Form.number(1, Integer.MAX_VALUE))
            .flag("--slice-documents N")
            .byDefault("5000000");
    public static final Key<Path> DICTIONARY =
            Key.at("source.dictionary", Form.PATH).flag("--dictionary FILE");
    public static final Key<Boolean> HIVE_DROP =
            Key.at("output.hive_drop", Form.FLAG).flag("--hive-drop");

    public static final Key<Path> FILE = Key.at("export.file", Form.PATH).flag("-o, --output FILE");
    public static final Key<String> KIND = Key.at("export.kind", Form.TEXT).flag("KIND");
    public static final Key<Boolean> ACCEPT_SQL =
            Key.at("export.accept_sql", Form.FLAG).flag("--accept-sql");

    /** For one command line: a job file's output is its DDL, and consent is not stored. */
    static final List<Key<?>> NOT_SAVED = List.of(FILE, KIND, ACCEPT_SQL);

    private ExportKeys() {}
}
