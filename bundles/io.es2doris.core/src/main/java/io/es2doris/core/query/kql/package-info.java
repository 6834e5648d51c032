/** Kibana's query language, as the query that Kibana sends for it. */
@NullMarked
package io.es2doris.core.query.kql;

import org.jspecify.annotations.NullMarked;
