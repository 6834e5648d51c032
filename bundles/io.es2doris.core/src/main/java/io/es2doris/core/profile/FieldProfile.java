package io.es2doris.core.profile;

import java.util.List;
import java.util.Optional;

/**
 * What one field holds.
 *
 * @param multiValued documents with two or more values here, or in one nested object; for an object, with two or more
 *     objects. If an exact count finds any, it is a lower bound
 * @param missing documents with no value here
 * @param misfits documents with a value that the mapped type cannot read, such as "n/a" in a number
 * @param fractionDigits the most digits after the point in a sampled number, or in the seconds of a sampled date
 * @param integerDigits the most digits before the point in a sampled number
 * @param longestBytes of the longest sampled string
 * @param paths for an object, the distinct leaf paths sampled below it, mapped or not
 * @param casedBeyondAscii whether a sampled text has a letter such as ü or Ж
 * @param examples a few sampled values, cut short
 */
public record FieldProfile(
        Count multiValued,
        Count missing,
        Count misfits,
        Optional<DateSpan> span,
        int fractionDigits,
        int integerDigits,
        int longestBytes,
        int paths,
        boolean casedBeyondAscii,
        List<String> examples) {
    public static final FieldProfile UNKNOWN = new FieldProfile(
            Count.UNKNOWN, Count.UNKNOWN, Count.UNKNOWN, Optional.empty(), 0, 0, 0, 0, false, List.of());

    public FieldProfile {
        examples = List.copyOf(examples);
    }
}
