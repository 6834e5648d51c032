package io.es2doris.core.job;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.DorisVersion;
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

    public static final Key<Pattern> EXCLUDE =
            Key.at("exclude", Form.parsed(TEXTS.get("form.regex"), Pattern::compile));
    public static final Key<Boolean> MERGE = Key.at("merge", Form.FLAG);
    /** A family's name, and the names or patterns of its indices. */
    public static final Key<List<String>> GROUP = Key.at("groups.*", Form.LIST);

    public static final Key<Boolean> FAIL_FAST = Key.at("fail_fast", Form.FLAG);
    public static final Key<Boolean> WARNINGS_ONLY = Key.at("warnings_only", Form.FLAG);

    public static final Key<Path> OUTPUT_DIR = Key.at("output.dir", Form.PATH);
    public static final Key<Path> OUTPUT_FILE = Key.at("output.file", Form.PATH);
    public static final Key<String> TABLE_PREFIX = Key.at("output.table_prefix", Form.TEXT);
    public static final Key<String> TABLE_NAME = Key.at("output.table_name", Form.TEXT);
    public static final Key<Format> FORMAT = Key.at("output.format", Form.choice(List.of(Format.values())));
    public static final Key<Dialect> DIALECT = Key.at("output.dialect", Form.choice(List.of(Dialect.values())));
    /** Where to write the assessment report. */
    public static final Key<Path> REPORT = Key.at("output.report", Form.PATH);

    public static final Key<Boolean> REPORT_EXAMPLES = Key.at("output.report_examples", Form.FLAG);

    public static final Key<Boolean> EXECUTE = Key.at("doris.execute", Form.FLAG);
    /** It goes into a URL, where other characters would set the driver's options, and is shown everywhere. */
    public static final Key<String> DORIS_HOST = Key.at(
            "doris.host",
            Form.parsed(TEXTS.get("form.host"), String::strip)
                    .where(host -> host.matches("[\\w.-]+|\\[?[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,8}]?")));

    public static final Key<Integer> DORIS_PORT = Key.at("doris.port", Form.number(1, 65_535));
    public static final Key<String> DORIS_USER = Key.at("doris.user", Form.USER);
    public static final Key<String> DORIS_PASSWORD = Key.secret("doris.password", "DORIS_PASSWORD");
    public static final Key<String> DATABASE = Key.at("doris.database", Form.TEXT);
    /** On unless set to false. */
    public static final Key<Boolean> CREATE_DATABASE = Key.at("doris.create_database", Form.FLAG);
    /** Whether to run the ALTER TABLE statements that an existing table needs. */
    public static final Key<Boolean> ALTER = Key.at("doris.alter", Form.FLAG);

    public static final Key<DorisVersion> DORIS_VERSION = Key.at(
            "doris.version",
            Form.of(TEXTS.get("form.version"), DorisVersion::parse)
                    .where(version -> version.compareTo(DorisVersion.OLDEST) >= 0));

    static final List<Key<?>> ALL = List.of(
            EXCLUDE,
            MERGE,
            GROUP,
            FAIL_FAST,
            WARNINGS_ONLY,
            OUTPUT_DIR,
            OUTPUT_FILE,
            TABLE_PREFIX,
            TABLE_NAME,
            FORMAT,
            DIALECT,
            REPORT,
            REPORT_EXAMPLES,
            EXECUTE,
            DORIS_HOST,
            DORIS_PORT,
            DORIS_USER,
            DORIS_PASSWORD,
            DATABASE,
            CREATE_DATABASE,
            ALTER,
            DORIS_VERSION);

    private JobKeys() {}
}
