package io.es2doris.core.imports.dictionary;

import static io.es2doris.core.export.Exports.HEADER;
import static io.es2doris.core.export.Exports.convert;
import static io.es2doris.core.export.Exports.found;
import static io.es2doris.core.export.Exports.reading;
import static io.es2doris.core.export.Exports.workbook;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.convert.Conversion;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.mapping.Hints;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextCode;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DictionarySourceTest {
    private static final String ROWS =
            """
            orders|Orders|id|bigint(20)|Key
            orders|Orders|total|decimal(10,2)|
            users|People|name|varchar(10)|姓名
            users|People|born|date|Birthday
            """;

    @TempDir
    Path folder;

    private Conversion converted(String... sheets) throws Exception {
        return convert(reading(workbook(folder, sheets), ""));
    }

    @Test
    void tablesKeepTheirTypesAndComments() throws Exception {
        Conversion result = converted("Data_Dic", HEADER + ROWS);
        TablePlan users = result.plan().tables().get(1);

        assertEquals(
                "id BIGINT; total DECIMAL(10, 2)",
                Plans.columns(result.plan().tables().get(0)));
        assertEquals("name VARCHAR(40); born DATE", Plans.columns(users));
        assertEquals("People", users.comment());
        assertEquals("姓名", users.column("name").orElseThrow().comment());
        assertEquals(
                "", result.plan().tables().get(0).column("total").orElseThrow().comment());
        assertEquals(List.of(), users.indexes());
        assertEquals(Severity.NOTE, result.severity());
    }

    static Stream<List<String>> realWorkbooks() {
        return Stream.of(
                List.of("Data_Dic", "表名|表注释|字段名|字段类型|字段注释\n" + ROWS),
                List.of("Data_Dic", "表英文名|表中文名|字段英文名|数据类型|字段中文名\n" + ROWS),
                List.of("Data_Dic", "TABLE_NAME|备注|COLUMN_NAME|DATA_TYPE|备注\n" + ROWS),
                List.of("Data_Dic", "表名（Table）|表的用途|字段名*|类型/Type|业务口径\n" + ROWS),
                List.of("Data_Dic", "entity|about|attribute|kind|meaning\n" + ROWS),
                List.of("Data_Dic", ROWS),
                List.of("Data_Dic", "数据字典 2024\nAuthor|Ann\n\n" + HEADER + ROWS),
                List.of("Data_Dic", "\n\n" + HEADER + "\n" + ROWS.replace("\n", "\n\n| \n") + "End of list"),
                List.of(
                        "Data_Dic",
                        HEADER + ROWS.replace("\norders|Orders", "\n^|^").replace("users|People|born", "||born")),
                List.of(
                        "Data_Dic",
                        HEADER + ROWS.replace("bigint(20)", "BIGINT (20)").replace("decimal(10,2)", "DECIMAL（10，2）")),
                List.of("Data_Dic", (HEADER + ROWS).replace("|", "\u00a0 |\u3000")),
                List.of(
                        "Data_Dic",
                        HEADER
                                + Stream.of(0, 2, 1, 3)
                                        .map(i -> ROWS.split("\n")[i])
                                        .collect(Collectors.joining("\n"))),
                List.of(
                        "Data_Dic",
                        HEADER
                                + ROWS.replace("\norders", "\nORDERS")
                                        .replace("users|People|name", HEADER + "users|People|name")),
                List.of("Data_Dic", HEADER + "orders|Orders\n" + ROWS.replace("orders|Orders", "|")),
                List.of("Data_Dic", "序号|" + HEADER + ROWS.replaceAll("(?m)^(?=.)", "7|")),
                List.of(
                        "Data_Dic",
                        (HEADER + ROWS).replaceAll("(?m)^(.*?\\|.*?)\\|(.*?)\\|(.*?)\\|(.*)$", "$1|$2|$4|$3")),
                List.of(
                        "Data_Dic",
                        """
                        表名|表注释|字段名|类型|长度|小数位|字段注释
                        orders|Orders|id|bigint|20|0|Key
                        orders|Orders|total|decimal|10|2|
                        users|People|name|varchar|10||姓名
                        users|People|born|date|||Birthday"""),
                List.of("Sheet1", HEADER + ROWS),
                List.of("Cover", "Written by|Ann", "字典", HEADER + ROWS),
                List.of("Old", HEADER + "gone||x|int", "data_dic", HEADER + ROWS));
    }

    @ParameterizedTest
    @MethodSource("realWorkbooks")
    void aWorkbookAsPeopleKeepItGivesTheSameDdl(List<String> sheets) throws Exception {
        Conversion result = converted(sheets.toArray(String[]::new));

        assertEquals(converted("Data_Dic", HEADER + ROWS).output(), result.output());
        assertEquals(Severity.NOTE, result.severity());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            number(10,2)                | DECIMAL(10, 2)  | DECIMAL(10,2)  |
            NUMBER(18)                  | DECIMAL(18, 0)  | DECIMAL(18,0)  |
            NUMBER(*,0)                 | DECIMAL(38, 0)  | DECIMAL(38,0)  |
            number(5,-2)                | DECIMAL(7, 0)   | DECIMAL(7,0)   |
            number(2,5)                 | DECIMAL(5, 5)   | DECIMAL(5,5)   |
            number                      | DECIMAL(32, 16) | DECIMAL(32,16) | DIGITS_ASSUMED
            decimal(38,2)               | DECIMAL(38, 2)  | DECIMAL(38,2)  |
            decimal(39,2)               | STRING          | STRING         | TOO_MANY_DIGITS
            money                       | DECIMAL(19, 4)  | DECIMAL(19,4)  |
            tinyint(1)                  | TINYINT         | INT            |
            tinyint unsigned            | SMALLINT        | INT            |
            int(11) unsigned zerofill   | BIGINT          | BIGINT         |
            int identity(1,1)           | INT             | INT            |
            bigint(20)                  | BIGINT          | BIGINT         |
            BIGINT UNSIGNED             | LARGEINT        | DECIMAL(20,0)  |
            bit                         | BOOLEAN         | BOOLEAN        |
            float(7,2)                  | DOUBLE          | DOUBLE         |
            VARCHAR2(10 CHAR)           | VARCHAR(40)     | STRING         |
            [nvarchar](50)              | VARCHAR(200)    | STRING         |
            nvarchar(max)               | STRING          | STRING         |
            varchar(16383)              | VARCHAR(65532)  | STRING         |
            varchar(16384)              | STRING          | STRING         |
            char(2) character set utf8  | VARCHAR(8)      | STRING         |
            mediumtext                  | STRING          | STRING         |
            enum('a)','unsigned')       | STRING          | STRING         |
            blob                        | STRING          | STRING         | TYPE_KEPT_AS_TEXT
            interval day(2) to second(6)| STRING          | STRING         | TYPE_KEPT_AS_TEXT
            date                        | DATE            | TIMESTAMP      |
            datetime(6)                 | DATETIME(6)     | TIMESTAMP      |
            datetime2                   | DATETIME(6)     | TIMESTAMP      | FRACTION_SHORTENED
            TIMESTAMP(3) WITH TIME ZONE | DATETIME(3)     | TIMESTAMP      | OFFSET_NOT_KEPT
            json                        | JSON            | STRING         |
            array<int>                  | ARRAY<INT>      | ARRAY<INT>     |
            """)
    void aSourceTypeBecomesOneThatHoldsItsValues(String type, String doris, String hive, String remark)
            throws Exception {
        Path file = workbook(folder, "Data_Dic", HEADER + "t||c|" + type);
        TablePlan table = convert(reading(file, "")).plan().tables().get(0);

        assertEquals("c " + doris, Plans.columns(table));
        assertEquals(
                remark == null ? "" : remark,
                Plans.codes(table.diagnostics().stream()
                        .filter(found -> found.code() instanceof DictionaryCode)
                        .toList()));
        String ddl = convert(reading(file, "output: {dialect: hive}")).output();
        assertTrue(ddl.contains("`c` " + hive + "\n"), ddl);
    }

    @Test
    void otherTypesTellWhoseDateAndTinyintItIs() throws Exception {
        assertEquals("DATETIME(0)", typeOfC("t||c|date\nu||d|varchar2(1)"));
        assertEquals("SMALLINT", typeOfC("t||c|tinyint\nu||d|uniqueidentifier"));
    }

    private String typeOfC(String rows) throws Exception {
        return converted("Data_Dic", HEADER + rows)
                .plan()
                .tables()
                .get(0)
                .column("c")
                .orElseThrow()
                .type()
                .sql();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
            bad||c|varchr(5)      ; CELL_TYPE_UNKNOWN Data_Dic!D4
            bad||c|decimal(10.2)  ; CELL_TYPE_UNKNOWN Data_Dic!D4
            bad||c|integers       ; CELL_TYPE_UNKNOWN Data_Dic!D4
            bad||c                ; CELL_EMPTY Data_Dic!D4
            bad|||int             ; CELL_EMPTY Data_Dic!C4
            bad||A|int            ; COLUMN_LISTED_TWICE Data_Dic!C4
            """)
    void aFaultyRowNamesItsCellAndStopsOnlyItsTable(String row, String expected) throws Exception {
        Conversion result = converted("Data_Dic", HEADER + "bad||a|int\n\n" + row + "\ngood||a|int");

        assertTrue(
                found(result.plan().allDiagnostics()).contains(expected),
                found(result.plan().allDiagnostics()).toString());
        assertEquals(Severity.ERROR, result.severity());
        assertTrue(result.output().contains("`good`") && !result.output().contains("`bad`"));
    }

    @Test
    void aFileThatIsNoDictionarySaysSo() throws Exception {
        Path text = Files.writeString(folder.resolve("old.xls"), "not a workbook");

        assertTrue(assertThrows(MigrationException.class, () -> convert(reading(text, "")))
                .is(DictionaryCode.NOT_A_WORKBOOK));
        assertTrue(assertThrows(MigrationException.class, () -> converted("Sales", "a|b|c|d\n1|2|3|4"))
                .is(DictionaryCode.NO_DICTIONARY));
        assertTrue(assertThrows(MigrationException.class, () -> convert(reading(folder.resolve("absent.xlsx"), "")))
                .is(TextCode.FILE_NOT_FOUND));
    }

    @Test
    void aTableIsPartitionedOnlyOnRequest() throws Exception {
        Path file = workbook(folder, "Data_Dic", HEADER + "t||create_time|datetime(0)");

        assertEquals(
                "create_time DATETIME(0)",
                Plans.columns(convert(reading(file, "")).plan().tables().get(0)));
        assertTrue(convert(reading(file, "table: {partition_field: create_time}"))
                .output()
                .contains("AUTO PARTITION"));
    }

    @Test
    void aSlipInATablesNameDoesNotSplitItSilently() throws Exception {
        Plan plan =
                converted("Data_Dic", HEADER + "orders||a|int\norders.||b|int").plan();

        assertEquals(List.of("TABLE_NAMES_ALIKE Data_Dic!C3"), found(plan.diagnostics()));
    }

    @Test
    void theJobsOwnSettingsWin() throws Exception {
        Job job = reading(
                workbook(folder, "Data_Dic", HEADER + "t||c|tinyint"),
                "{table: {columns: {c: {type: BIGINT}}}, output: {dialect: hive}}");

        assertTrue(convert(job).output().contains("`c` BIGINT"));
    }

    private static String outline(Conversion result) {
        return result.plan().tables().stream()
                .map(table -> table.name() + "/" + table.comment() + ":"
                        + Lists.join(
                                table.fields(),
                                field -> " " + field.name() + "/"
                                        + field.parameter(Hints.COMMENT).orElse(""),
                                ""))
                .collect(Collectors.joining("; "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "客户表(customer)\nH\nid|int|编号\n\n合同表(contract)\nH\nno|int|号码",
                "商城数据字典\n1,客户表（customer）\nH\nid|int|编号\n2,合同表（contract）\nH\nno|int|号码\n备注：完。",
                "表3-1 customer 客户表\nH\nid|int|编号\n表3-2 contract 合同表\nH\nno|int|号码",
                "Quarterly report\n客户表(customer)|||checked\nValues\n作者：zhang\nH\nid|int|编号\n合同表(contract)\nPrinted today\nH\nno|int|号码",
                "customer|客户表\nH\nid|int|编号\ncontract|合同表\nH\nno|int|号码",
                "一、客户表：customer\nH\nid|int|编号\n二、合同表：contract\nno|int|号码",
                "表英文名：|customer\n表中文名：|客户表\nH\nid|int|编号\n表英文名：|contract\n表中文名：|合同表\nH\nno|int|号码",
                "表名|客户表|英文名|customer\nH\nid|int|编号\n表名：contract|说明：合同表\nH\nno|int|号码",
                "customer(客户表)\n字段名称|字段代码|类型及长度\n编号|id|int\ncontract(合同表)\n名称|属性|类型\n号码|no|int"
            })
    void tablesStackedUnderTitlesStayApart(String sheet) throws Exception {
        assertEquals(
                "contract/合同表: no/号码; customer/客户表: id/编号",
                outline(converted("Sheet1", sheet.replace("H", "字段名|数据类型|说明"))));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
   Column|Type~a|int~Column|Type~b|int                  ; TABLE_UNNAMED
   Column|Type~a|int~以下为审计字段~b|int                 ; ROW_UNCLEAR
   t(表)~Column|Type~a|int~t(表)~Column|Type~b|int      ; TABLE_LISTED_TWICE
   表名|表头|名字|类型|备注~customer|addr|地址|string      ; HEADERS_UNKNOWN
   字段名|标志|类型~地址|addr|int~电话|phone|int           ; HEADERS_UNKNOWN
   """)
    void whatWouldTakeAGuessIsRefused(String sheet, DictionaryCode code) {
        assertEquals(
                code,
                assertThrows(MigrationException.class, () -> converted("Sheet1", sheet.replace('~', '\n')))
                        .diagnostic()
                        .code());
    }

    @Test
    void theUserSaysWhichHeaderIsWhich() throws Exception {
        Path file = workbook(folder, "Sheet1", "字典\n表名|表头|名字|类型|备注\ncustomer|addr|地址|string|x");
        Job job =
                reading(file, "").with(SourceKeys.HEADER.of("表头"), "column").with(SourceKeys.HEADER.of("备注"), "ignore");
        assertEquals("customer/: addr/地址", outline(convert(job)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
   主键 ; PK ; id
   是否为主键 ; 是 ; id
   是否为主键 ; 否 ;
   Key ; PRI ; id
   Key ; Y ;
   约束 ; 主键，自增 ; id
   约束 ; 非主键 ;
   备注 ; 主键 ; id
   备注 ; 订单的主键 ;
   """)
    void aPrimaryKeyIsTakenFromItsMark(String header, String mark, String key) throws Exception {
        TablePlan table = converted("t", "字段名|类型|" + header + "\nid|int|" + mark + "\nn|int")
                .plan()
                .tables()
                .get(0);
        assertEquals(key, table.source().newest().root().get(Hints.KEY));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {",|UTF-8|\uFEFF", ";|GBK|~sep=;\r\n~", "~\t~|UTF-16|~~"})
    void aCsvFileIsASheet(String separator, String encoding, String start) throws Exception {
        String rows = (HEADER + ROWS)
                .replace("decimal(10,2)", "\"decimal(10,2)\"")
                .replace("|", separator)
                .replace("\n", "\r\n");
        Path file = Files.writeString(folder.resolve("d.csv"), start + rows, Charset.forName(encoding));
        assertEquals(
                converted("Data_Dic", HEADER + ROWS).output(),
                convert(reading(file, "").with(SourceKeys.ENCODING, encoding.equals("GBK") ? "GBK" : "UTF-8"))
                        .output());
    }
}
