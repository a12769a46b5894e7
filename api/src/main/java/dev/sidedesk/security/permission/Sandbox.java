package dev.sidedesk.security.permission;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Spawn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Enforces the ceiling on the programs of terminals and desktops, by its program list, bubblewrap
 * and the relay.
 */
public final class Sandbox {
  /**
   * Variables that would run code of the caller's choice before the sandbox is up, or lead out of
   * it.
   */
  private static final Pattern UNSAFE =
      Pattern.compile(
          "LD_.*|DYLD_.*|BASH_FUNC_.*|BASH_ENV|ENV|SHELLOPTS|BASHOPTS|PS4|GCONV_PATH|LOCPATH|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR|SSH_AUTH_SOCK");

  private static final List<String> SYSTEM =
      List.of(
          "/usr",
          "/bin",
          "/sbin",
          "/lib",
          "/lib32",
          "/lib64",
          "/etc",
          "/opt",
          "/nix/store",
          "/sys",
          "/var/cache/fontconfig",
          "/var/lib/dpkg");

  private final Ceiling ceiling;
  private final Map<String, String> deskEnv;
  private final List<Path> maskedPaths = new ArrayList<>();
  private final @Nullable Path bubblewrap;
  private final @Nullable RelayLink relay;
  private final String problem;

  /** {@code env} is the desk's own. */
  public Sandbox(SavedCeiling saved, Map<String, String> env) {
    ceiling = saved.ceiling();
    deskEnv = new HashMap<>(env);
    // A program in the sandbox must not be able to supply one that runs outside it.
    deskEnv.computeIfPresent(
        "PATH",
        (_, path) ->
            !ceiling.restricts()
                ? path
                : Stream.of(path.split(":"))
                    .filter(folder ->
                        folder.startsWith("/")
                            && ceiling
                                .mountOf(Ceiling.real(Path.of(folder)))
                                .filter(Ceiling.Mount::writable)
                                .isEmpty())
                    .collect(Collectors.joining(":")));
    Bubblewrap tried =
        ceiling.restricts()
            ? Bubblewrap.probe(deskEnv, ceiling.network().mode())
            : new Bubblewrap(null, null, "");
    bubblewrap = tried.program();
    relay =
        bubblewrap != null && tried.nsenter() instanceof Path nsenter
            ? new RelayLink(bubblewrap, nsenter, ceiling.network(), deskEnv)
            : null;
    problem = tried.problem();
    maskedPaths.addAll(
        List.of(Address.of(Map.of()).folder(), Home.of(env).folder(), Home.config(env)));
    if (saved.source() != null) maskedPaths.add(saved.source());
  }

  public Ceiling ceiling() {
    return ceiling;
  }

  /**
   * The environment that chooses helper programs such as Chromium: the caller's, or under a ceiling
   * the desk's.
   */
  public Map<String, String> trusted(Map<String, String> callerEnv) {
    return ceiling.restricts() ? deskEnv : callerEnv;
  }

  /** Whether programs will run under bubblewrap. */
  public boolean isActive() {
    return bubblewrap != null;
  }

  /** The ceiling in words, with how programs are held to it. */
  public String describe() {
    if (problem.isEmpty())
      return ceiling
          + "."
          + (relay == null ? "" : " The network's limit binds pages and programs.");
    return ceiling
        + ". "
        + problem
        + (refusesPrograms()
            ? ", so programs are refused."
            : isActive()
                ? ", so programs have the host's network."
                : ", so programs run unconfined.");
  }

  private boolean refusesPrograms() {
    return !problem.isEmpty() && ceiling.confines() && !ceiling.bestEffort();
  }

  /**
   * Makes the servers that listen now, on the host or in the sandbox, reachable from the other side
   * as far as the ceiling allows.
   */
  public void updatePorts() {
    if (relay != null) relay.updatePorts();
  }

  /** Takes out of a program's variables those that the ceiling cannot allow. */
  public void restrict(Map<String, String> env) {
    if (!ceiling.restricts()) return;
    env.keySet().removeIf(name -> UNSAFE.matcher(name).matches());
    if (ceiling.programs() != null) env.compute("PATH", (_, _) -> deskEnv.get("PATH"));
  }

  /** The shell line rewritten to start listed programs only. It throws if it names any other. */
  public String permitted(String line, Path folder) {
    return ceiling.programs() == null
        ? line
        : ShellLine.rewrite(line, word -> program(word, folder));
  }

