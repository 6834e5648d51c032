/** A job, its file, and its keys, each with its default, flag, label and help. */
@NullMarked
package io.es2doris.core.settings;

import org.jspecify.annotations.NullMarked;
