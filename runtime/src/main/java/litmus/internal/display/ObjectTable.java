package litmus.internal.display;

import static java.util.Objects.requireNonNull;
import static litmus.internal.display.ValueTable.LONGEST_TEXT;
import static litmus.internal.display.ValueTable.MOST_COLUMNS;
import static litmus.internal.display.ValueTable.MOST_ROWS;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import litmus.display.DisplayData;
import litmus.internal.display.ValueTable.Cell;
import litmus.internal.heap.Child;
import litmus.internal.heap.ObjectKind;
import litmus.internal.heap.ObjectView;
import litmus.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** The table of a map, a grid, a list of records, maps or plain objects, or one plain object's fields. */
final class ObjectTable {
    /** A {@code toString} that waits for a lock of the caller's would otherwise cost its time limit in every cell. */
    private static final long PATIENCE_NANOS = 2_000_000_000L;

    private final ValueTable table = new ValueTable();
    private final long start = System.nanoTime();

    /** The first of a value's elements, entries or fields. */
    private record Children(int size, List<Child> first, boolean hasKeys) {
        static final Children NONE = new Children(0, List.of(), false);
    }

    /** A row may have two keys with one text. */
    private record ColumnId(String text, int repeat) {}

    private ObjectTable() {}

    static Optional<String> of(Object value) {
        ObjectView view = ObjectView.of(value);
        if (!(value instanceof Map || value instanceof Collection || value instanceof Object[])
                || (view.size() == 0 && !hasToString(value))) {
            return isPlainObject(value, view) ? Optional.of(new ObjectTable().ofFields(view)) : Optional.empty();
        }
        Children items = itemsOf(value, view, MOST_ROWS);
        if (items.first().isEmpty()) {
            return Optional.empty();
        }
        boolean isGrid =
                value instanceof Object[] && value.getClass().getComponentType().isArray();
        List<Object> present = items.first().stream()
                .map(Child::value)
                .filter(Objects::nonNull)
                .toList();
        boolean unfolds = (isGrid || present.stream().allMatch(ObjectTable::hasColumns))
                && present.stream()
                        .anyMatch(item -> partsOf(item, ObjectView.of(item)).size() > 0);
        if (!unfolds && !items.hasKeys()) {
            return Optional.empty();
        }
        ObjectTable table = new ObjectTable();
        table.table.addColumn(items.hasKeys() ? Cell.text("key") : Cell.EMPTY);
        boolean isTooWide = unfolds && table.addUnfolded(items, !isGrid && namesSeveralTypes(present));
        if (!unfolds) {
            table.addValues(items);
        }
        return Optional.of(table.table.toHtml(view.type() + " of " + ValueTable.count(items.size(), "row") + "."
                + (items.size() > MOST_ROWS ? " The first " + MOST_ROWS + " are shown." : "")
                + (isTooWide ? " Only the first " + MOST_COLUMNS + " columns are shown." : "")));
    }

    private String ofFields(ObjectView object) {
        table.addColumn(Cell.text("field"));
        table.addColumn(Cell.text("value"));
        object.fields().stream()
                .limit(MOST_ROWS)
                .forEach(field ->
                        table.addRow(List.of(Cell.text(field.name()).asLabel(), cellOf(field.value(), false))));
        int size = object.fields().size();
        return table.toHtml(object.type()
                + (size > MOST_ROWS ? ". The first " + MOST_ROWS + " of " + size + " fields are shown." : ""));
    }

    private void addValues(Children entries) {
        table.addColumn(Cell.text("value"));
        entries.first().forEach(entry -> table.addRow(List.of(labelOf(entry, entries), cellOf(entry.value(), true))));
    }

    /** Gives each part of an item a column, and says whether some had to be left out. */
    private boolean addUnfolded(Children items, boolean showsTypes) {
        if (showsTypes) {
            table.addColumn(Cell.text("class"));
        }
        Map<ColumnId, Integer> columns = new HashMap<>();
        boolean isTooWide = false;
        for (Child item : items.first()) {
            Object value = item.value();
            ObjectView view = ObjectView.of(value);
            List<Cell> row = new ArrayList<>(List.of(labelOf(item, items)));
            if (value == null || showsTypes) {
                row.add(value == null ? Cell.remark("null") : Cell.text(view.type()));
            }
            Children parts = value == null ? Children.NONE : partsOf(value, view);
            isTooWide |= parts.size() > MOST_COLUMNS;
            Map<String, Integer> repeats = new HashMap<>();
            for (Child part : parts.first()) {
                String text = parts.hasKeys() ? textOf(part.key(), true) : part.name();
                ColumnId id = new ColumnId(text, repeats.merge(text, 1, Integer::sum));
                if (!columns.containsKey(id) && columns.size() == MOST_COLUMNS) {
                    isTooWide = true;
                    continue;
                } else if (columns.putIfAbsent(id, columns.size()) == null) {
                    table.addColumn(Cell.text(text));
                }
                int column = (showsTypes ? 2 : 1) + requireNonNull(columns.get(id));
                while (row.size() <= column) {
                    row.add(Cell.EMPTY);
                }
                row.set(column, cellOf(part.value(), writesItsParts(requireNonNull(value))));
            }
            table.addRow(row);
        }

        return isTooWide;
    }

