package kachime.render.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Paints into an image in memory, which needs no display. */
final class PngCanvas implements Canvas {
    /** Pixels of the image for one of the layout, to be sharp on dense screens and in print. */
    private static final int DENSITY = 2;

    private final BufferedImage image;
    private final Graphics2D graphics;
    private final Fonts fonts;

    PngCanvas(int width, int height, Fonts fonts) {
        this.fonts = fonts;
        image = new BufferedImage(width * DENSITY, height * DENSITY, BufferedImage.TYPE_INT_RGB);
        graphics = image.createGraphics();
        graphics.scale(DENSITY, DENSITY);
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    }

    void finish(OutputStream out) throws IOException {
        graphics.dispose();
        // ImageIO would otherwise want a temporary file.
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(image, "png", stream);
        }
    }

    @Override
    public void fill(Shape shape, Ink ink) {
        use(ink);
        graphics.fill(path(shape));
    }

    @Override
    public void stroke(Shape shape, Ink ink, double width, boolean dashed) {
        use(ink);
        float[] dashes = dashed ? new float[] {5, 4} : null;
        graphics.setStroke(new BasicStroke((float) width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
        graphics.draw(path(shape));
    }

    @Override
    public void circle(double x, double y, double radius, Ink ink) {
        use(ink);
        graphics.fill(new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius));
    }

    @Override
    public void text(String text, double x, double y, Style style) {
        if (text.isEmpty()) {
            return;
        }
        use(style.ink());
        TextLayout layout = new TextLayout(fonts.dress(text, style).getIterator(), graphics.getFontRenderContext());
        AffineTransform before = graphics.getTransform();
        graphics.translate(x, y);
        if (style.turned()) {
            graphics.rotate(-Math.PI / 2);
        }
        // A font that is wider than the layout assumed is squeezed, so that labels never collide.
        graphics.scale(
                Math.min(1, TextWidth.of(text, style.size()) * (style.bold() ? 1.1 : 1) / layout.getAdvance()), 1);
        layout.draw(graphics, -layout.getAdvance() * style.anchor().ordinal() / 2, 0);
        graphics.setTransform(before);
    }

    @Override
    public void clipped(double left, double top, double width, double height, Runnable painting) {
        graphics.setClip(new Rectangle2D.Double(left, top, width, height));
        painting.run();
        graphics.setClip(null);
    }

    private void use(Ink ink) {
        graphics.setColor(new Color(((int) Math.round(ink.opacity() * 255) << 24) | ink.rgb(), true));
    }

    private static Path2D path(Shape shape) {
        Path2D path = new Path2D.Double();
        for (Shape.Step step : shape.steps) {
            if (step.drawn()) {
                path.lineTo(step.x(), step.y());
            } else {
                path.moveTo(step.x(), step.y());
            }
        }
        return path;
    }
}
