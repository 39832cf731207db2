package litmus.internal.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import litmus.internal.file.Folders;
import litmus.internal.intake.Upload.Kind;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;

/**
 * Reads folders and zips into trees of {@link Upload}. A file from a zip is unpacked only if it may be graded, and under a
 * number. So no name in a zip is ever used as a path.
 */
final class UploadReader {
    private static final long MEGABYTE = 1 << 20;
    private static final long MAX_FILE = 100 * MEGABYTE;
    private static final long MAX_OUTER_ZIP = 2048 * MEGABYTE;
    private static final int MAX_ENTRIES = 100_000;
    private static final int MAX_NESTING = 3;
    private static final int MAX_FOLDER_DEPTH = 50;
    private static final Pattern CLUTTER = Pattern.compile(
            "(?i)\\..*|__MACOSX|nbproject|Thumbs\\.db|desktop\\.ini|(module|package)-info\\.java|.*(\\.(class|iml|ctxt)|~)");
    private static final String NOT_CODE = "it is neither a notebook nor a .java file.";

    private final Path scratch;
    private final Format masterFormat;
    private final Map<Path, String> teachersFiles;
    private final Set<Path> seen = new HashSet<>();
    private final List<Path> zips = new ArrayList<>();
    private int unpacked;

    /** What a zip, with the zips in it, may still unpack. */
    private static final class Allowance {
        long bytes;
        int entries = MAX_ENTRIES;

        Allowance(long bytes) {
            this.bytes = bytes;
        }
    }

    /** {@code teachersFiles} says, by real path, what each file or folder is that a search passes over. */
    UploadReader(Path scratch, Format masterFormat, Map<Path, String> teachersFiles) {
        this.scratch = scratch;
        this.masterFormat = masterFormat;
        this.teachersFiles = teachersFiles;
    }

    /** A path from the command line, where a link is followed. It is empty if it has been read already. */
    Optional<Upload> named(Path path) throws IOException {
        if (!Files.exists(path)) {
            throw new UnreadableFile(path, "no such file or folder.");
        }
        // Dropping "x/.." would lead elsewhere where x is a link.
        return onDisk(path.toString().contains("..") ? path : path.normalize(), true);
    }

    List<Path> zips() {
        return zips;
    }

    private Optional<Upload> onDisk(Path file, boolean isNamed) throws IOException {
        String path = file.toString().replace(File.separatorChar, '/');
        if (!isNamed && isClutter(path)) {
            return Optional.of(clutter(path));
        }
        if (!isNamed && Files.isSymbolicLink(file)) {
            // It could lead to the master, or to a neighbour's work.
            return Optional.of(Upload.unused(
                    path,
                    Files.isDirectory(file) || kindOf(path) != Kind.OTHER ? Kind.UNREADABLE : Kind.OTHER,
                    "this is a symbolic link, which is not followed. To grade it, name it on the command line."));
        }
        Path real = file.toRealPath();
        String whose = teachersFiles.get(real);
        if (!isNamed && whose != null) {
            return Optional.of(Upload.unused(path, Kind.CLUTTER, whose));
        }
        if (!seen.add(real)) {
            return Optional.empty();
        }
        if (!Files.isReadable(file)) {
            return Optional.of(Upload.unused(path, Kind.UNREADABLE, "this cannot be read: permission denied."));
        }
        if (Files.isDirectory(file)) {
            List<Upload> children = new ArrayList<>();
            for (Path child : Folders.children(file).stream().sorted().toList()) {
                onDisk(child, false).ifPresent(children::add);
            }
            return Optional.of(Upload.holding(path.isEmpty() ? "." : path, Kind.FOLDER, children));
        }
        Kind kind = Files.isRegularFile(file) ? kindOf(path) : Kind.OTHER;
        long modified = Files.getLastModifiedTime(file).toMillis();
        if (kind == Kind.ZIP) {
            zips.add(file);
            return Optional.of(zip(path, file, 1, new Allowance(MAX_OUTER_ZIP)));
        }
        return Optional.of(file(path, kind, file, modified, isNamed));
    }

