package io.es2doris.core.types;

public enum Model {
    DUPLICATE,
    UNIQUE
}
