package dev.sidedesk.ui.window;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.store.Settings;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Display;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.route.DeskWindow;
import dev.sidedesk.record.history.StepRecord;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.TerminalSession;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.MacApplication;
import dev.sidedesk.ui.fx.QuietWindows;
import dev.sidedesk.ui.look.Look;
import dev.sidedesk.ui.preview.Preview;
import dev.sidedesk.ui.terminal.Palette;
import dev.sidedesk.ui.webview.Dock;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.sheet.Inbox;
import java.util.Optional;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/**
 * The desk on the person's screen: the window, or the floating preview, or nothing. Each is built
 * when first needed.
 */
public final class Presence implements DeskWindow {
  private final Desk desk;
  private final Runnable quit;
  private final boolean keepsExpanded;
  private final Runnable refresh = Fx.throttled(50, this::refresh);
  private volatile boolean open;

  // FX thread only.
  private @Nullable Placement placement;
  private @Nullable Stage stage;
  private @Nullable MainWindow window;
  private @Nullable Preview preview;
  private @Nullable Tab workedIn;
  private @Nullable StepRecord last;
  private boolean previewHidden;

  /**
   * Whether the person opened the window as an application, and not from the preview. It then
   * stays.
   */
  private boolean launched;

  private long previewWanted;

  public Presence(Desk desk, Runnable quit) {
    this.desk = desk;
    this.quit = quit;
    keepsExpanded = Display.isOn(desk.owners().env(), "SIDEDESK_KEEP_EXPANDED");
  }

  /** Starts to follow the desk, with the window open or not. */
  public void start(boolean opened) {
    desk.owners().watch(refresh);
    desk.owners().watchActivity((owner, step) -> Fx.later(() -> showStep(owner, step)));
    Fx.later(opened ? this::launch : refresh);
    if (Fx.isCocoa())
      Fx.later(() ->
          Dock.listen(
              this::launch,
              () -> {
                expand();
                navigator().perform(Shortcut.QUIT);
              }));
  }

  private void showStep(Owner owner, StepRecord step) {
    workedIn = owner.find(step.tab()).orElse(workedIn);
    last = step;
    if (window != null) window.flash(owner, step);
    refresh.run();
  }

  /** Whether the window is open. Any thread may ask. */
  public boolean isOpen() {
    return open;
  }

  private Placement placement() {
    if (placement == null) {
      try {
        Look.settings().set(Settings.read(desk.owners().env()));
      } catch (Failure unusable) {
        // The settings page and the next call that needs them say why.
      }
      Look.install(desk.owners().env());
      Look.dark()
          .subscribe(_ ->
              TerminalSession.setColours(
                  Palette.current().foreground(), Palette.current().background()));
      placement = new Placement(desk.owners().home(), desk.owners().notices()::add);
    }
    return placement;
  }

  private Navigator navigator() {
    return requireNonNull(window).navigator();
  }

  private Stage stage() {
    if (stage != null) return stage;
    Stage made = new Stage();
    MainWindow content = new MainWindow(desk, placement(), made::hide, quit);
    made.setScene(
        new Scene(
            Address.MAC
                ? new StackPane(
                    new WindowMenus(content.navigator(), desk.owners()).menuBar(), content.root())
                : content.root()));
    made.setTitle("Sidedesk");
    made.getIcons().add(Look.icon(256));
    made.setMinWidth(640);
    made.setMinHeight(400);
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    double width = Math.min(1400, screen.getWidth() - 40);
    double height = Math.min(880, screen.getHeight() - 40);
    Rectangle2D bounds =
        placement()
            .bounds("window")
            .map(Placement::withinScreen)
            .orElse(
                new Rectangle2D(
                    screen.getMinX() + (screen.getWidth() - width) / 2,
                    screen.getMinY() + (screen.getHeight() - height) / 2,
                    width,
                    height));
    made.setX(bounds.getMinX());
    made.setY(bounds.getMinY());
    made.setWidth(bounds.getWidth());
    made.setHeight(bounds.getHeight());
    placement().remember("window", made);
    made.setOnCloseRequest(
        _ -> desk.owners().events().publish("window/closed", null, Json.object()));
    made.showingProperty()
        .addListener((_, _, showing) -> {
          launched &= showing;
          refresh();
        });
    made.iconifiedProperty().addListener((_, _, _) -> refresh());
    made.focusedProperty()
        .addListener((_, _, focused) -> {
          refresh.run();
          if (!focused) Fx.after(250, () -> shrinkIfLeft(made, content));
        });
    window = content;
    stage = made;
    return made;
  }

