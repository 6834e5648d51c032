package io.es2doris.core.imports.dictionary;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The columns of a dictionary, and the English and Chinese headers that people give them. */
enum Heading {
    TABLE("tables?(en|english)?(name)?|(tab|tbl)name|(physical|english)tablename|(数据|物理|英文|源)?表(英文)?(名称?|代码|编码)?(英文)?"),
    TABLE_COMMENT("(table|tab|tbl)(comments?|desc|description|remarks?|(cn|chinese)name)"
            + "|(数据)?表名?(注释|备注|说明|描述|含义|中文(名称?|注释|描述)?)|中文表名称?"),
    COLUMN("(column|field|col)s?(en|english)?(name)?|(英文)?(字段|列)(英文)?(名称?|代码|编码)?(英文)?"),
    TYPE("(column|field|col)?(data)?type|doristype|(字段|列)?(数据)?类型"),
    COMMENT("(column|field|col)(comments?|desc|description|remarks?|(cn|chinese)name)"
            + "|(字段|列)名?(注释|备注|说明|描述|含义|中文(名称?|注释|描述)?)|中文(字段|列)名称?"),
    /** A comment that does not say whose: the column's, unless another header does. */
    REMARK("comments?|desc|description|remarks?|notes?|注释|备注|说明|描述|含义|中文名称?"),
    LENGTH("(column|field|data|char)?(length|size)|(字段|数据)?长度"),
    PRECISION("(data|numeric)?precision|精度"),
    SCALE("(data|numeric)?scale|decimals|小数位数?|标度"),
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
