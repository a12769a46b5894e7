package com.sun.javafx.webkit.prism;

import com.sun.javafx.geom.Path2D;
import com.sun.javafx.geom.Rectangle;
import com.sun.javafx.geom.transform.Affine3D;
import com.sun.javafx.geom.transform.NoninvertibleTransformException;
import com.sun.prism.Graphics;
import com.sun.prism.paint.Color;
import com.sun.prism.paint.Gradient;
import com.sun.webkit.graphics.WCGradient;
import com.sun.webkit.graphics.WCPath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The software pipeline's context, with its own path clips, transparency layers and composite
 * operators. JavaFX's draw translucent content twice under a clip, and misplace an operator's
 * result under a transform.
 *
 * <p>Everything is drawn on the one surface. A layer keeps a {@link Backdrop} when the first thing
 * is drawn in it, and merges that back as it ends.
 */
final class SoftwareContext extends PageContext {
  /** A path clip, or a group: content that is composited as a whole, with an operator. */
  private static final class Layer {
    final int depth;
    final Rectangle bounds;
    final int operator;
    final Consumer<Backdrop> merge;
    @Nullable Backdrop backdrop;

    Layer(int depth, Rectangle bounds, int operator, Consumer<Backdrop> merge) {
      this.depth = depth;
      this.bounds = new Rectangle(bounds);
      this.operator = operator;
      this.merge = merge;
    }

    boolean isGroup() {
      return operator != CLIP;
    }

    void end() {
      if (backdrop != null) merge.accept(backdrop);
      backdrop = null;
    }
  }

  /** The depth of the layer that holds a single drawing under an operator. */
  private static final int ONE_DRAWING = Integer.MAX_VALUE;

  /** What a clip has for an operator. */
  private static final int CLIP = -1;

  /** The innermost is last. */
  private final Deque<Layer> layers = new ArrayDeque<>();

  private final Deque<Integer> savedOperators = new ArrayDeque<>();
  private int operator = COMPOSITE_SOURCE_OVER;

  /** WebKit sends a gradient again just before each fill that uses it. */
  private @Nullable Gradient nextFill;

  SoftwareContext(Graphics graphics) {
    super(graphics);
  }

  SoftwareContext(PrismImage image) {
    super(image);
  }

  private int depth() {
    return savedOperators.size();
  }

  private Rectangle clipBounds() {
    return getClipRectNoClone() instanceof Rectangle clip ? clip : new Rectangle(1 << 15, 1 << 15);
  }

  @Override
  public void saveState() {
    savedOperators.push(operator);
    super.saveState();
  }

  @Override
  public void restoreState() {
    if (savedOperators.isEmpty()) return;
    endLayersFrom(depth());
    operator = savedOperators.pop();
    super.restoreState();
  }

  private void endLayersFrom(int depth) {
    while (!layers.isEmpty() && layers.getLast().depth >= depth) layers.removeLast().end();
  }

  private void add(Layer layer) {
    endLayersFrom(ONE_DRAWING);
    layers.add(layer);
  }

  @Override
  public void setComposite(int wanted) {
    // WebKit goes on sending a group's own operator while it draws the group's content.
    Layer group =
        layers.reversed().stream()
            .filter(layer -> layer.isGroup() && layer.depth != ONE_DRAWING)
            .findFirst()
            .orElse(null);
    operator = group != null && group.operator == wanted ? COMPOSITE_SOURCE_OVER : wanted;
    super.setComposite(operator == COMPOSITE_COPY ? operator : COMPOSITE_SOURCE_OVER);
  }

  @Override
  @SuppressWarnings("rawtypes")
  public void setFillGradient(WCGradient gradient) {
    super.setFillGradient(gradient);
    nextFill = (Gradient) gradient.getPlatformGradient();
  }

  @Override
  public void fillRect(float x, float y, float width, float height, @Nullable Color colour) {
    Affine3D transform = getTransformNoClone();
    if (colour != null
        || !(nextFill instanceof Gradient gradient)
        || !SharpGradient.suits(gradient)
        || transform.getDeterminant() == 0) {
      super.fillRect(x, y, width, height, colour);
      return;
    }
    SharpGradient colours = new SharpGradient(gradient, inverse(transform));
    saveState();
    setClip((int) x - 1, (int) y - 1, (int) width + 3, (int) height + 3);
    int with = operator;
    add(
        new Layer(
            depth(),
            clipBounds(),
            with,
            backdrop -> {
              backdrop.tint(colours);
              backdrop.composite(with, 1);
            }));
    setComposite(COMPOSITE_SOURCE_OVER);
    super.fillRect(x, y, width, height, Color.WHITE);
    restoreState();
  }

  private static Affine3D inverse(Affine3D transform) {
    try {
      return (Affine3D) transform.createInverse();
    } catch (NoninvertibleTransformException e) {
      throw new IllegalArgumentException(e);
    }
  }

  @Override
  public void beginTransparencyLayer(float opacity) {
    saveState();
    addGroup(depth(), opacity);
    // Under other operators an empty layer has an effect too.
    if (operator != COMPOSITE_SOURCE_OVER) keepBackdrops();
    setComposite(COMPOSITE_SOURCE_OVER);
  }

  private void addGroup(int depth, float opacity) {
    int with = operator;
    add(new Layer(depth, clipBounds(), with, backdrop -> backdrop.composite(with, opacity)));
  }

  @Override
  @SuppressWarnings("rawtypes")
  public void setClip(WCPath path, boolean isOut) {
    Affine3D transform = getTransformNoClone();
    Path2D shape = new Path2D(((WCPathImpl) path).getPlatformPath(), transform);
    Rectangle bounds = new Rectangle(shape.getBounds());
    bounds.intersectWith(clipBounds());
    if (!isOut) {
      Affine3D kept = new Affine3D(transform);
      transform.setToIdentity();
      setClip(bounds.x, bounds.y, Math.max(0, bounds.width), Math.max(0, bounds.height));
      transform.setTransform(kept);
    }
    add(new Layer(depth(), bounds, CLIP, backdrop -> backdrop.clip(shape, isOut)));
  }

  /** Each drawing begins by asking for this with {@code checkClip}. */
  @Override
  Graphics getGraphics(boolean checkClip) {
    Graphics graphics = super.getGraphics(checkClip);
    if (checkClip) nextFill = null;
    if (checkClip && graphics != null) {
      endLayersFrom(ONE_DRAWING);
      if (operator != COMPOSITE_SOURCE_OVER && operator != COMPOSITE_COPY) addGroup(ONE_DRAWING, 1);
      keepBackdrops();
    }
    return graphics;
  }

  private void keepBackdrops() {
    for (Layer layer : layers)
      if (layer.backdrop == null && super.getGraphics(false) instanceof Graphics graphics)
        layer.backdrop = new Backdrop(graphics.getRenderTarget(), layer.bounds, layer.isGroup());
  }

  /**
   * Makes the surface fit to be read, since a canvas may keep its clip for ever. A batch may also
   * end inside a group.
   */
  @Override
  public void flush() {
    endLayersFrom(ONE_DRAWING);
    if (layers.stream().noneMatch(Layer::isGroup)) layers.reversed().forEach(Layer::end);
  }

  @Override
  public void dispose() {
    flush();
    super.dispose();
  }
}
