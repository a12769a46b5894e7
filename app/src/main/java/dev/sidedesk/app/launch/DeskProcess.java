package dev.sidedesk.app.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.ProcessLock;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.BuildVersion;
import dev.sidedesk.client.Display;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.client.Unreachable;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.desk.server.Server;
import dev.sidedesk.page.engine.NoWebViews;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.security.permission.Ceiling;
import dev.sidedesk.security.permission.PermissionsFile;
import dev.sidedesk.security.permission.SavedCeiling;
import dev.sidedesk.tab.PendingCall;
import dev.sidedesk.ui.fx.Watchdog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The desk's life: take the lock, listen, serve, and stop or hand over. */
public final class DeskProcess implements Server.Host {
  /**
   * How the desk was started.
   *
   * @param detached by a call, not by the person
   * @param replace by a desk that is about to end
   * @param show with its window open
   */
  public record StartMode(boolean noWindow, boolean detached, boolean replace, boolean show) {}

  /** Carries out a thin client's command line. */
  public interface Commands {
    PendingCall run(
        Desk desk,
        Path cwd,
        Map<String, String> env,
        List<String> arguments,
        @Nullable String stdin);
  }

  private final Logger log = LoggerFactory.getLogger(DeskProcess.class);
  private final Address address;
  private final Map<String, String> env;
  private final Commands commands;
  private final Server server;
  private final Desk desk;
  private final AtomicBoolean ending = new AtomicBoolean();
  private final CompletableFuture<Boolean> graphicsDue =
      new CompletableFuture<Boolean>().completeOnTimeout(true, 1500, TimeUnit.MILLISECONDS);

  private DeskProcess(
      StartMode options,
      Address address,
      Map<String, String> env,
      SavedCeiling ceiling,
      Commands commands)
      throws IOException {
    this.commands = commands;
    this.address = address;
    this.env = env;
    boolean terminalsOnly = options.noWindow() || Display.isOn(env, "SIDEDESK_NO_WINDOW");
    boolean headless = Display.isOn(env, "SIDEDESK_HEADLESS") || !Display.isThere(env);
    boolean open = options.show() || !options.detached();
    // On few cores, JavaFX's start would slow Chromium's.
    if (open || !env.containsKey(Spawn.CHROMIUM_FIRST)) graphicsDue.complete(true);
    PageEngine.Provider engines =
        terminalsOnly ? new NoWebViews() : Graphics.start(headless, open, graphicsDue);
    server = new Server(address);
    desk = new Desk(env, ceiling, engines);
    DeskLog.filterWith(desk.outputFilter());
    if (!terminalsOnly)
      Graphics.attach(desk, headless, open, this::quit, this::frozen, this::noDisplay);
    server.serve(desk, this);
    log.info("Sidedesk {} is listening on {}", BuildVersion.current(), address.socket());
  }

