package io.es2doris.core.document;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.DumpNames;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that hold some documents, in the order in which they are read.
 *
 * @param name as the user gave it
 */
public record Dump(String name, List<Part> parts, Charset encoding) {
    /** @param index of its documents that name none; empty if the file's name does not tell */
    public record Part(Path file, String index) {}

    /** What tools and people leave beside the parts. */
    private static final Pattern NO_PART = Pattern.compile(
            "(?is)\\._.*|\\.DS_Store|_SUCCESS|readme(?!.*json).*|.*\\.(md|crc|md5|sha\\d*)|thumbs\\.db|desktop\\.ini");

    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    public static Dump of(Path file) {
        return new Dump(file.toString(), List.of(new Part(file, "")), StandardCharsets.UTF_8);
    }

    /** A file, the files of a folder, or those whose names fit a pattern; split-2 comes before split-10. */
    public static Dump of(Path path, char wildcard, Charset encoding) throws MigrationException {
        Glob pattern = new Glob(String.valueOf(path.getFileName()).replace(wildcard, '*'));
        boolean folder = Files.isDirectory(path);
        if (!folder && (pattern.isLiteral() || Files.exists(path))) {
            return new Dump(path.toString(), of(path).parts, encoding);
        }
        try (Stream<Path> files =
                Files.list(folder ? path : path.toAbsolutePath().resolveSibling(""))) {
            List<Path> found = files.filter(file -> folder || pattern.matches(nameOf(file)))
                    .filter(file -> !NO_PART.matcher(nameOf(file)).matches())
                    .filter(file -> !DumpNames.isDescription(file) || holdsDocuments(file, encoding))
                    .sorted(Comparator.comparing(Dump::padded).thenComparing(Dump::nameOf))
                    .toList();
            if (found.isEmpty()) {
                throw DocumentCode.DUMP_HAS_NO_FILES.failure(path.toString());
            }
            return new Dump(
                    path.toString(),
                    Lists.map(found, file -> new Part(file, DumpNames.indexOfDocuments(file))),
                    encoding);
        } catch (IOException e) {
            throw TextFiles.unreadable(path.toString(), e);
        }
    }

    /** An index may be called policy or settings. A description is one value, and no hit. */
    private static boolean holdsDocuments(Path file, Charset encoding) {
        try (DumpReader reader = DumpReader.open(new Dump("", of(file).parts, encoding), "")) {
            int values = 0;
            for (DumpReader.Line line = reader.next(); line != null; line = reader.next()) {
                if (line instanceof DumpReader.Line.Read read
                        && (++values > 1 || !read.document().index().isEmpty())) {
                    return true;
                }
            }
            return false;
        } catch (MigrationException noDocuments) {
            return false;
        }
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }

    private static String padded(Path file) {
        return NUMBER.matcher(nameOf(file))
                .replaceAll(number -> "0".repeat(18 - number.group().length()) + number.group());
    }

    /** A file's name gives its documents an index only if that is one of these. */
    public Dump among(Set<String> indices) {
        return new Dump(
                name,
                Lists.map(parts, part -> indices.contains(part.index) ? part : new Part(part.file, "")),
                encoding);
    }

    public Dump without(Path other) {
        return new Dump(
                name,
                Lists.filter(
                        parts,
                        part -> parts.size() == 1
                                || !part.file
                                        .toAbsolutePath()
                                        .normalize()
                                        .equals(other.toAbsolutePath().normalize())),
                encoding);
    }

    /** Also refuses a pipe, which could be read only once, and a folder among the parts. */
    public long size() throws MigrationException {
        long size = 0;
        for (Part part : parts) {
            if (Files.exists(part.file) && !Files.isRegularFile(part.file)) {
                throw (Files.isDirectory(part.file) ? DocumentCode.DUMP_HAS_FOLDER : DocumentCode.DUMP_NOT_A_FILE)
                        .failure(part.file.toString());
            }
            try {
                size += Files.size(part.file);
            } catch (IOException e) {
                throw TextFiles.unreadable(part.file.toString(), e);
            }
        }
        return size;
    }
}
