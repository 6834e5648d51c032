package io.es2doris.core.query.sql;

/**
 * Something that the SQL takes for granted about the rows, and that only they can show.
 *
 * @param from the rows, as a FROM clause names them
 * @param breach holds for a row that breaks it
 */
public record Premise(String from, String breach) {}
