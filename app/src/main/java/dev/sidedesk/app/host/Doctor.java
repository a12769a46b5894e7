package dev.sidedesk.app.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Display;
import dev.sidedesk.client.Link;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.client.Version;
import dev.sidedesk.desktop.Desktops;
import dev.sidedesk.page.chromium.Installed;
import dev.sidedesk.security.permission.Bubblewrap;
import dev.sidedesk.security.permission.Ceiling;
import dev.sidedesk.security.permission.PermissionsFile;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.security.permission.SavedCeiling;
import dev.sidedesk.security.secret.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks what Sidedesk needs of this machine, and says how to fix what is missing. It starts no
 * desk.
 */
public final class Doctor {
  /** {@code state} is ok, note for what is optional, or broken. */
  private record Finding(String name, String state, String words) {}

  private final Map<String, String> env;
  private final List<Finding> findings = new ArrayList<>();

  private Doctor(Map<String, String> env) {
    this.env = env;
  }

  /** The findings, as a reply with {@code checks}. It is not ok if anything is broken. */
  public static ObjectNode examine(Map<String, String> env) {
    Doctor doctor = new Doctor(env);
    doctor.display();
    doctor.libraries();
    doctor.socket();
    doctor.storage();
    doctor.optional();
    doctor.ceiling();
    new WakeChain(env)
        .links()
        .forEach(link ->
            doctor.found(
                link.name(), link.problem().isEmpty(), link.fine(), "note", link.problem()));
    ObjectNode reply =
        Json.object()
            .put("ok", doctor.findings.stream().noneMatch(each -> each.state().equals("broken")))
            .put(
                "text",
                doctor.findings.stream()
                    .map(each -> "%-6s %-9s %s".formatted(each.state(), each.name(), each.words()))
                    .collect(Collectors.joining("\n")));
    doctor.findings.forEach(each ->
        reply
            .withArrayProperty("checks")
            .addObject()
            .put("name", each.name())
            .put("state", each.state())
            .put("message", each.words()));
    return reply;
  }

  private void found(String name, boolean fine, String ifFine, String otherwise, String problem) {
    findings.add(new Finding(name, fine ? "ok" : otherwise, fine ? ifFine : problem));
  }

  private void display() {
    Map<String, String> screen = Display.withPersonsScreen(env);
    boolean off = Display.isOn(env, "SIDEDESK_HEADLESS") || Display.isOn(env, "SIDEDESK_NO_WINDOW");
    String fix =
        off
            ? "Unset SIDEDESK_HEADLESS and SIDEDESK_NO_WINDOW for a window."
            : !screen.getOrDefault("DISPLAY", "").isEmpty()
                ? "DISPLAY is "
                    + screen.get("DISPLAY")
                    + ", but no X server answers there. Run `sidedesk` from your present desktop."
                : env.containsKey("WAYLAND_DISPLAY")
                    ? "On Wayland, enable XWayland, which sets DISPLAY."
                    : "For a window, run `sidedesk` on your desktop, or set DISPLAY.";
    found(
        "display",
        !off && Display.isThere(screen),
        screen.getOrDefault("DISPLAY", "the screen of this Mac"),
        "note",
        "None: pages and terminals work unseen. " + fix);
  }

  private void libraries() {
    if (Address.MAC) return;
    Path folder = Spawn.command().resolveSibling("../lib/native");
    List<String> missing =
        Stream.of(
                "libglassgtk3.so",
                "libjfxwebkit.so",
                "libjavafx_font_pango.so",
                "libjavafx_font_freetype.so")
            .flatMap(name -> output("ldd", folder.resolve(name).toString()).lines())
            .filter(line -> line.contains("not found") && !line.contains("libjvm"))
            .map(line -> line.strip().replaceFirst(" .*", ""))
            .distinct()
            .toList();
    found(
        "libraries",
        missing.isEmpty(),
        "GTK 3 and WebKit's are there.",
        "broken",
        "Missing "
            + String.join(", ", missing)
            + ". Fix: sudo apt-get install libgtk-3-0 libxtst6");
    found(
        "fonts",
        !output("fc-list").isBlank(),
        "Pages have fonts.",
        "broken",
        "None found, so pages cannot draw text. Fix: sudo apt-get install fontconfig fonts-dejavu-core");
    found(
        "cjk fonts",
        !output("fc-list", ":lang=ja").isBlank(),
        "Chinese, Japanese and Korean can be drawn.",
        "note",
        "None: such text shows as boxes. Fix: sudo apt-get install fonts-noto-cjk");
  }

