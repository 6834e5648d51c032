package io.es2doris.core.copy.verify;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.SourceJson;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * What a copy's rejects explain.
 *
 * @param documents how many are documents of the source, and not of a retired index or lines of a dump that hold none
 * @param refused the ids of those that Doris refused, which converting them again would not show
 */
record KnownRejects(long documents, Set<String> refused) {
    static KnownRejects of(VerifyOptions options) throws MigrationException {
        if (options.rejectsFile().isEmpty()) {
            return new KnownRejects(options.rejected(), Set.of());
        }
        Path file = options.rejectsFile().get();
        Set<String> refused = new HashSet<>();
        long outside = 0;
        try (JsonParser parser = SourceJson.JSON.createParser(file.toFile())) {
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                String id = "";
                String index = "";
                boolean badLine = false;
                for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                    parser.nextToken();
                    id = key.equals("_id") ? parser.getText() : id;
                    index = key.equals("_index") ? parser.getText() : index;
                    badLine |= key.equals("line");
                    if (key.equals("row")) {
                        refused.add(id);
                    }
                    parser.skipChildren();
                }
                outside += badLine || options.retired().contains(index) ? 1 : 0;
            }
        } catch (IOException e) {
            throw TextFiles.unreadable(file.toString(), e);
        }
        return new KnownRejects(Math.max(0, options.rejected() - outside), refused);
    }
}
