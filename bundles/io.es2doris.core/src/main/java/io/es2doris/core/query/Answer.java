package io.es2doris.core.query;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;

/** @param reply in the shape of Elasticsearch's */
public record Answer(Translation translation, JsonNode reply, Duration time) {}