  private void socket() {
    Address address = Address.of(env);
    try (Link link = Link.join(address, Link.onlooker(System.getProperty("user.dir"), env))) {
      Object version = link == null ? Version.current() : link.desk().get("version");
      found(
          "socket",
          Version.current().equals(version),
          (link == null
                  ? "No desk is running; the first call starts one at "
                  : "A desk is listening at ")
              + address.socket(),
          "note",
          "The running desk is version " + version + ". Fix: sidedesk serve restart");
      if (link != null && link.ask("status", Map.of()).get("result") instanceof Map<?, ?> status)
        found(
            "window",
            "true".equals(status.get("window")),
            "The desk has a window.",
            "note",
            "The running desk has none. Fix: run `sidedesk` on your desktop; the tabs stay.");
    } catch (IOException e) {
      findings.add(new Finding("socket", "broken", String.valueOf(e.getMessage())));
    }
  }

  private void storage() {
    Path home = Home.of(env).folder();
    Path existing = home;
    while (!Files.exists(existing) && existing.getParent() != null) existing = existing.getParent();
    found(
        "home",
        Files.isDirectory(existing) && Files.isWritable(existing),
        home.toString(),
        "broken",
        home + " cannot be written. Fix: set SIDEDESK_HOME to a folder of yours.");
  }

  private void optional() {
    boolean key =
        !env.getOrDefault("OPENROUTER_API_KEY", "").isBlank() || Secrets.of(env).key().isPresent();
    found(
        "key",
        key,
        "There is an OpenRouter key, which is kept from terminals.",
        "note",
        "None, so goals are off. Fix: sidedesk key");
    found(
        "ocr",
        Programs.exists("tesseract", env),
        "Desktops and verdicts can read pixels.",
        "note",
        "No Tesseract, so nothing reads text from pixels. Fix: install tesseract-ocr.");
    found(
        "chromium",
        Installed.find(env).isPresent(),
        Installed.find(env).map(Path::toString).orElse(""),
        "note",
        "None, so pages have WebView alone. Fix: install Chromium or Chrome, or set SIDEDESK_CHROMIUM.");
    found(
        "desktops",
        Desktops.lacking(env).isEmpty(),
        "Hidden desktops can be started.",
        "note",
        Desktops.lacking(env).orElse(""));
    Bubblewrap bubblewrap = Bubblewrap.probe(env, true);
    found(
        "sandbox",
        bubblewrap.program() != null,
        "Bubblewrap can hold programs to a permissions file.",
        "note",
        bubblewrap.problem()
            + ", so a permissions file with mounts or no network refuses programs.");
    List<String> shells =
        Stream.of("bash", "zsh", "fish").filter(name -> Programs.exists(name, env)).toList();
    found(
        "shells",
        !shells.isEmpty(),
        "\"run\" works in " + String.join(", ", shells) + ".",
        "note",
        "\"run\" needs bash, zsh or fish. Fix: install one.");
  }

  private void ceiling() {
    try {
      Ceiling asked = PermissionsFile.asked(env, Path.of(""));
      SavedCeiling saved = SavedCeiling.read(env).orElse(new SavedCeiling(asked, null));
      String words = new Sandbox(saved, env).describe();
      found(
          "ceiling",
          saved.ceiling().isWithin(asked),
          words,
          "broken",
          "The saved one allows more than "
              + Ceiling.VARIABLE
              + ": "
              + words
              + " Fix: sidedesk serve stop, then sidedesk serve --permissions FILE");
    } catch (Failure unreadable) {
      findings.add(new Finding("ceiling", "broken", unreadable.getMessage()));
    }
  }

  private String output(String... line) {
    try {
      return new String(
          new ProcessBuilder(line)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start()
              .getInputStream()
              .readAllBytes(),
          UTF_8);
    } catch (IOException absent) {
      return "";
    }
  }
}
