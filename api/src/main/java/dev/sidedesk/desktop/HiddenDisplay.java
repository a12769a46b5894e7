package dev.sidedesk.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.call.Caller;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.desktop.vnc.Vnc;
import dev.sidedesk.desktop.x11.X11;
import dev.sidedesk.desktop.x11.XWindow;
import dev.sidedesk.page.chromium.Flags;
import dev.sidedesk.security.permission.Ceiling;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.tab.Call;
import dev.sidedesk.terminal.keeper.Background;
import dev.sidedesk.terminal.keeper.KeeperLink;
import dev.sidedesk.terminal.keeper.Pty;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A private X display with Openbox. The keeper holds the server and every program on it, so they
 * outlive a restart of the desk.
 */
final class HiddenDisplay implements DesktopBackend {
  private static final String SERVER = "server";
  private static final String MANAGER = "manager";
  private static final Pattern BROWSER =
      Pattern.compile(
          "^\\s*'?(\\S*/)?(chromium(-browser)?|google-chrome[\\w-]*|chrome)'?(?=\\s|$)");

  /** A program on the display, by its shell line or its role. */
  record LaunchedProgram(String name, Background process) {}

  private final KeeperLink keeper;
  private final Sandbox sandbox;
  private final ObjectNode label;
  private final Path folder;
  private final List<LaunchedProgram> programs = new CopyOnWriteArrayList<>();
  private final Set<LaunchedProgram> told = ConcurrentHashMap.newKeySet();

  /** {@code label} names the tab and, in {@code desktop}, its private folder. */
  HiddenDisplay(KeeperLink keeper, Sandbox sandbox, ObjectNode label) {
    this.keeper = keeper;
    this.sandbox = sandbox;
    this.label = label;
    folder = Path.of(label.path("desktop").asText());
  }

  static Optional<Path> server(Map<String, String> env) {
    return Programs.findFirst(env, "Xtigervnc", "Xvnc");
  }

  void start(Size size, Call call) throws IOException {
    Map<String, String> env = Programs.inherited(sandbox.trusted(call.caller().env()), folder);
    byte[] cookie = new byte[16];
    new SecureRandom().nextBytes(cookie);
    // An entry for any address and any display number, which is not known yet.
    PrivateFiles.write(
        authority(),
        ByteBuffer.allocate(44)
            .putShort((short) -1)
            .putInt(0)
            .putShort((short) X11.SCHEME.length())
            .put(X11.SCHEME.getBytes(UTF_8))
            .putShort((short) 16)
            .put(cookie)
            .array(),
        false);
    for (String name : List.of("openbox.xml", "Xresources"))
      PrivateFiles.write(
          folder.resolve(name), Text.resource(HiddenDisplay.class, name).getBytes(UTF_8), false);
    PrivateFiles.folder(folder.resolve("run"));
    String script =
        "exec \"$0\" -displayfd 3 -auth \"$1\" -nolisten tcp -noreset -s 0 -geometry "
            + size
            + " -depth 24 -rfbport -1 -rfbunixpath \"$2\" -SecurityTypes None -AlwaysShared"
            + " -SendPrimary=0 -MaxCutText 8388608"
            // Sandboxed programs share no memory with the server.
            + (sandbox.isActive() ? " -extension MIT-SHM" : "")
            + " 3>number";
    String server = server(env).orElseThrow().toString();
    List<String> line =
        List.of("/bin/sh", "-c", script, server, "" + authority(), "" + folder.resolve("vnc"));
    awaitFile("number", spawn(SERVER, line, folder, env), call);
    try (X11 x = x11()) {
      PrivateFiles.write(
          folder.resolve("keys"),
          Text.join("\n", x.freeKeys(), String::valueOf).getBytes(UTF_8),
          false);
    }
    // A window that appears before the manager has finished starting may never be managed.
    String config = folder.resolve("openbox.xml").toString();
    String startup = "/bin/sh -c 'echo >\"$XDG_RUNTIME_DIR/../managed\"'";
    List<String> openbox =
        List.of("openbox", "--sm-disable", "--config-file", config, "--startup", startup);
    awaitFile("managed", spawn(MANAGER, openbox, folder, onDisplay(env)), call);
  }

  private void awaitFile(String name, LaunchedProgram writer, Call call) throws IOException {
    for (Deadline deadline = call.deadline().inner(30);
        !Files.exists(folder.resolve(name))
            || !Files.readString(folder.resolve(name)).endsWith("\n");
        call.deadline().sleep(5)) {
      if (deadline.passed() || writer.process().exitCode().isPresent())
        throw new IOException("its " + writer.name() + " said: " + writer.process().lastWords());
    }
  }

  private LaunchedProgram spawn(String name, List<String> line, Path cwd, Map<String, String> env) {
    String named = Json.write(label.deepCopy().put("command", name));
    return adopt(name, keeper.spawn(named, line, cwd, env, new Size(200, 50)));
  }

  LaunchedProgram adopt(String name, Pty pty) {
    LaunchedProgram program = new LaunchedProgram(name, new Background(pty));
    programs.add(program);
    return program;
  }

  private Path authority() {
    return folder.resolve("Xauthority");
  }

  private String number() throws IOException {
    return Files.readString(folder.resolve("number")).strip();
  }