  private void shrinkIfLeft(Stage shown, MainWindow content) {
    boolean needed =
        keepsExpanded
            || launched
            || placement().isPinned()
            || QuietWindows.hasNativeDialog()
            || content.navigator().actions().sheets().isOpen()
            || desk.owners().all().stream().anyMatch(owner -> !owner.questions().isEmpty());
    // With no tab there is no preview to come back through.
    if (!shown.isFocused() && !shown.isAlwaysOnTop() && !needed && previewed() != null)
      shown.hide();
  }

  private @Nullable Tab previewed() {
    Optional<Tab> marked =
        desk.owners().tabs().stream().filter(tab -> !tab.attention().isEmpty()).findFirst();
    if (preview != null) preview.setMarked(marked.orElse(null));
    if (workedIn != null && !workedIn.isClosed()) return workedIn;
    return desk.owners().tabs().stream().reduce((_, newer) -> newer).orElse(null);
  }

  private void refresh() {
    open = stage != null && stage.isShowing() && !stage.isIconified();
    if (window != null) window.setVisible(open);
    int waiting = Inbox.items(desk.owners()).size();
    if (stage != null) stage.setTitle(waiting == 0 ? "Sidedesk" : "(" + waiting + ") Sidedesk");
    if (preview != null) preview.setWaiting(waiting);
    if (open) previewHidden = false;
    Tab tab = open || previewHidden ? null : previewed();
    if (tab == null) {
      if (preview != null) preview.hide();
      return;
    }
    if (preview == null && !isTimeForPreview(tab)) {
      Fx.after(100, refresh);
      return;
    }
    if (preview == null) {
      preview =
          new Preview(
              placement().bounds("preview"),
              this::expandOn,
              () -> {
                previewHidden = true;
                refresh();
              });
      placement().remember("preview", preview.window());
      refresh.run();
    }
    preview.show(tab, desk.owners().of(tab).label(), tab.equals(workedIn) ? last : null);
  }

  /**
   * Whether the preview may be built now. That takes a third of a second of the thread that pages
   * run on, which a desk's first call should not wait for.
   */
  private boolean isTimeForPreview(Tab tab) {
    if (previewWanted == 0) previewWanted = System.nanoTime();
    return System.nanoTime() - previewWanted > (tab.isBusy() ? 1500 : 200) * 1_000_000L;
  }

  private void launch() {
    boolean wasOpen = open;
    expand();
    launched = true;
    if (wasOpen) return;
    requireNonNull(window).refreshNow();
    navigator().focusCurrent();
  }

  @Override
  public void showProject(Owner owner) {
    Fx.run(() -> {
      launch();
      navigator().showProject(owner);
    });
  }

  private void expand() {
    Stage shown = stage();
    QuietWindows.allowFocus();
    if (Fx.isCocoa()) MacApplication.comeForward();
    shown.show();
    shown.setIconified(false);
    shown.toFront();
    shown.requestFocus();
  }

  private void expandOn(Tab tab) {
    expand();
    navigator().show(tab);
  }

  @Override
  public void show(Tab tab) {
    Fx.run(() -> {
      // Someone who is typing in the window keeps their place; the tab then opens beside theirs.
      boolean typing = stage().isFocused() && navigator().shortcuts().isTyping();
      QuietWindows.raise(stage());
      if (typing) navigator().showBeside(tab);
      else navigator().show(tab);
    });
  }

  @Override
  public void bringForward() {
    Fx.run(this::launch);
  }

  @Override
  public Size resize(Size size) {
    return Fx.call(() -> {
      Rectangle2D screen = Screen.getPrimary().getVisualBounds();
      Size took =
          new Size(
              (int) Math.min(size.width(), screen.getWidth()),
              (int) Math.min(size.height(), screen.getHeight()));
      stage().setMaximized(false);
      stage().setX(Math.clamp(stage().getX(), screen.getMinX(), screen.getMaxX() - took.width()));
      stage().setY(Math.clamp(stage().getY(), screen.getMinY(), screen.getMaxY() - took.height()));
      stage().setWidth(took.width());
      stage().setHeight(took.height());
      return took;
    });
  }
}
