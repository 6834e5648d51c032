package io.es2doris.core.source;

/**
 * What tells one life of an index from another; texts are empty where its settings cannot be read.
 *
 * @param birth its first name and time of creation, which a restored or mounted copy keeps
 */
public record IndexLife(String index, String uuid, String history, String birth) {}
