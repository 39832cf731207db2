package litmus.internal.display;

import static java.util.Objects.requireNonNullElse;

import java.awt.Color;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dimension;
import java.awt.EventQueue;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.RootPaneContainer;
import javax.swing.UIManager;
import javax.swing.table.JTableHeader;

/** Paints a Swing component without a window. One that is in none is laid out for that, and then put back as it was. */
final class ComponentImage {
    /** What an empty panel prefers, which is no size to paint at. */
    private static final int TINY = 10;

    private static final Dimension USUAL_SIZE = new Dimension(400, 300);

    private final Deque<Runnable> undo = new ArrayDeque<>();

    private ComponentImage() {}

    static BufferedImage of(Object value) throws InvocationTargetException {
        Component component = value instanceof RootPaneContainer window ? window.getRootPane() : (Component) value;
        if (!component.isDisplayable()) {
            return new ComponentImage().ofLoose(component);
        }
        FutureTask<BufferedImage> painting = new FutureTask<>(() -> paint(List.of(component)));
        try {
            if (EventQueue.isDispatchThread()) {
                painting.run();
            } else {
                EventQueue.invokeLater(painting);
            }
            return painting.get();
        } catch (ExecutionException e) {
            throw new InvocationTargetException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InvocationTargetException(e);
        }
    }

    private BufferedImage ofLoose(Component component) {
        try {
            prepare(component);
            if (component.getWidth() <= 0 || component.getHeight() <= 0) {
                component.setSize(sizeOf(component));
            }
            layOut(component);
            if (component instanceof JTable table && table.getTableHeader() != null) {
                JTableHeader header = table.getTableHeader();
                prepare(header);
                header.setSize(table.getWidth(), header.getPreferredSize().height);
                return paint(List.of(header, table));
            }
            return paint(List.of(component));
        } finally {
            undo.forEach(Runnable::run);
        }
    }

    private static Dimension sizeOf(Component component) {
        if (component.getParent() instanceof RootPaneContainer
                && component.getParent().getWidth() > 0
                && component.getParent().getHeight() > 0) {
            return component.getParent().getSize();
        }
        Dimension preferred = component.getPreferredSize();
        boolean hasNone = preferred.width <= TINY && preferred.height <= TINY && !component.isPreferredSizeSet();
        return hasNone ? USUAL_SIZE : preferred;
    }

    /** Remembers all bounds, and gives tables the headers that they would get in a window. */
    private void prepare(Component component) {
        Rectangle bounds = component.getBounds();
        undo.push(() -> component.setBounds(bounds));
        if (component instanceof JScrollPane pane
                && pane.getColumnHeader() == null
                && pane.getViewport() != null
                && pane.getViewport().getView() instanceof JTable table) {
            pane.setColumnHeaderView(table.getTableHeader());
            undo.push(() -> pane.setColumnHeader(null));
        }
        if (component instanceof Container container) {
            Stream.of(container.getComponents()).forEach(this::prepare);
        }
    }

    /** Outside a window, {@code validate} does nothing. */
    private static void layOut(Component component) {
        component.doLayout();
        if (component instanceof Container container) {
            Stream.of(container.getComponents()).forEach(ComponentImage::layOut);
        }
    }

    /** One below the other, on a background, since dark text on none could not be read in a dark theme. */
    private static BufferedImage paint(List<Component> parts) {
        BufferedImage image = Images.blank(
                parts.get(0).getWidth(),
                parts.stream().mapToInt(Component::getHeight).sum());
        Graphics2D graphics = image.createGraphics();
        try {
            graphics.setColor(requireNonNullElse(UIManager.getColor("Panel.background"), Color.WHITE));
            graphics.fillRect(0, 0, image.getWidth(), image.getHeight());
            for (Component part : parts) {
                part.print(graphics);
                graphics.translate(0, part.getHeight());
            }
            return image;
        } finally {
            graphics.dispose();
        }
    }
}
