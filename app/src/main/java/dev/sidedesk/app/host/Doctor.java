package dev.sidedesk.app.host;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.os.Subprocess;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.BuildVersion;
import dev.sidedesk.client.Display;
import dev.sidedesk.client.Link;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.desktop.Desktops;
import dev.sidedesk.page.chromium.Installed;
import dev.sidedesk.security.permission.Bubblewrap;
import dev.sidedesk.security.permission.Ceiling;
import dev.sidedesk.security.permission.PermissionsFile;
import dev.sidedesk.security.permission.Reach;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.security.permission.SavedCeiling;
import dev.sidedesk.security.secret.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Checks what Sidedesk needs of this machine, and says how to fix what is missing. It starts no
 * desk.
 */
public final class Doctor {
  /** One check's outcome. {@code state} is ok, note for what is optional, or broken. */
  private record Diagnosis(String name, String state, String words) {
    String line() {
      return "%-6s %-9s %s".formatted(state, name, words);
    }

    JsonNode json() {
      return Json.object().put("name", name).put("state", state).put("message", words);
    }
  }

  private final Map<String, String> env;
  private final List<Diagnosis> findings = new ArrayList<>();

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
    doctor.extras();
    doctor.ceiling();
    for (WakeChain.LinkStatus link : new WakeChain(env).links())
      doctor.optional(link.name(), link.problem().isEmpty(), link.fine(), link.problem());
    return Json.object()
        .put("ok", doctor.findings.stream().noneMatch(each -> each.state().equals("broken")))
        .put("text", Text.join("\n", doctor.findings, Diagnosis::line))
        .set("checks", Json.array(doctor.findings, Diagnosis::json));
  }

  private void required(String name, boolean fine, String ifFine, String problem) {
    findings.add(new Diagnosis(name, fine ? "ok" : "broken", fine ? ifFine : problem));
  }

  private void optional(String name, boolean fine, String ifFine, String problem) {
    findings.add(new Diagnosis(name, fine ? "ok" : "note", fine ? ifFine : problem));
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
    optional(
        "display",
        !off && Display.isThere(screen),
        screen.getOrDefault("DISPLAY", "the screen of this Mac"),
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
            .flatMap(name -> Subprocess.outputOf("ldd", folder.resolve(name).toString()).lines())
            .filter(line -> line.contains("not found") && !line.contains("libjvm"))
            .map(line -> line.strip().replaceFirst(" .*", ""))
            .distinct()
            .toList();
    required(
        "libraries",
        missing.isEmpty(),
        "GTK 3 and WebKit's are there.",
        "Missing "
            + String.join(", ", missing)
            + ". Fix: sudo apt-get install libgtk-3-0 libxtst6");
    required(
        "fonts",
        !Subprocess.outputOf("fc-list").isBlank(),
        "Pages have fonts.",
        "None found, so pages cannot draw text. Fix: sudo apt-get install fontconfig fonts-dejavu-core");
    optional(
        "cjk fonts",
        !Subprocess.outputOf("fc-list", ":lang=ja").isBlank(),
        "Chinese, Japanese and Korean can be drawn.",
        "None: such text shows as boxes. Fix: sudo apt-get install fonts-noto-cjk");
  }

  private void socket() {
    Address address = Address.of(env);
    try (Link link = Link.join(address, Link.onlooker(env))) {
      Object version = link == null ? BuildVersion.current() : link.desk().get("version");
      optional(
          "socket",
          BuildVersion.current().equals(version),
          (link == null
                  ? "No desk is running; the first call starts one at "
                  : "A desk is listening at ")
              + address.socket(),
          "The running desk is version " + version + ". Fix: sidedesk serve restart");
      if (link != null && link.ask("status", Map.of()).get("result") instanceof Map<?, ?> status)
        optional(
            "window",
            "true".equals(status.get("window")),
            "The desk has a window.",
            "The running desk has none. Fix: run `sidedesk` on your desktop; the tabs stay.");
    } catch (IOException e) {
      findings.add(new Diagnosis("socket", "broken", String.valueOf(e.getMessage())));
    }
  }

  private void storage() {
    Path home = Home.of(env).folder();
    Path existing = home;
    while (!Files.exists(existing) && existing.getParent() != null) existing = existing.getParent();
    required(
        "home",
        Files.isDirectory(existing) && Files.isWritable(existing),
        home.toString(),
        home + " cannot be written. Fix: set SIDEDESK_HOME to a folder of yours.");
  }

  private void extras() {
    boolean key =
        !env.getOrDefault("OPENROUTER_API_KEY", "").isBlank() || Secrets.of(env).key().isPresent();
    optional(
        "key",
        key,
        "There is an OpenRouter key, which is kept from terminals.",
        "None, so goals are off. Fix: sidedesk key");
    optional(
        "ocr",
        Programs.exists("tesseract", env),
        "Desktops and verdicts can read pixels.",
        "No Tesseract, so nothing reads text from pixels. Fix: install tesseract-ocr.");
    optional(
        "chromium",
        Installed.find(env).isPresent(),
        Installed.find(env).map(Path::toString).orElse(""),
        "None, so pages have WebView alone. Fix: install Chromium or Chrome, or set SIDEDESK_CHROMIUM.");
    optional(
        "desktops",
        Desktops.lacking(env).isEmpty(),
        "Hidden desktops can be started.",
        Desktops.lacking(env).orElse(""));
    Bubblewrap bubblewrap = Bubblewrap.probe(env, Reach.Mode.ALLOWLIST);
    optional(
        "sandbox",
        bubblewrap.problem().isEmpty(),
        "Bubblewrap can hold programs to a permissions file.",
        bubblewrap.problem()
            + ", so a permissions file that limits mounts or the network refuses programs.");
    List<String> shells =
        Stream.of("bash", "zsh", "fish").filter(name -> Programs.exists(name, env)).toList();
    optional(
        "shells",
        !shells.isEmpty(),
        "\"run\" works in " + String.join(", ", shells) + ".",
        "\"run\" needs bash, zsh or fish. Fix: install one.");
  }

  private void ceiling() {
    try {
      Ceiling asked = PermissionsFile.asked(env, Path.of(""));
      SavedCeiling saved = SavedCeiling.read(env).orElse(new SavedCeiling(asked, null));
      String words = new Sandbox(saved, env).describe();
      required(
          "ceiling",
          saved.ceiling().isWithin(asked),
          words,
          "The saved one allows more than "
              + Ceiling.VARIABLE
              + ": "
              + words
              + " Fix: sidedesk serve stop, then sidedesk serve --permissions FILE");
    } catch (Failure unreadable) {
      findings.add(new Diagnosis("ceiling", "broken", unreadable.getMessage()));
    }
  }
}
