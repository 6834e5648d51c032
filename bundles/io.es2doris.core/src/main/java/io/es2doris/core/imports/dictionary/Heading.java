package io.es2doris.core.imports.dictionary;

import io.es2doris.core.settings.SourceKeys.HeaderRole;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The columns of a dictionary, and the English and Chinese headers that people give them. */
enum Heading {
    TABLE("(db|data)?tables?(en|english|physical)?(name|code)?|(tab|tbl)name|(physical|english)tablename"
            + "|(数据库?|物理|英文|源|所属)?表(英文|物理)?(名称?|名字|代码|编码)?(英文)?"),
    TABLE_COMMENT("(table|tab|tbl)(comments?|desc|description|remarks?|(cn|chinese|logical)name)"
            + "|(数据库?)?表名?(注释|备注|说明|描述|含义|用途|功能|中文(名称?|注释|描述)?)|(中文|逻辑)表名称?"),
    COLUMN("(column|field|col)s?(en|english|physical)?(name|code)?|(physical|english)(column|field)?name"
            + "|(英文|物理|数据库|表)?(字段|列|栏位|欄位)(英文|物理)?(名称?|名稱|名字|代码|编码|标识符?)?(英文)?|英文名称?|物理名称?"),
    /** Either a column's name or its label; the cells below it tell which. */
    NAME("name|code|attributes?(name)?|propert(y|ies)(name)?|名称|名字|属性(名称?)?|数据项(名称?)?|代码|编码|标识符?|参数名?"),
    TYPE("(column|field|col|db|sql)?(data)?type((and)?(length|size))?|doristype"
            + "|(字段|列|属性|欄位)?(数据|資料)?(类型|類型|型態|型别)([及和与]?(长度|大小|精度))?"),
    COMMENT("(column|field|col)(comments?|desc|description|remarks?|label|(cn|chinese|logical)name)"
            + "|(字段|列|属性)名?(注释|备注|说明|描述|含义|意义|解释|释义|中文(名称?|注释|描述|含义)?)|中文(字段|列)名称?"),
    /** A comment that does not say whose: the column's, unless another header does. */
    REMARK(
            "comments?|desc|description|remarks?|notes?|meaning|label|注释|备注|说明|說明|備註|(中文|业务)?(描述|含义|说明|释义|解释)|中文名称?|逻辑名称?"),
    LENGTH("(column|field|data|char|max)?(length|size)|(字段|数据|最大)?(长度|大小|宽度)"),
    PRECISION("(data|numeric)?precision|精度"),
    SCALE("(data|numeric)?scale|decimals|小数点?(位数?)?|标度"),
    KEY("(is)?(pk|primary(key)?)|(是否[为是]?)?主[键鍵]否?"),
    /** Keys of any kind, of which only the word for a primary key marks one. */
    CONSTRAINT("(column)?keys?|constraints?|键值?|键别|主外键|约束(条件)?|索引"),
    SOURCE("source|来源"),
    SOURCE_FIELD("sourcefield|来源字段");

    /** The order of a dictionary whose headers say nothing that we know. */
    static final List<Heading> USUAL = List.of(TABLE, TABLE_COMMENT, COLUMN, TYPE, COMMENT);

    private static final Pattern DECORATION = Pattern.compile("[^\\p{L}]");
    private static final Pattern ASIDE = Pattern.compile("(?s)[(/\\n].*");

    private final Pattern words;

    Heading(String words) {
        this.words = Pattern.compile(words);
    }

    /** The user's word for a header wins. */
    static Optional<Heading> of(String header, Map<String, HeaderRole> given) {
        HeaderRole role = given.get(header);
        return role == null
                ? of(header)
                : role == HeaderRole.IGNORE ? Optional.empty() : Optional.of(valueOf(role.name()));
    }

    /** By the whole header, else by what stands before a bracket or a second language. */
    static Optional<Heading> of(String header) {
        String plain = Normalizer.normalize(header, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        return Stream.of(plain, ASIDE.matcher(plain).replaceFirst(""))
                .map(text -> DECORATION.matcher(text).replaceAll(""))
                .flatMap(text -> Stream.of(values())
                        .filter(heading -> heading.words.matcher(text).matches()))
                .findFirst();
    }
}