  private Path socket() throws IOException {
    return Path.of("/tmp/.X11-unix/X" + number());
  }

  private X11 x11() throws IOException {
    return new X11(socket(), Arrays.copyOfRange(Files.readAllBytes(authority()), 28, 44));
  }

  /**
   * The variables with this display in place of the person's. A program that found their session
   * bus, Wayland socket or running browser would have its window opened on their screen.
   */
  private Map<String, String> onDisplay(Map<String, String> env) throws IOException {
    Map<String, String> all = new HashMap<>(env);
    all.keySet()
        .removeAll(
            List.of(
                "WAYLAND_DISPLAY",
                "SESSION_MANAGER",
                "XMODIFIERS",
                "GTK_IM_MODULE",
                "QT_IM_MODULE",
                "GNOME_TERMINAL_SERVICE",
                "GNOME_TERMINAL_SCREEN",
                "CHROME_USER_DATA_DIR"));
    String run = folder.resolve("run").toString();
    all.put("DISPLAY", ":" + number());
    all.put("XAUTHORITY", authority().toString());
    all.put("XENVIRONMENT", folder.resolve("Xresources").toString());
    all.put("XDG_RUNTIME_DIR", run);
    all.put("CHROME_CONFIG_HOME", run);
    all.put("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    all.put("XDG_SESSION_TYPE", "x11");
    all.put("GDK_BACKEND", "x11");
    all.put("QT_QPA_PLATFORM", "xcb");
    all.put("MOZ_NO_REMOTE", "1");
    return all;
  }

  LaunchedProgram launch(String command, Path cwd, Caller caller) {
    Map<String, String> env = Programs.inherited(caller.env(), cwd);
    sandbox.restrict(env);
    String line =
        BROWSER
            .matcher(sandbox.permitted(command, cwd))
            .replaceFirst("$0 --password-store=basic " + String.join(" ", Flags.quiet()));
    try {
      List<Ceiling.Mount> lent =
          Stream.of(socket(), authority(), folder.resolve("Xresources"), folder.resolve("run"))
              .map(path -> new Ceiling.Mount(path, path.endsWith("run")))
              .toList();
      // What it starts in the background is not hung up on when it exits.
      return spawn(
          command,
          sandbox.around(List.of("/bin/sh", "-c", "trap '' HUP\n" + line), cwd, lent),
          cwd,
          onDisplay(env));
    } catch (IOException e) {
      throw lost(e);
    }
  }

  /** The programs that have ended since this was last asked. */
  List<LaunchedProgram> newlyEnded() {
    return programs.stream()
        .filter(program -> program.process().exitCode().isPresent() && told.add(program))
        .toList();
  }

  OptionalInt exitCode() {
    return programs.isEmpty() ? OptionalInt.empty() : programs.getFirst().process().exitCode();
  }

  private static Failure lost(IOException e) {
    return new Failure(
        ErrorCode.DISPLAY_LOST, "The desktop's display does not answer (" + e + ").");
  }

  /** The windows, front first. */
  List<XWindow> windows() {
    try (X11 x = x11()) {
      return x.windows();
    } catch (IOException e) {
      throw lost(e);
    }
  }

  void focus(XWindow window) {
    try (X11 x = x11()) {
      x.focus(window.id());
    } catch (IOException e) {
      throw lost(e);
    }
  }

  /**
   * The server gives each character that its keyboard lacks a spare key, and silently drops
   * characters once those have run out. This frees them if fewer than {@code wanted} are left, and
   * returns how many there are.
   */
  int spareKeys(int wanted) {
    try (X11 x = x11()) {
      if (x.freeKeys().size() < wanted) {
        // Programs look a key up when they get to it, so they must have got to the last ones.
        Spawn.pause(200);
        x.clearKeys(
            Files.readAllLines(folder.resolve("keys")).stream().map(Integer::valueOf).toList());
      }
      return x.freeKeys().size();
    } catch (IOException e) {
      throw lost(e);
    }
  }

  @Override
  public String detail() {
    return "hidden display";
  }

  @Override
  public Vnc connect(Runnable onLost) throws IOException {
    SocketChannel line = SocketChannel.open(UnixDomainSocketAddress.of(folder.resolve("vnc")));
    return new Vnc(
        Channels.newInputStream(line), Channels.newOutputStream(line), line, null, onLost);
  }

  @Override
  public ObjectNode saved() {
    return Json.object();
  }

  @Override
  public void close() {
    List<Future<?>> ends;
    try (ExecutorService each = Executors.newVirtualThreadPerTaskExecutor()) {
      ends =
          programs.stream()
              .<Future<?>>map(program -> each.submit(program.process()::close))
              .toList();
    }
    // One that left its session is known by the cookie that it was given.
    ProcessHandle.allProcesses()
        .filter(process ->
            !process.equals(ProcessHandle.current())
                && Processes.hasVariable(
                    process, "XENVIRONMENT", folder.resolve("Xresources").toString()))
        .forEach(ProcessHandle::destroyForcibly);
    Desktops.discard(folder);
    for (Future<?> end : ends) {
      if (end.state() == Future.State.FAILED)
        throw new Failure(ErrorCode.NOT_CLOSED, String.valueOf(end.exceptionNow().getMessage()));
    }
  }
}
