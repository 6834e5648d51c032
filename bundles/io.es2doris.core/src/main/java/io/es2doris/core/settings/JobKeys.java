package io.es2doris.core.settings;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The keys at the top of a job file, and its {@code output} and {@code doris} sections. */
public final class JobKeys {
    public enum Format {
        SQL,
        JSON
    }

    public enum Dialect {
        DORIS,
        HIVE
    }

    private static final Texts TEXTS = Texts.beside(JobKeys.class);
    public static final Key<Pattern> EXCLUDE = Key.at("exclude", Form.parsed(TEXTS.get("form.regex"), Pattern::compile))
            .flag("--exclude-index REGEX");
    public static final Key<Boolean> MERGE = Key.at("merge", Form.FLAG).flag("--merge");
    /** A family's name, and the names or patterns of its indices. */
    public static final Key<List<String>> GROUP = Key.at("groups.*", Form.LIST);

    /** By source. If there are any, no other source is taken. */
    public static final Key<String> TABLES = Key.at("tables.*", Form.TEXT);

    public static final Key<String> TRUST = Key.at("trust", Form.TEXT).flag("--trust CODE");
    public static final Key<Boolean> REOPEN = Key.at("reopen", Form.FLAG).flag("--reopen");
    public static final Key<Boolean> FAIL_FAST = Key.at("fail_fast", Form.FLAG).flag("--fail-fast");
    public static final Key<Boolean> WARNINGS_ONLY =
            Key.at("warnings_only", Form.FLAG).flag("--warnings-only");
    public static final Key<Path> OUTPUT_DIR = Key.at("output.dir", Form.PATH).flag("--output-dir DIR");
    public static final Key<Path> OUTPUT_FILE = Key.at("output.file", Form.PATH).flag("-o, --output FILE");
    public static final Key<String> TABLE_PREFIX =
            Key.at("output.table_prefix", Form.TEXT).flag("--table-prefix PREFIX");
    public static final Key<String> TABLE_NAME =
            Key.at("output.table_name", Form.TEXT).flag("--table-name NAME");
    public static final Key<Format> FORMAT = Key.at("output.format", Form.choice(List.of(Format.values())))
            .flag("--format sql|json")
            .byDefault("sql");
    public static final Key<Dialect> DIALECT = Key.at("output.dialect", Form.choice(List.of(Dialect.values())))
            .flag("--dialect doris|hive")
            .byDefault("doris");
    public static final Key<Path> REPORT = Key.at("output.report", Form.PATH).flag("--report FILE");
    public static final Key<Boolean> REPORT_EXAMPLES =
            Key.at("output.report_examples", Form.FLAG).flag("--report-examples");
    public static final Key<Boolean> EXECUTE =
            Key.at("doris.execute", Form.FLAG).flag("--execute");
    /** It goes into a URL, where other characters would set the driver's options, and is shown everywhere. */
    public static final Key<String> DORIS_HOST = Key.at(
                    "doris.host",
                    Form.parsed(TEXTS.get("form.host"), String::strip)
                            .where(host -> host.matches("[\\w.-]+|\\[?[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,8}]?")))
            .flag("--doris-host HOST")
            .byDefault("127.0.0.1");

    public static final Key<Integer> DORIS_PORT = Key.at("doris.port", Form.number(1, 65_535))
            .flag("--doris-port PORT")
            .byDefault("9030");
    public static final Key<String> DORIS_USER =
            Key.at("doris.user", Form.USER).flag("--doris-user NAME").byDefault("root");
    public static final Key<String> DORIS_PASSWORD =
            Key.secret("doris.password", "DORIS_PASSWORD").flag("--doris-password PASSWORD");
    public static final Key<String> DATABASE =
            Key.at("doris.database", Form.TEXT).flag("--doris-db, --database NAME");
    public static final Key<Boolean> CREATE_DATABASE =
            Key.at("doris.create_database", Form.FLAG).byDefault("true");
    public static final Key<Boolean> ALTER = Key.at("doris.alter", Form.FLAG).flag("--alter");
    public static final Key<DorisVersion> DORIS_VERSION = Key.at(
                    "doris.version",
                    Form.of(TEXTS.get("form.version"), DorisVersion::parse)
                            .where(version -> version.compareTo(DorisVersion.OLDEST) >= 0))
            .flag("--doris-version X.Y[.Z]");

    private JobKeys() {}

    /** Those that {@link #TABLES} leaves. */
    public static List<Source> chosen(Job job, List<Source> sources) {
        boolean all = job.names(TABLES).isEmpty();
        return Lists.filter(sources, source -> all || job.has(TABLES.of(source.name())));
    }

    public static void requireDatabase(Job job) throws MigrationException {
        if (!job.has(DATABASE)) {
            throw JobCode.NO_DATABASE.failure("");
        }
    }
}