    private Upload file(String path, Kind kind, Path content, long modified, boolean isNamed) {
        Upload upload = new Upload(path, kind, Optional.of(content), "", modified, List.of());
        boolean isCode = kind == Kind.JAVA || (kind == Kind.NOTEBOOK && (isNamed || holdsCells(upload)));
        return isCode ? upload : new Upload(path, Kind.OTHER, Optional.of(content), NOT_CODE, modified, List.of());
    }

    /** Notes in Markdown, or a script that a notebook loads, are no notebook. */
    private boolean holdsCells(Upload upload) {
        Format format = Format.of(Upload.asPath(upload.name())).orElseThrow();
        try {
            return format == Format.MARKDOWN
                    ? upload.readNotebook().cells().stream().anyMatch(NotebookCell::runs)
                    : format == Format.JUPYTER || format == masterFormat;
        } catch (UnreadableFile damaged) {
            return format == masterFormat;
        }
    }

    private Upload zip(String path, Path file, int nesting, Allowance allowance) throws IOException {
        if (nesting > MAX_NESTING) {
            return Upload.unused(path, Kind.UNREADABLE, "zips may be nested only " + MAX_NESTING + " deep.");
        }
        int first = unpacked;
        try (ZipFile zip = open(file)) {
            allowance.entries -= zip.size();
            if (allowance.entries < 0) {
                return Upload.unused(path, Kind.UNREADABLE, "this zip has more than the limit of 100,000 files.");
            }
            List<? extends ZipEntry> entries = zip.stream()
                    .filter(entry -> !entry.getName().matches("(?s).*[/\\\\]"))
                    .sorted(Comparator.comparing(ZipEntry::getName))
                    .toList();
            long size = entries.stream()
                    .filter(entry -> isNeeded(entry.getName()) && entry.getSize() <= MAX_FILE)
                    .mapToLong(entry -> Math.max(0, entry.getSize()))
                    .sum();
            if (size > allowance.bytes) {
                return Upload.unused(
                        path,
                        Kind.UNREADABLE,
                        "this zip unpacks to more than the limit: 2 GB, or 100 MB for a zip in a zip.");
            }
            allowance.bytes -= size;
            return Upload.holding(path, Kind.ZIP, new Unpacking(zip, nesting, allowance).children(path, entries, 0));
        } catch (ZipException | EOFException | IllegalArgumentException fault) {
            for (int number = first; number < unpacked; number++) {
                Files.deleteIfExists(scratch.resolve(Integer.toString(number)));
            }
            boolean isEncrypted = String.valueOf(fault.getMessage()).contains("encrypted");
            return Upload.unused(
                    path,
                    Kind.UNREADABLE,
                    isEncrypted
                            ? "this zip is protected by a password."
                            : "this zip is damaged, or is another kind of archive (" + fault.getMessage() + ").");
        }
    }

    /** Windows writes names in the encoding of DOS, and other systems in UTF-8. Often neither says so. */
    private static ZipFile open(Path file) throws IOException {
        try {
            return new ZipFile(file.toFile(), UTF_8);
        } catch (ZipException perhapsTheNames) {
            return new ZipFile(file.toFile(), Charset.forName("IBM437"));
        }
    }

    /** One open zip. */
    private final class Unpacking {
        private final ZipFile zip;
        private final int nesting;
        private final Allowance allowance;

        Unpacking(ZipFile zip, int nesting, Allowance allowance) {
            this.zip = zip;
            this.nesting = nesting;
            this.allowance = allowance;
        }

