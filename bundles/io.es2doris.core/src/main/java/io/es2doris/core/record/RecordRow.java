package io.es2doris.core.record;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;

/**
 * One row of the record. Its body is the JSON of a Java record, so the names of their components are the stored format.
 *
 * @param body empty to remove the row
 * @param age in seconds since it was written, by Doris's clock, which all machines share
 */
record RecordRow(Kind kind, String name, String body, long age) {
    /** Doris's limit on a STRING is 1 MB unless raised, and before version 4 an INSERT cuts a longer one. */
    private static final int LARGEST = 1_000_000;

    private static final ObjectMapper FORMAT = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .build();

    enum Kind {
        /** A {@link TableEntry}. */
        TABLE,
        /** Its plan and positions: a journal's own text. */
        JOURNAL,
        /** Its last {@link Check}. */
        VERDICT,
        /** Its last {@link Check} of one day. */
        DAY,
        /** A {@link SharedJob}. */
        JOB,
        /** A {@link Lease}. */
        LEASE,
        /** A {@link Rebuild}. */
        REBUILD,
        /** A {@link RecordedMapping}. */
        MAPPING,
        /** A {@link SearchCheck}. */
        SEARCH;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        RecordRow row(String name, Object value) {
            try {
                return new RecordRow(this, name, FORMAT.writeValueAsString(value), 0);
            } catch (JsonProcessingException e) {
                throw new IllegalArgumentException(e);
            }
        }

        RecordRow removal(String name) {
            return new RecordRow(this, name, "", 0);
        }
    }

    boolean fits() {
        return body.getBytes(StandardCharsets.UTF_8).length <= LARGEST;
    }

    /** Nothing if it is damaged. */
    <T> Optional<T> read(Class<T> type) {
        try {
            return Optional.ofNullable(FORMAT.readValue(body, type));
        } catch (JsonProcessingException damaged) {
            return Optional.empty();
        }
    }
}
