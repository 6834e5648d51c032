package io.es2doris.core.source;

/** What tells a document from every other. Routing and type are empty where the table does not keep them. */
public record Identity(String index, String id, String routing, String type) {}