        /** What is in the folder at this depth, to which all the entries belong. */
        List<Upload> children(String folder, List<? extends ZipEntry> entries, int depth) throws IOException {
            List<Upload> children = new ArrayList<>();
            Map<String, List<ZipEntry>> folders = new TreeMap<>();
            Set<String> files = new HashSet<>();
            for (ZipEntry entry : entries) {
                List<String> names = namesIn(entry.getName());
                String path = folder + "/" + names.get(depth);
                if (names.size() > depth + 1) {
                    folders.computeIfAbsent(path, key -> new ArrayList<>()).add(entry);
                } else if (files.add(path)) {
                    children.add(isClutter(path) ? clutter(path) : unpack(path, entry));
                } else {
                    children.add(Upload.unused(path, Kind.OTHER, "the zip has two files of this name."));
                }
            }
            for (Map.Entry<String, List<ZipEntry>> inner : folders.entrySet()) {
                String path = inner.getKey();
                if (isClutter(path)) {
                    children.add(clutter(path));
                } else if (depth == MAX_FOLDER_DEPTH) {
                    children.add(Upload.unused(path, Kind.UNREADABLE, "folders in a zip may be nested only 50 deep."));
                } else {
                    children.add(Upload.holding(path, Kind.FOLDER, children(path, inner.getValue(), depth + 1)));
                }
            }
            children.sort(Comparator.comparing(Upload::path));
            return children;
        }

        private Upload unpack(String path, ZipEntry entry) throws IOException {
            Kind kind = kindOf(path);
            if (!isNeeded(entry.getName())) {
                return Upload.unused(path, Kind.OTHER, NOT_CODE);
            }
            if (entry.getSize() > MAX_FILE) {
                return Upload.unused(
                        path, Kind.UNREADABLE, "it is larger than the limit of 100 MB for a file in a zip.");
            }
            Path content = scratch.resolve(Integer.toString(unpacked++));
            try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                // No more than the stated size, by which the limits were checked.
                byte[] bytes = in.readNBytes((int) entry.getSize());
                if (in.read() >= 0 || in.getChecksum().getValue() != entry.getCrc()) {
                    throw new ZipException("wrong checksum");
                }
                Files.write(content, bytes);
            } catch (ZipException | EOFException damaged) {
                return Upload.unused(path, Kind.UNREADABLE, "this file is damaged in its zip.");
            }
            if (kind != Kind.ZIP) {
                return file(path, kind, content, entry.getTime(), false);
            }
            // In a bulk download each student's zip has an allowance of its own, so that it cannot use up the others'.
            Allowance own = nesting == 1 ? new Allowance(Math.min(MAX_FILE, allowance.bytes)) : allowance;
            long before = own.bytes;
            Upload inner = zip(path, content, nesting + 1, own);
            allowance.bytes -= nesting == 1 ? before - own.bytes : 0;
            Files.delete(content);
            return inner;
        }
    }

    /**
     * Some of Windows' tools write backslashes, macOS writes an accent apart from its letter, and {@code zip} keeps the
     * dots of {@code ../Tree.java}.
     */
    private static List<String> namesIn(String entry) {
        List<String> names = Stream.of(
                        Normalizer.normalize(entry, Normalizer.Form.NFC).split("[/\\\\]", -1))
                .filter(name -> !name.matches("\\.{0,2}"))
                .toList();
        return names.isEmpty() ? List.of(".") : names;
    }

    private static boolean isNeeded(String entry) {
        return (kindOf(entry) != Kind.OTHER || entry.endsWith(Uploader.GRADESCOPE_METADATA))
                && namesIn(entry).stream().noneMatch(UploadReader::isClutter);
    }

    private static Kind kindOf(String path) {
        Path name = Upload.asPath(Upload.lastName(path));
        return Format.of(name)
                .map(format -> format == Format.JAVA ? Kind.JAVA : Kind.NOTEBOOK)
                .orElse(Format.extension(name).matches("zip|rar|7z|tar|t?gz") ? Kind.ZIP : Kind.OTHER);
    }

    /** A class file that a site has named for a student is still that student's upload. */
    private static boolean isClutter(String path) {
        String name = Upload.lastName(path);
        return CLUTTER.matcher(name).matches()
                && (name.startsWith(".") || Uploader.ownName(name).equals(name));
    }

    private static Upload clutter(String path) {
        return Upload.unused(path, Kind.CLUTTER, "it is hidden, or a tool's own.");
    }
}
