package com.sun.javafx.webkit.prism;

import com.sun.javafx.geom.RoundRectangle2D;
import com.sun.javafx.geom.transform.Affine3D;
import com.sun.prism.Graphics;
import com.sun.prism.paint.Color;
import com.sun.webkit.graphics.WCFont;
import com.sun.webkit.graphics.WCImage;
import com.sun.webkit.graphics.WCPath;
import com.sun.webkit.graphics.WCStroke;
import com.sun.webkit.graphics.WCTransform;
import dev.sidedesk.call.operation.Type;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * JavaFX's drawing context for a page or an off-screen image, with the repairs that suit every
 * pipeline.
 */
class PageContext extends WCGraphicsPrismContext {
  /**
   * A saved state, with the stroke and the shadow that JavaFX keeps private. One that is not
   * WebKit's is for a path clip.
   */
  private record Saved(
      boolean byWebKit, int strokeStyle, float strokeWidth, @Nullable Shadow shadow) {}

  private record Shadow(float dx, float dy, float blur, Color colour) {}

  private final Deque<Saved> saves = new ArrayDeque<>();
  private int strokeStyle = WCStroke.SOLID_STROKE;
  private float strokeWidth = 1;
  private @Nullable Shadow shadow;

  private final @Nullable PrismImage image;

  PageContext(Graphics graphics) {
    super(graphics);
    image = null;
  }

  /**
   * JavaFX's own context for an image sets itself up lazily, and forgets a transform that came
   * before that.
   */
  PageContext(PrismImage image) {
    this.image = image;
    initBaseTransform(PrismGraphicsManager.getPixelScaleTransform());
    setClip(0, 0, image.getWidth(), image.getHeight());
  }

  @Override
  public Type type() {
    return image == null ? Type.PRIMARY : Type.DEDICATED;
  }

  @Override
  @SuppressWarnings("NullAway") // JavaFX's own answers null for a page.
  public @Nullable WCImage getImage() {
    return image;
  }

  @Override
  Graphics getGraphics(boolean checkClip) {
    if (baseGraphics == null && image != null) baseGraphics = image.getGraphics();
    return super.getGraphics(checkClip);
  }

  /** An image outlives each batch of drawing, and its state with it. */
  @Override
  public void dispose() {
    if (image == null) super.dispose();
  }

  @Override
  public void saveState() {
    saves.push(new Saved(true, strokeStyle, strokeWidth, shadow));
    super.saveState();
  }

  @Override
  public void beginTransparencyLayer(float opacity) {
    saves.push(new Saved(true, strokeStyle, strokeWidth, shadow));
    super.beginTransparencyLayer(opacity);
  }

  /**
   * JavaFX restores to the last state that was ever saved, so a clip that follows a restore would
   * outlive the next one.
   */
  @Override
  @SuppressWarnings("rawtypes")
  public void setClip(WCPath path, boolean isOut) {
    saves.push(new Saved(false, strokeStyle, strokeWidth, shadow));
    super.saveState();
    super.setClip(path, isOut);
  }

  @Override
  public void restoreState() {
    while (!saves.isEmpty()) {
      super.restoreState();
      Saved saved = saves.pop();
      strokeStyle = saved.strokeStyle();
      strokeWidth = saved.strokeWidth();
      shadow = saved.shadow();
      if (saved.byWebKit()) return;
    }
  }

  @Override
  public void drawImage(
      WCImage source,
      float x,
      float y,
      float width,
      float height,
      float fromX,
      float fromY,
      float fromWidth,
      float fromHeight) {
    if (source instanceof RTImage && !source.equals(image)) flushQueue(source);
    if ((x % 1 == 0 && y % 1 == 0 && width % 1 == 0 && height % 1 == 0)
        || fromWidth < 1
        || fromHeight < 1) {
      super.drawImage(source, x, y, width, height, fromX, fromY, fromWidth, fromHeight);
      return;
    }
    // JavaFX cuts the place to whole units, and one of an SVG's may be many pixels.
    saveState();
    translate(x, y);
    scale(width / (int) fromWidth, height / (int) fromHeight);
    super.drawImage(
        source, 0, 0, (int) fromWidth, (int) fromHeight, fromX, fromY, fromWidth, fromHeight);
    restoreState();
  }

  /**
   * WebKit asks for a canvas's queue to be drawn first only if a part of it is still on the native
   * side.
   */
  private static void flushQueue(WCImage canvas) {
    try {
      Method flush = WCImage.class.getDeclaredMethod("flushRQ");
      flush.setAccessible(true);
      flush.invoke(canvas);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JavaFX cannot flush an image", e);
    }
  }

  @Override
  public void drawString(WCFont font, int[] glyphs, float[] advances, float x, float y) {
    if (font instanceof PageFont ours)
      ours.draw(
          glyphs,
          advances,
          x,
          (part, someGlyphs, someAdvances, at) ->
              super.drawString(part, someGlyphs, someAdvances, at, y));
    else super.drawString(font, glyphs, advances, x, y);
  }

  @Override
  public void setStrokeStyle(int style) {
    strokeStyle = style;
    super.setStrokeStyle(style);
  }

  @Override
  public void setStrokeWidth(float width) {
    strokeWidth = width;
    super.setStrokeWidth(width);
  }

  /** CSS gives a blur as twice its deviation, and JavaFX takes three times. */
  @Override
  public void setShadow(float dx, float dy, float blur, Color colour) {
    shadow = dx == 0 && dy == 0 && blur == 0 ? null : new Shadow(dx, dy, blur, colour);
    super.setShadow(dx, dy, blur * 1.5f, colour);
  }