    private Cell labelOf(Child item, Children items) {
        return (items.hasKeys() ? cellOf(item.key(), true) : Cell.text(item.name())).asLabel();
    }

    /** The user's code runs only for values whose {@code toString} the plain text calls too. */
    private Cell cellOf(@Nullable Object value, boolean mayRunCode) {
        if (value == null) {
            return Cell.remark("null");
        }
        Optional<String> html = Renderers.usersForm(value, BuiltInForms.HTML);
        if (html.isPresent()) {
            return new Cell(html.get(), Cell.Kind.TEXT);
        }
        String text = textOf(value, mayRunCode);
        return value instanceof Number ? Cell.number(text) : Cell.text(text);
    }

    private String textOf(@Nullable Object value, boolean mayRunCode) {
        Optional<String> rendered = Renderers.usersForm(value, DisplayData.PLAIN);
        if (rendered.isPresent()) {
            return rendered.get();
        }
        ObjectView view = ObjectView.of(value);
        boolean runsCode = mayRunCode && System.nanoTime() - start < PATIENCE_NANOS;
        if (value != null
                && view.kind() == ObjectKind.OBJECT
                && isOfLibrary(value)
                && !(runsCode && hasToString(value))) {
            return view.type();
        } else if (runsCode) {
            return Values.bare(value);
        }
        return view.text(LONGEST_TEXT);
    }

    /** Whether its plain text is made of those of its parts. A record's generated {@code toString} is final. */
    private static boolean writesItsParts(Object item) {
        return item instanceof Map
                || item.getClass().isArray()
                || (item instanceof Record
                        && toStringOf(item)
                                .filter(method -> Modifier.isFinal(method.getModifiers()))
                                .isPresent());
    }

    private static boolean namesSeveralTypes(List<Object> items) {
        return items.stream()
                        .map(item -> item instanceof Map ? Map.class : item.getClass())
                        .distinct()
                        .count()
                > 1;
    }

    private static boolean hasColumns(Object item) {
        if (Values.isPlain(item) || Renderers.hasRendererFor(item)) {
            return false;
        }
        ObjectView view = ObjectView.of(item);
        return view.kind() == ObjectKind.MAP
                || view.kind() == ObjectKind.RECORD
                || isPlainObject(item, view)
                || (item instanceof Map && isLibrarysCollection(item));
    }

    private static Children partsOf(Object item, ObjectView view) {
        if (view.kind().hasElements() || (item instanceof Map && isLibrarysCollection(item))) {
            return itemsOf(item, view, MOST_COLUMNS);
        }
        return new Children(view.fields().size(), view.fields(), false);
    }

    private static Children itemsOf(Object value, ObjectView view, int most) {
        if (view.kind().hasElements()) {
            return new Children(view.size(), view.elements(0, most), value instanceof Map);
        } else if (!isLibrarysCollection(value)) {
            return Children.NONE;
        }
        Collection<?> all = value instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) value;
        List<Child> first = new ArrayList<>();
        for (Iterator<?> each = all.iterator(); first.size() < most && each.hasNext(); ) {
            Object item = each.next();
            String index = Integer.toString(first.size());
            first.add(
                    value instanceof Map && item instanceof Map.Entry<?, ?> entry
                            ? new Child(index, entry.getKey(), entry.getValue())
                            : new Child(index, null, item));
        }
        return new Children(all.size(), first, value instanceof Map);
    }

    /** Such as Guava's. Going through one does no more than its {@code toString} has just done. */
    private static boolean isLibrarysCollection(Object value) {
        return (value instanceof Map || value instanceof Collection) && isOfLibrary(value) && hasToString(value);
    }

    private static boolean isPlainObject(Object value, ObjectView view) {
        Class<?> type = value.getClass();
        return view.kind() == ObjectKind.OBJECT
                && !view.fields().isEmpty()
                && !type.isHidden()
                && !type.getModule().isNamed()
                && !isOfLibrary(value)
                && !hasToString(value);
    }

    /** A library's fields are not the user's business, and may hold a password that a saved notebook would keep. */
    private static boolean isOfLibrary(Object value) {
        CodeSource source = value.getClass().getProtectionDomain().getCodeSource();
        return source != null && String.valueOf(source.getLocation()).endsWith(".jar");
    }

    private static boolean hasToString(Object value) {
        return toStringOf(value)
                .map(method -> method.getDeclaringClass() != Object.class)
                .orElse(true);
    }

    /** Empty if a class that its methods name is missing. */
    private static Optional<Method> toStringOf(Object value) {
        try {
            return Optional.of(value.getClass().getMethod("toString"));
        } catch (NoSuchMethodException | LinkageError unknown) {
            return Optional.empty();
        }
    }
}
