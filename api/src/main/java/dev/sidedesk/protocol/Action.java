package dev.sidedesk.protocol;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call. Each record declares its action's own fields, which {@link Fields} reads off it. What a
 * call can do in a tab is declared by the operations, of which {@link Step} is the released form.
 */
public sealed interface Action {

  /** Every action by its name in a call, in the order that help lists them. */
  static Map<String, Class<? extends Action>> all() {
    Map<String, Class<? extends Action>> all = new LinkedHashMap<>();
    all.put("open", Open.class);
    all.put("interact", Interact.class);
    all.put("screenshot", Screenshot.class);
    all.put("close", Close.class);
    all.put("show", Show.class);
    all.put("list", ListTabs.class);
    all.put("resize", Resize.class);
    all.put("comments", Comments.class);
    return all;
  }

  @Doc(
      value =
          "Opens a page, a terminal or a desktop, and returns its id and snapshot. Takes every interact field too.",
      example = "{\"action\":\"open\",\"kind\":\"browser\",\"url\":\"localhost:3000\"}")
  record Open(
      @Doc(
              value = "What to open. Without it, a url means browser and a command means terminal.",
              choices = {"browser", "terminal", "desktop"})
          @Nullable String kind,
      @Doc(
              value =
                  "The program to run, as a shell line. A terminal's default is the user's shell.",
              brief = "Default: a shell",
              on = {Kind.TERMINAL, Kind.DESKTOP})
          @Nullable String command,
      @Doc(
              value = "The program's folder. Default: the caller's.",
              on = {Kind.TERMINAL, Kind.DESKTOP})
          @Nullable String workdir,
      @Doc(
              value =
                  "A Chrome profile's folder. The page opens in Chromium on a disposable copy, once the person approves that in the window.",
              on = Kind.BROWSER)
          @Nullable String profileFrom,
      @Doc(
              value =
                  "Confirms that the desktop is a hidden one, not the person's screen. An owner's first needs it.",
              brief = "true for a desktop: it is hidden, not the person's screen",
              on = Kind.DESKTOP)
          boolean ackHiddenWorkspace,
      @Doc(
              value =
                  "Attaches to the VNC server at HOST:PORT, instead of starting a hidden display.",
              on = Kind.DESKTOP)
          @Nullable String vnc,
      @Doc(
              value =
                  "Starts this image with Docker or Podman, attaches to its VNC server on port 5900 or 5901, and removes it on close.",
              on = Kind.DESKTOP)
          @Nullable String container,
      @Doc(value = "The VNC server's password, or {{secret:NAME}}.", on = Kind.DESKTOP)
          @Nullable String password,
      @Doc("Several tabs to open, each with the fields of open.") List<Open> tabs,
      @Doc(value = "What to do in the new tab.", inline = true) Step step)
      implements Action {

    /** The kind that was named, or that the other fields imply. */
    public Kind tabKind() {
      if (kind != null) return Kind.of(kind);
      if (step.url() != null || profileFrom != null) return Kind.BROWSER;
      if (vnc != null || container != null || ackHiddenWorkspace) return Kind.DESKTOP;
      if (command != null || workdir != null || step.run() != null) return Kind.TERMINAL;
      throw Failure.malformed(
          "open needs \"kind\": \"browser\" with a url, \"terminal\" or \"desktop\".");
    }

    /** The tabs that this call opens: those of {@code tabs}, or itself. */
    public List<Open> each() {
      return tabs.isEmpty() ? List.of(this) : tabs;
    }
  }

  @Doc(
      value =
          "Acts in a tab and reports the whole effect. With only a tab it looks, and returns the whole snapshot. Within one step the order is: size, navigate, pointer, type, keys, script, wait, read.",
      example = "{\"action\":\"interact\",\"tab\":\"w1\",\"click\":\"e12\",\"wait_for\":\"Saved\"}")
  record Interact(@Doc(TAB) String tab, @Doc(value = "What to do.", inline = true) Step step)
      implements Action {}

  @Doc(
      value =
          "Takes a fresh JPEG of a page or a desktop and returns its path. A terminal answers with its screen.",
      example = "{\"action\":\"screenshot\",\"tab\":\"w1\",\"full\":true}")
  record Screenshot(
      @Doc(TAB) String tab,
      @Doc(
              value = "Crops to the element that this CSS selector matches.",
              brief = "Crop to this CSS selector")
          @Nullable String selector,
      @Doc(value = "Crops to a TARGET.", brief = "Crop to this TARGET") @Nullable String target,
      @Doc(value = "Takes the whole page, in tiles where it is long.", brief = "Whole page")
          boolean full,
      @Doc(value = "Draws the refs on the picture.", brief = "Draw the refs") boolean marks,
      @Doc("Returns the JPEG's bytes in image, as base64.") boolean inline)
      implements Action {}

  @Doc(
      value = "Closes tabs. A terminal's processes end with it.",
      example = "{\"action\":\"close\",\"tabs\":[\"w1\",\"t1\"]}")
  record Close(@Doc(TAB) @Nullable String tab, @Doc("Several tabs' ids.") List<String> tabs)
      implements Action {
    /** The ids from both fields. */
    public List<String> ids() {
      return Stream.concat(Stream.ofNullable(tab), tabs.stream()).distinct().toList();
    }
  }

  @Doc(
      value =
          "Brings a tab in front of the person. No other action raises the window or changes the tab that they see.",
      example = "{\"action\":\"show\",\"tab\":\"w1\",\"ask\":\"Please sign in\"}")
  record Show(
      @Doc(TAB) String tab,
      @Doc(
              value =
                  "Hands the tab to the person with these words, and waits until they answer or press Done.",
              brief = "With show: hand the tab to the person (a sign-in, a choice) and wait")
          @Nullable String ask,
      @Doc("Seconds to wait for the answer. Default 120.") @Nullable Double timeout)
      implements Action {}

  @Doc(value = "Lists the owner's tabs.", example = "{\"action\":\"list\"}")
  record ListTabs() implements Action {}

  @Doc(
      value = "Resizes the window. To set a page's size, use interact with size.",
      example = "{\"action\":\"resize\",\"width\":1400,\"height\":900}")
  record Resize(
      @Doc("The window's width in pixels.") int width,
      @Doc("The window's height in pixels.") int height)
      implements Action {}

  @Doc(
      value = "Lists the person's open comments, waits for one, or answers one.",
      example =
          "{\"action\":\"comments\",\"id\":\"c1\",\"reply\":\"Made it green\",\"resolve\":true}")
  record Comments(
      @Doc(
              value = "Waits up to this many seconds for a new comment.",
              brief = "Seconds to wait for a new one")
          @Nullable Double waitSeconds,
      @Doc("The comment to answer, such as c1.") @Nullable String id,
      @Doc("The answer, shown at the comment's pin.") @Nullable String reply,
      @Doc("Marks the comment as done, with an after picture.") boolean resolve)
      implements Action {}

  String TAB = "A tab's id, such as w1 or t1.";
}