  /**
   * The program to run for a command's first word: under a list, the listed one by its full path.
   */
  public String program(String word, Path folder) {
    if (ceiling.programs() == null) return word;
    String allowed = listed(ceiling, word, deskEnv, folder);
    return Programs.find(allowed, deskEnv, Path.of("/"))
        .map(Path::toString)
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NO_PROGRAM,
                "There is no program " + Text.quote(allowed, 80) + " on the desk's PATH."));
  }

  /** The entry of the list that a command's first word stands for. */
  static String listed(Ceiling ceiling, String word, Map<String, String> env, Path folder) {
    List<String> list = requireNonNull(ceiling.programs());
    if (list.contains(word)) return word;
    Optional<Path> meant = Programs.find(word, env, folder).map(Ceiling::real);
    return list.stream()
        .filter(entry ->
            meant.isPresent()
                && meant.equals(Programs.find(entry, env, Path.of("/")).map(Ceiling::real))
                // One file can be many programs, told apart by the name that it is called by.
                && (entry.contains("/") || word.endsWith("/" + entry)))
        .findFirst()
        .orElseThrow(() ->
            Ceiling.denied(
                Text.quote(word, 80)
                    + " is not among the programs of the permissions file ("
                    + (list.isEmpty() ? "none" : String.join(", ", list))
                    + ")."));
  }

  /**
   * The command line that runs a program within the ceiling.
   *
   * @param extraMounts extra mounts of the desk's own files, such as a display's socket
   */
  public List<String> around(List<String> line, Path folder, List<Ceiling.Mount> extraMounts) {
    ceiling.checkShown(folder);
    if (refusesPrograms())
      throw new Failure(
          ErrorCode.NO_SANDBOX,
          "The permissions file needs bubblewrap to confine programs, so nothing was started. "
              + problem
              + ". The person can fix that and restart the desk, or put \"best_effort\": true in the file.");
    if (bubblewrap == null) return line;
    List<String> all =
        new ArrayList<>(
            List.of(bubblewrap.toString(), "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL"));
    // Run by root, xterm and others insist on setting their own user. None of these can undo a
    // mount.
    if (Address.UID == 0)
      Stream.of("CAP_SETUID", "CAP_SETGID", "CAP_CHOWN")
          .forEach(each -> all.addAll(List.of("--cap-add", each)));
    if (ceiling.network().mode() == Reach.Mode.NONE) all.add("--unshare-net");
    if (relay != null)
      relay.variables().forEach((name, value) -> all.addAll(List.of("--setenv", name, value)));
    addFileSystem(all);
    extraMounts.forEach(mount -> bind(all, mount));
    if (ceiling.mounts() != null && ceiling.mountOf(Path.of("/")).isEmpty())
      all.addAll(List.of("--remount-ro", "/"));
    all.addAll(
        List.of(
            "--chdir",
            Ceiling.real(folder).toString(),
            "--",
            "/usr/bin/env",
            "--default-signal=INT,QUIT"));
    all.addAll(line);
    if (relay != null) all.addAll(0, relay.joining());
    // Ctrl-C reaches bubblewrap too, which would end and take the terminal with it.
    all.addAll(0, List.of("/bin/sh", "-c", "trap '' INT QUIT; exec \"$@\"", "sidedesk"));
    return all;
  }

  private void addFileSystem(List<String> all) {
    List<Ceiling.Mount> mounts =
        requireNonNullElse(ceiling.mounts(), List.of(new Ceiling.Mount(Path.of("/"), true)));
    if (ceiling.mounts() != null) {
      SYSTEM.forEach(path -> bind(all, new Ceiling.Mount(Path.of(path), false)));
      // Scratch space of the program's own, without which few tools run.
      all.addAll(List.of("--tmpfs", "/tmp"));
      if (Home.user(deskEnv).getNameCount() > 0)
        all.addAll(List.of("--tmpfs", Ceiling.real(Home.user(deskEnv)).toString()));
    }
    for (Ceiling.Mount mount :
        mounts.stream()
            .sorted(Comparator.comparingInt(each -> each.path().getNameCount()))
            .toList()) {
      if (!Ceiling.real(mount.path()).equals(mount.path()))
        throw Ceiling.denied(
            "The mount "
                + mount.path()
                + " has become a link to somewhere else, so nothing was started.");
      bind(all, mount);
    }
    all.addAll(List.of("--dev", "/dev", "--proc", "/proc"));
    for (Path path :
        Stream.concat(
                Stream.of(Path.of("/run"), Path.of("/tmp/.X11-unix")),
                maskedPaths.stream().map(Sandbox::createdIfMissing))
            .map(Ceiling::real)
            .toList()) {
      if (!Files.exists(path)
          || !(ceiling.shows(path) || SYSTEM.stream().anyMatch(path::startsWith))) continue;
      all.addAll(
          Files.isDirectory(path)
              ? List.of("--tmpfs", path.toString())
              : List.of("--ro-bind", "/dev/null", path.toString()));
    }
    // The resolver's socket is there, and a name that is looked up leaves the machine.
    if (relay == null && ceiling.network().mode() != Reach.Mode.NONE)
      bind(all, new Ceiling.Mount(Path.of("/run/systemd/resolve"), false));
    // The next desk runs from these files.
    Path image = Ceiling.real(Spawn.command().resolveSibling(".."));
    if (ceiling.shows(image)) bind(all, new Ceiling.Mount(image, false));
  }

  /**
   * Creates a missing Sidedesk folder, since only an existing one can be masked and a secret saved
   * later would show.
   */
  private static Path createdIfMissing(Path path) {
    try {
      return Files.exists(path) || !path.endsWith("sidedesk") ? path : PrivateFiles.folder(path);
    } catch (IOException cannotBeMade) {
      return path;
    }
  }

  private static void bind(List<String> all, Ceiling.Mount mount) {
    all.addAll(
        List.of(
            mount.writable() ? "--bind-try" : "--ro-bind-try",
            mount.path().toString(),
            mount.path().toString()));
  }

  /** Whether a file is one of the desk's own, which no page gets under a ceiling. */
  public boolean hides(Path path) {
    return ceiling.restricts()
        && maskedPaths.stream().map(Ceiling::real).anyMatch(Ceiling.real(path)::startsWith);
  }

  /** Refuses a file that a page may not be given. */
  public void checkReadable(Path path) {
    ceiling.checkShown(path);
    if (hides(path))
      throw Ceiling.denied(
          path + " is one of Sidedesk's own files, which the permissions file keeps from pages.");
  }
}
