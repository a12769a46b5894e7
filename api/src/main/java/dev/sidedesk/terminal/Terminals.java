package dev.sidedesk.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.client.Address;
import dev.sidedesk.keeper.KeeperLink;
import dev.sidedesk.keeper.Pty;
import dev.sidedesk.operation.Interaction;
import dev.sidedesk.operation.NewTab;
import dev.sidedesk.permission.Sandbox;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Caller;
import dev.sidedesk.tab.Project;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.screen.Emulator;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens terminal tabs in the keeper, and finds them there again after a restart. */
public final class Terminals {
  private final Address address;
  private final KeeperLink keeper;

  private final Sandbox sandbox;

  public Terminals(Address address, KeeperLink keeper, Sandbox sandbox) {
    this.address = address;
    this.keeper = keeper;
    this.sandbox = sandbox;
  }

  /**
   * Opens a terminal from the released form of a call.
   *
   * @deprecated Submit the call to the desk.
   */
  @Deprecated
  public Tab open(String id, Project project, Action.Open open, Call call) {
    return open(id, project, NewTab.of(open), call);
  }

  @Internal
  public Tab open(String id, Project project, NewTab open, Call call) {
    TerminalTab tab = start(id, project, open, call.caller(), "");
    try {
      if (!call.caller().person()) tab.awaitStart(open.interaction(), call);
      if (tab.exitCode().orElse(0) == 127) {
        throw new Failure(
            ErrorCode.NO_PROGRAM,
            "The command was not found: "
                + Text.line(tab.session().locked(Emulator::frame).paragraphs(), 400));
      }
    } catch (Failure failure) {
      tab.close();
      throw failure;
    }
    tab.did(
        call,
        "Opened " + id + ": " + Text.line(tab.detail(), 200),
        "Started " + Text.line(tab.detail(), 80),
        null);
    return tab;
  }

  private TerminalTab start(
      String id, Project project, NewTab open, Caller caller, String earlier) {
    String nonce = Text.token().substring(0, 8);
    Size size = open.size().map(TerminalTab::checked).orElse(TerminalTab.DEFAULT_SIZE);
    ProgramLaunch launch = ProgramLaunch.of(open, caller, scripts(), nonce, sandbox);
    launch.env().put(Caller.TERMINAL, id);
    ObjectNode label =
        Json.object()
            .put("version", 1)
            .put("owner", project.name())
            .put("root", project.root().toString())
            .put("folder", launch.folder().toString())
            .put("tab", id)
            .put("command", launch.title())
            .put("earlier", earlier)
            .put("marks", launch.marksPrompts())
            .put("nonce", nonce)
            .put("sized", open.size().isPresent())
            .set("ceiling", sandbox.ceiling().json());
    return new TerminalTab(
        id,
        project,
        keeper.spawn(Json.write(label), launch.line(), launch.folder(), launch.env(), size),
        label,
        size,
        scripts(),
        true);
  }

  /**
   * A new shell in the folder of a terminal whose program is gone. Its command is not run again.
   */
  @Internal
  public Tab reopen(String id, Project project, JsonNode saved, Caller person) {
    Path folder = Path.of(saved.path("folder").asText());
    String shell = saved.path("shell").asText();
    NewTab open =
        new NewTab(
            Kind.TERMINAL,
            shell.isEmpty() || person.env().getOrDefault("SHELL", "").endsWith("/" + shell)
                ? null
                : shell,
            Files.isDirectory(folder) ? folder.toString() : null,
            null,
            false,
            null,
            null,
            null,
            null,
            Interaction.LOOK);
    return start(id, project, open, person, saved.path("command").asText());
  }

  /** A terminal that outlived the last desk. */
  public Tab rejoin(Project project, JsonNode label, Pty pty) {
    return new TerminalTab(
        label.path("tab").asText(),
        project,
        pty,
        label,
        TerminalTab.DEFAULT_SIZE,
        scripts(),
        false);
  }

  private Path scripts() {
    return address.folder().resolve("shell");
  }
}