  /** Runs the desk until it ends. A second one returns at once. */
  public static int run(StartMode options, Map<String, String> env, Commands commands)
      throws IOException {
    Address address = Address.of(env);
    try {
      address.prepare();
    } catch (IOException e) {
      throw Unreachable.isDenial(e) ? Unreachable.denied(address) : e;
    }
    if (!options.replace())
      ProcessLock.awaitRenewal(Home.of(env).deskLock(), address.lock(), address.socket());
    // Callers take the lock for an instant to see whether it is held.
    try (ProcessLock lock = ProcessLock.take(address.lock(), options.replace() ? 10_000 : 150)) {
      if (lock == null) {
        if (options.detached()
            || env.getOrDefault(Ceiling.VARIABLE, "").isEmpty()
            || PermissionsFile.asked(env, Path.of(""))
                .equals(SavedCeiling.read(env).orElse(SavedCeiling.NONE).ceiling())) return 0;
        throw new Failure(
            ErrorCode.DESK_RUNNING,
            "A desk is running with other permissions, and they do not change while it runs. Run `sidedesk serve stop` first.");
      }
      SavedCeiling ceiling = SavedCeiling.settle(env, !options.detached());
      if (options.detached()) Sessions.leaveStarters();
      DeskLog.open(Home.of(env));
      Heap.keepSmall();
      try (ProcessLock inHome = ProcessLock.takeInHome(Home.of(env).deskLock())) {
        DeskProcess process = new DeskProcess(options, address, env, ceiling, commands);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> process.end(process.desk::quit)));
        // With the home gone too, the whole instance has been removed.
        process.stayWhileReachable(
            () -> inHome != null && inHome.isIntact() && process.renew(lock));
      }
    }
    return 0;
  }

  /**
   * Makes the lock, the socket and the ceiling's copy again after a cleaner of temporary files.
   * False if another desk has their place.
   */
  private boolean renew(ProcessLock lock) {
    try {
      if (ending.get()) return false;
      address.prepare();
      if (!lock.renew()) return false;
      SavedCeiling.settle(env, false);
      server.renew();
      log.info("The socket or the lock had been removed, and was made again");
      return true;
    } catch (IOException | Failure e) {
      log.warn("Could not make the socket again", e);
      return false;
    }
  }

  private void stayWhileReachable(BooleanSupplier renew) {
    while (server.isReachable() || renew.getAsBoolean() || !ending.compareAndSet(false, true))
      Spawn.pause(1000);
    // Nobody can find this desk any more. The next one picks up its tabs.
    log.warn("The socket or the lock was removed, so this desk ends");
    desk.handOver(
        "its socket was removed",
        new Failure(
            ErrorCode.INTERRUPTED, "The desk's socket was removed, so it ended. Call again."));
    server.close();
  }

  @Override
  public PendingCall command(
      Path cwd, Map<String, String> callers, List<String> arguments, @Nullable String stdin) {
    PendingCall call = commands.run(desk, cwd, callers, arguments, stdin);
    var _ = call.answer().thenRun(() -> graphicsDue.complete(true));
    return call;
  }

  @Override
  public void stop() {
    Thread.ofPlatform().name("stop").start(() -> end(desk::stop));
  }

  private void quit() {
    Thread.ofPlatform().name("quit").start(() -> end(desk::quit));
  }

  private void end(Runnable closeDesk) {
    if (!ending.compareAndSet(false, true)) return;
    try {
      log.info("Stopping");
      closeDesk.run();
      server.close();
      Files.deleteIfExists(address.folder().resolve("keys"));
    } catch (IOException | RuntimeException e) {
      log.warn("Could not tidy up", e);
    }
    Sessions.exit(0);
  }

  @Override
  public boolean present(Map<String, String> callers) {
    if (desk.hasWindow()) {
      desk.window().bringForward();
      return true;
    }
    Thread.ofPlatform()
        .name("hand-over")
        .start(() ->
            handOver(
                "the person opened its window",
                Display.withPersonsScreen(callers),
                true,
                new Failure(
                    ErrorCode.INTERRUPTED,
                    "The desk moved onto the person's screen during this call, which may have had part of its effect. Look before repeating it.")));
    return false;
  }

  /**
   * JavaFX starts only once in a process, so a desk that its display refused makes way for one
   * without.
   */
  private void noDisplay() {
    Map<String, String> without = new HashMap<>(env);
    without.remove("DISPLAY");
    handOver(
        "its display could not be opened",
        without,
        false,
        new Failure(
            ErrorCode.INTERRUPTED,
            "The display "
                + env.getOrDefault("DISPLAY", "")
                + " could not be opened, so the desk is restarting with no window. Call again."));
  }

  private void frozen(boolean windowOpen) {
    handOver(
        "WebView's thread is stuck", env, windowOpen, () -> desk.handOverFrozen(Watchdog.SECONDS));
  }

  private void handOver(
      String reason, Map<String, String> successors, boolean show, Failure forCalls) {
    handOver(reason, successors, show, () -> desk.handOver(reason, forCalls));
  }

  private void handOver(
      String reason, Map<String, String> successors, boolean show, Runnable answerCalls) {
    if (!ending.compareAndSet(false, true)) return;
    log.warn("Restarting because {}", reason);
    try {
      Map<String, String> next = new HashMap<>(successors);
      next.put("SIDEDESK_HOME", desk.owners().home().folder().toString());
      Process successor =
          Spawn.detached(
              address,
              next,
              show
                  ? List.of("serve", "--detached", "--replace", "--show")
                  : List.of("serve", "--detached", "--replace"));
      PrivateFiles.write(address.successor(), (successor.pid() + "\n").getBytes(UTF_8), false);
    } catch (IOException e) {
      log.warn("Could not start a successor; the next call will", e);
    }
    server.stopListening();
    answerCalls.run();
    server.close();
    Runtime.getRuntime().halt(0);
  }
}
