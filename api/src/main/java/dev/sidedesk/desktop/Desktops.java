package dev.sidedesk.desktop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.client.Address;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.Terminals;
import dev.sidedesk.terminal.keeper.KeeperLink;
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
    return HiddenDisplay.server(env).isPresent() && Programs.exists("openbox", env)
        ? Optional.empty()
        : Optional.of(
            "A hidden desktop needs TigerVNC's server and Openbox. Install them: sudo apt-get install tigervnc-standalone-server openbox xterm");
  }

  public Tab open(String id, TabOwner owner, OpenRequest open, Call call) {
    Path folder = folders.resolve("d-" + Text.token().substring(0, 8));
    DesktopBackend backend = choose(id, owner, open, folder, call);
    DesktopTab tab = new DesktopTab(id, owner, backend, pictures, sandbox);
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
      Deadline deadline = context.allowByDefault(StepSettings.LONG_SECONDS);
      if (backend instanceof HiddenDisplay display)
        display.start(open.size().map(DesktopTab::checked).orElse(DEFAULT_SIZE), call);
      if (backend instanceof Container container) container.start(password, deadline);
      // A container's server takes a while to listen.
      tab.connect(backend instanceof Container ? deadline : call.deadline().inner(0));
      tab.did(call, "Opened " + id + ": " + backend.detail() + ".", "Opened a desktop");
      if (open.command() != null)
        tab.drive(open.interaction(), call)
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

  private DesktopBackend choose(
      String id, TabOwner owner, OpenRequest open, Path folder, Call call) {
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
        new StateFile(owner.folder().resolve("desktop.json"), StoredFormat.DESKTOP, owner::notice);
    if (open.ackHiddenWorkspace()) acknowledged.save(Json.object().put("acknowledged", true));
    else if (!acknowledged.read().path("acknowledged").asBoolean())
      throw new Failure(
          ErrorCode.NEEDS_ACK,
          "A desktop is a hidden display of its own, not the person's screen: their windows, mouse, keyboard and clipboard are not on it. Its programs do run as the person, with their files. Add \"ack_hidden_workspace\": true to go on; that is needed once.");
    ObjectNode label = Terminals.label(id, owner, sandbox).put("desktop", folder.toString());
    return new HiddenDisplay(keeper, sandbox, label);
  }

  /** The hidden display that these programs of the keeper's make up, its server first. */
  public Tab rejoin(TabOwner owner, List<KeeperLink.KeptProgram> parts) {
    ObjectNode label = (ObjectNode) Json.read(parts.getFirst().label());
    HiddenDisplay display =
        new HiddenDisplay(keeper, sandbox, label.set("ceiling", sandbox.ceiling().json()));
    parts.forEach(
        part -> display.adopt(Json.read(part.label()).path("command").asText(), part.pty()));
    return new DesktopTab(label.path("tab").asText(), owner, display, pictures, sandbox);
  }

  /**
   * A saved tab on a VNC server or a container, if the ceiling still allows it. It connects when it
   * is next used.
   */
  public Optional<Tab> restore(String id, TabOwner owner, JsonNode saved) {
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
      return Optional.of(new DesktopTab(id, owner, backend, pictures, sandbox));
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
