package io.es2doris.core.plan;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.types.DorisType;
import java.util.Optional;

public record Column(String name, DorisType type, boolean nullable, Content content, String comment) {
    /** The field that it comes from; none for {@code _id} and its like. */
    public Optional<Field> field() {
        return content instanceof Content.Value value ? Optional.of(value.field()) : Optional.empty();
    }

    /** Of its field; the whole for {@code _id} and its like. */
    public Content.Part part() {
        return content instanceof Content.Value value ? value.part() : Content.Part.WHOLE;
    }

    /** How a diagnostic refers to it: by its field's path, else by its name. */
    public String path() {
        return field().map(Field::path).orElse(name);
    }

    /** What a job calls it: unlike {@link #path}, it tells the parts of one field apart. */
    public String settingPath() {
        return content instanceof Content.Value value ? value.settingPath() : name;
    }

    public Column withComment(String other) {
        return new Column(name, type, nullable, content, other);
    }

    public Column withType(DorisType newType) {
        return new Column(name, newType, nullable, content, comment);
    }

    Column required() {
        return new Column(name, type, false, content, comment);
    }
}
