package io.es2doris.core.row;

import io.es2doris.core.document.Numbers;
import io.es2doris.core.mapping.Field;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

/** Vectors written as one string: bytes in hexadecimal or base64, or big-endian floats in base64. */
final class PackedVectors {
    private PackedVectors() {}

    /** Empty unless the text is a vector of the mapped size. */
    static List<Object> read(Field field, String text) {
        boolean bits = field.has("element_type", "bit");
        boolean floats = !bits && !field.has("element_type", "byte");
        BigDecimal dimensions = Numbers.read(field.parameter("dims").orElse(""));
        int size = dimensions == null ? 0 : dimensions.intValue() / (bits ? Byte.SIZE : 1);
        boolean hex = text.length() == size * 2 && text.chars().allMatch(HexFormat::isHexDigit);
        List<Object> values = new ArrayList<>();
        try {
            ByteBuffer bytes = ByteBuffer.wrap(
                    hex ? HexFormat.of().parseHex(text) : Base64.getDecoder().decode(text));
            boolean wide = floats && !hex;
            for (int i = 0; bytes.capacity() == size * (wide ? Float.BYTES : 1) && i < size; i++) {
                values.add(wide ? new BigDecimal(Numbers.text(bytes.getFloat())) : BigDecimal.valueOf(bytes.get()));
            }
            return values;
        } catch (IllegalArgumentException notAVector) {
            return List.of();
        }
    }
}