  private @Nullable Shadow turnedShadow() {
    Affine3D to = getTransformNoClone();
    return to.getMxy() == 0 && to.getMyx() == 0 && to.getMxx() > 0 && to.getMyy() > 0
        ? null
        : shadow;
  }

  @Override
  @SuppressWarnings("NullAway") // JavaFX takes null for the current fill.
  public void fillRect(float x, float y, float width, float height, @Nullable Color colour) {
    if (colour == null || turnedShadow() == null) super.fillRect(x, y, width, height, colour);
    else fill(new RoundRectangle2D(x, y, width, height, 0, 0), colour);
  }

  /** WebKit sends only rectangles whose corners are all alike. */
  @Override
  public void fillRoundedRect(
      float x,
      float y,
      float width,
      float height,
      float radiusX,
      float radiusY,
      float x2,
      float y2,
      float x3,
      float y3,
      float x4,
      float y4,
      Color colour) {
    if (turnedShadow() == null)
      super.fillRoundedRect(x, y, width, height, radiusX, radiusY, x2, y2, x3, y3, x4, y4, colour);
    else fill(new RoundRectangle2D(x, y, width, height, 2 * radiusX, 2 * radiusY), colour);
  }

  private void fill(RoundRectangle2D shape, Color colour) {
    WCPathImpl path = new WCPathImpl();
    path.getPlatformPath().append(shape, false);
    saveState();
    setFillColor(colour);
    fillPath(path);
    restoreState();
  }

  /**
   * JavaFX cuts off a shadow that is turned or mirrored, so that is drawn in the surface's own
   * coordinates.
   */
  @Override
  @SuppressWarnings("rawtypes")
  public void fillPath(WCPath path) {
    if (!(turnedShadow() instanceof Shadow cast)) {
      super.fillPath(path);
      return;
    }
    Affine3D to = new Affine3D(getTransformNoClone());
    WCPathImpl placed = new WCPathImpl((WCPathImpl) path);
    placed.transform(to.getMxx(), to.getMyx(), to.getMxy(), to.getMyy(), to.getMxt(), to.getMyt());

    saveState();
    getTransformNoClone().setToIdentity();
    concatTransform(new WCTransform(1, 0, 0, 1, 0, 0));
    setShadow(
        (float) (to.getMxx() * cast.dx() + to.getMxy() * cast.dy()),
        (float) (to.getMyx() * cast.dx() + to.getMyy() * cast.dy()),
        cast.blur() * (float) Math.sqrt(Math.abs(to.getDeterminant())),
        cast.colour());
    super.fillPath(placed);
    restoreState();
  }

  /** JavaFX fills only with an opaque colour, and so leaves out a translucent side of a border. */
  @Override
  public void drawRect(int x, int y, int width, int height) {
    if (strokeStyle == WCStroke.NO_STROKE) fillRect(x, y, width, height, null);
    else super.drawRect(x, y, width, height);
  }

  private boolean isBroken() {
    return strokeStyle == WCStroke.DOTTED_STROKE || strokeStyle == WCStroke.DASHED_STROKE;
  }

  /**
   * A dashed or dotted side of a border comes as its box's corners, between which JavaFX draws a
   * diagonal.
   */
  @Override
  public void drawLine(int x0, int y0, int x1, int y1) {
    if (!isBroken() || x0 == x1 || y0 == y1) {
      super.drawLine(x0, y0, x1, y1);
      return;
    }
    boolean across = Math.abs(y1 - y0 - strokeWidth) <= Math.abs(x1 - x0 - strokeWidth);
    boolean round = strokeStyle == WCStroke.DOTTED_STROKE && strokeWidth > 3;
    float inset = round ? strokeWidth / 2 : 0;
    float length = (across ? x1 - x0 : y1 - y0) - 2 * inset;
    float dash = round ? 0 : dashLength(strokeWidth);
    float step = round ? 2 * strokeWidth : dash + gapLength(strokeWidth);
    // The gaps stretch, so that each end has a dash.
    step = (length - dash) / Math.max(1, Math.round((length - dash) / step));
    WCPathImpl line = new WCPathImpl();
    line.moveTo(across ? x0 + inset : (x0 + x1) / 2f, across ? (y0 + y1) / 2f : y0 + inset);
    line.addLineTo(
        across ? x1 - inset + .1 : (x0 + x1) / 2f, across ? (y0 + y1) / 2f : y1 - inset + .1);
    strokeDashes(line, round, dash, Math.max(0, step - dash));
  }

  /**
   * A rounded border's dashes come with no pattern, as WebKit cannot measure a path here, in a
   * stroke 2.2 times as wide as the border.
   */
  @Override
  @SuppressWarnings("rawtypes")
  public void strokePath(WCPath path) {
    if (isBroken() && strokeWidth > 0)
      strokeDashes(path, false, dashLength(strokeWidth / 2.2f), gapLength(strokeWidth / 2.2f));
    else super.strokePath(path);
  }

  private float dashLength(float width) {
    return width * (strokeStyle == WCStroke.DOTTED_STROKE ? 1 : width < 2.99 ? 3 : 2);
  }

  private float gapLength(float width) {
    return width * (strokeStyle == WCStroke.DASHED_STROKE && width < 2.99 ? 2 : 1);
  }

  private void strokeDashes(WCPath<?> path, boolean round, float dash, float gap) {
    saveState();
    setLineCap(round ? WCStroke.ROUND_CAP : WCStroke.BUTT_CAP);
    setLineDash(0, dash, gap);
    super.strokePath(path);
    restoreState();
  }
}
