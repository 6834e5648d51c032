package io.es2doris.core.settings;

import io.es2doris.core.diagnostic.Texts;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** The {@code export} section, and the other keys that concern dictionaries and Hive. */
public final class ExportKeys {
    public enum Kind {
        DICTIONARY("xlsx"),
        HIVE("sql"),
        DATAX("json"),
        SEATUNNEL("conf"),
        CATALOG("sql"),
        LOGSTASH("conf"),
        FILEBEAT("yml"),
        VECTOR("yaml"),
        ROUTINE_LOAD("sql"),
        RETENTION("sql");

        private final String extension;

        Kind(String extension) {
            this.extension = extension;
        }

        public String extension() {
            return extension;
        }

        /** As the command line and file names spell it. */
        public String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        public boolean isFeed() {
            return this == LOGSTASH || this == FILEBEAT || this == VECTOR || this == ROUTINE_LOAD;
        }

        public String label() {
            Texts texts = Texts.beside(Kind.class);
            return texts.has("kind." + name()) ? texts.get("kind." + name()) : word();
        }
    }

    public static final Key<Boolean> ACCEPT_LOSS =
            Key.at("export.accept_loss", Form.FLAG).flag("--accept-loss");
    public static final Key<Integer> SLICE_DOCUMENTS = Key.at(
                    "export.slice_documents", Form.number(1, Integer.MAX_VALUE))
            .flag("--slice-documents N")
            .byDefault("5000000");
    public static final Key<Path> LOGSTASH_FILE =
            Key.at("export.logstash_file", Form.PATH).flag("--logstash-file FILE");
    public static final Key<Path> INGEST_PIPELINE =
            Key.at("export.ingest_pipeline", Form.PATH).flag("--ingest-pipeline FILE");
    public static final Key<String> ID_FIELD =
            Key.at("export.id_field", Form.TEXT).flag("--id-field FIELD");
    public static final Key<String> KAFKA_BROKERS =
            Key.at("export.kafka_brokers", Form.TEXT).flag("--kafka-brokers HOSTS");
    public static final Key<String> KAFKA_TOPIC =
            Key.at("export.kafka_topic", Form.TEXT).flag("--kafka-topic TOPIC");
    public static final Key<Instant> KAFKA_START =
            Key.at("export.kafka_start", CopyKeys.FROM.form()).flag("--kafka-start TIME");
    public static final Key<Path> POLICY_FILE =
            Key.at("export.policy_file", Form.PATH).flag("--policy-file FILE");
    public static final Key<String> STORAGE_RESOURCE =
            Key.at("export.storage_resource", Form.TEXT).flag("--storage-resource NAME");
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
