package dev.sidedesk.desktop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.client.Address;
import dev.sidedesk.keeper.KeeperLink;
import dev.sidedesk.operation.NewTab;
import dev.sidedesk.page.Pictures;
import dev.sidedesk.permission.Sandbox;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.store.PrivateFiles;
import dev.sidedesk.store.StateFile;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Deadline;
import dev.sidedesk.tab.Programs;
import dev.sidedesk.tab.Project;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.tab.Tab;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens desktop tabs, and finds them again after a restart. */
public final class Desktops {
  private static final Logger LOG = LoggerFactory.getLogger(Desktops.class);
  private static final Size DEFAULT_SIZE = new Size(1280, 800);
  private final Path folders;
  private final KeeperLink keeper;
  private final Sandbox sandbox;
  private final Pictures pictures;
  private final Map<String, String> env;

  /** {@code env} is the desk's own. */
  public Desktops(Map<String, String> env, KeeperLink keeper, Sandbox sandbox, Pictures pictures) {
    this.env = env;
    this.keeper = keeper;
    this.sandbox = sandbox;
    this.pictures = pictures;
    folders = Address.of(env).folder();
  }

  /** Why no hidden display can be started here, with the fix. */
  public static Optional<String> lacking(Map<String, String> env) {
    if (Address.MAC)
      return Optional.of("Hidden desktops need Linux. On macOS use \"container\" or \"vnc\".");
    return HiddenDisplay.server(env).isPresent()
            && Programs.find("openbox", env, Path.of("/")).isPresent()
        ? Optional.empty()
        : Optional.of(
            "A hidden desktop needs TigerVNC's server and Openbox. Install them: sudo apt-get install tigervnc-standalone-server openbox xterm");
  }

  /**
   * Opens a desktop from the released form of a call.
   *
   * @deprecated Submit the call to the desk.
   */
  @Deprecated
  public Tab open(String id, Project project, Action.Open open, Call call) {
    return open(id, project, NewTab.of(open), call);
  }

  @Internal
  public Tab open(String id, Project project, NewTab open, Call call) {
    Path folder = folders.resolve("d-" + Text.token().substring(0, 8));
    DesktopBackend backend = choose(id, project, open, folder, call);
    DesktopTab tab = new DesktopTab(id, project, backend, pictures, sandbox);
    StepContext context = new StepContext(tab, open.interaction().own(), call);
    try {
      PrivateFiles.folder(folder);
      String password = null;
      if (open.password() != null) {
        password =
            context.reveal(
                open.password(),
                backend instanceof Remote remote ? remote.host() + ":" + remote.port() : null);
        Remote.keepPassword(folder, password);
      }
      Deadline deadline = context.deadline(Call.LONG_SECONDS);
      if (backend instanceof HiddenDisplay display)
        display.start(open.size().map(DesktopTab::checked).orElse(DEFAULT_SIZE), call);
      if (backend instanceof Container container) container.start(password, call, deadline);
      // A container's server takes a while to listen.
      tab.connect(backend instanceof Container ? deadline : Deadline.in(0), call);
      tab.did(call, "Opened " + id + ": " + backend.detail() + ".", "Opened a desktop", null);
      if (open.command() != null)
        tab.driver(open.interaction(), call)
            .launch(
                open.command(),
                call.caller().workdir(open.workdir()),
                new StepContext(tab, open.interaction().own(), call));
      return tab;
    } catch (IOException | Failure e) {
      Failure cause =
          e instanceof Failure failure
              ? failure
              : new Failure(ErrorCode.NOT_STARTED, "The desktop did not start: " + e.getMessage());
      try {
        tab.close();
      } catch (Failure notClosed) {
        throw cause.withMessage(cause.getMessage() + "\n" + notClosed.getMessage());
      }
      throw cause;
    }
  }

  private DesktopBackend choose(String id, Project project, NewTab open, Path folder, Call call) {
    Map<String, String> trusted = sandbox.trusted(call.caller().env());
    if (open.container() != null) return Container.of(open.container(), trusted, folder);
    if (open.vnc() != null) {
      Remote remote = Remote.at(open.vnc(), folder);
      sandbox.ceiling().checkHost(remote.host(), remote.port());
      return remote;
    }
    if (lacking(trusted).orElse(null) instanceof String fix)
      throw new Failure(ErrorCode.NO_PROGRAM, fix);
    StateFile acknowledged =
        new StateFile(project.folder().resolve("desktop.json"), 1, project::notice);
    if (open.ackHiddenWorkspace()) acknowledged.save(Json.object().put("acknowledged", true));
    else if (!acknowledged.read().has("acknowledged"))
      throw new Failure(
          ErrorCode.NEEDS_ACK,
          "A desktop is a hidden display of its own, not the person's screen: their windows, mouse, keyboard and clipboard are not on it. Its programs do run as the person, with their files. Add \"ack_hidden_workspace\": true to go on; that is needed once.");
    return new HiddenDisplay(
        keeper,
        sandbox,
        Json.object()
            .put("version", 1)
            .put("owner", project.name())
            .put("root", project.root().toString())
            .put("tab", id)
            .put("desktop", folder.toString())
            .set("ceiling", sandbox.ceiling().json()));
  }

  /** The hidden display that these programs of the keeper's make up, its server first. */
  public Tab rejoin(Project project, List<KeeperLink.Found> parts) {
    ObjectNode label = (ObjectNode) Json.read(parts.getFirst().label());
    HiddenDisplay display =
        new HiddenDisplay(keeper, sandbox, label.set("ceiling", sandbox.ceiling().json()));
    parts.forEach(
        part -> display.rejoin(Json.read(part.label()).path("command").asText(), part.pty()));
    return new DesktopTab(label.path("tab").asText(), project, display, pictures, sandbox);
  }

  /**
   * A saved tab on a VNC server or a container, if the ceiling still allows it. It connects when it
   * is next used.
   */
  public Optional<Tab> restore(String id, Project project, JsonNode saved) {
    Path folder = folders.resolve(saved.path("folder").asText().replaceFirst(".*/", ""));
    if (!folder.getFileName().toString().startsWith("d-")) return Optional.empty();
    DesktopBackend backend =
        saved.has("vnc")
            ? Remote.at(saved.get("vnc").asText(), folder)
            : new Container(
                Path.of(saved.path("engine").asText()),
                env,
                saved.path("container").asText(),
                saved.path("image").asText(),
                folder);
    if (backend instanceof Remote remote
        ? sandbox.ceiling().network().allows(remote.host(), remote.port())
        : sandbox.ceiling().allowsContainers())
      return Optional.of(new DesktopTab(id, project, backend, pictures, sandbox));
    Thread.startVirtualThread(backend::close);
    return Optional.empty();
  }

  static void discard(Path folder) {
    try {
      PrivateFiles.deleteTree(folder);
    } catch (IOException | UncheckedIOException e) {
      LOG.warn("Could not remove {}", folder, e);
    }
  }
}
