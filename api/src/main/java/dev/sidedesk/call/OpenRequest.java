package dev.sidedesk.call;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Size;
import dev.sidedesk.call.operation.Binder;
import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.call.operation.Names;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.Operations;
import dev.sidedesk.call.operation.Run;
import dev.sidedesk.call.operation.SetSize;
import dev.sidedesk.call.operation.Step;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code open} action. */
@Doc(
    value =
        "Opens a page, a terminal or a desktop, and returns its id and snapshot. Takes every interact field too.",
    example = "{\"action\":\"open\",\"kind\":\"browser\",\"url\":\"localhost:3000\"}")
public record OpenRequest(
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
    @Doc("Several tabs to open, each with the fields of open.") List<OpenRequest> tabs,
    @Doc("What to do in the new tab.") Interaction interaction,
    @Doc(
            value = "Names another cookie jar and storage within the owner, to be a second user.",
            brief = "Name of another cookie jar",
            on = Kind.BROWSER)
        @Nullable String session)
    implements Request {

  /** Opens a page. A null session is the owner's own. */
  public static OpenRequest page(@Nullable String session, Interaction interaction) {
    return new OpenRequest(
        Kind.BROWSER.wire(),
        null,
        null,
        null,
        false,
        null,
        null,
        null,
        List.of(),
        interaction,
        session);
  }

  /** Opens a terminal. A null command is the user's shell, and a null folder the caller's. */
  public static OpenRequest terminal(
      @Nullable String command, @Nullable String workdir, Interaction interaction) {
    return new OpenRequest(
        Kind.TERMINAL.wire(),
        command,
        workdir,
        null,
        false,
        null,
        null,
        null,
        List.of(),
        interaction,
        null);
  }

  /** The kind that was named, or that the other fields imply. */
  public Kind tabKind() {
    if (kind != null) return Kind.of(kind);
    if (interaction.own().has(Navigate.class) || profileFrom != null) return Kind.BROWSER;
    if (vnc != null || container != null || ackHiddenWorkspace) return Kind.DESKTOP;
    if (command != null || workdir != null || interaction.own().has(Run.class))
      return Kind.TERMINAL;
    throw Failure.malformed(
        "open needs \"kind\": \"browser\" with a url, \"terminal\" or \"desktop\".");
  }

  /** The tabs that this call opens: those of {@code tabs}, or itself. */
  public List<OpenRequest> each() {
    return tabs.isEmpty() ? List.of(this) : tabs;
  }

  /** The size that the tab starts with, if the call sets one. */
  public Optional<Size> size() {
    return interaction.own().find(SetSize.class).map(SetSize::size);
  }

  @Override
  public boolean onlyLooks() {
    return false;
  }

  @Override
  public void validate() {
    if (tabs.isEmpty()) {
      validateOne();
      return;
    }
    Step.require(
        Fields.given(this).size() == 1,
        "With \"tabs\", put the other fields inside each of its items.");
    Binder.items("tabs", tabs, OpenRequest::validateOne);
  }

  private OpenRequest validateOne() {
    Step.require(tabs.isEmpty(), "\"tabs\" cannot be nested.");
    Operations.checkKind(Fields.given(this), tabKind());
    interaction.checkKind(tabKind());
    Step.require(vnc == null || container == null, "Give \"vnc\" or \"container\", not both.");
    Step.require(
        password == null || vnc != null || container != null,
        "\"password\" needs \"vnc\" or \"container\".");
    String engine = interaction.own().find(Emulate.class).map(Emulate::engine).orElse("");
    Step.require(
        profileFrom == null || !engine.equals("webview"),
        "\"profile_from\" needs the engine chromium.");
    Names.check("session", session);
    Step.require(
        session == null || profileFrom == null, "Give \"session\" or \"profile_from\", not both.");
    return this;
  }
}
