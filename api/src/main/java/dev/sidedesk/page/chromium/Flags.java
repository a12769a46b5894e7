package dev.sidedesk.page.chromium;

import dev.sidedesk.client.Address;
import dev.sidedesk.security.permission.Reach;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chromium's command line. Its protections stay on, among them site isolation, local network
 * checks, HTTPS upgrades and the popup blocker.
 */
public final class Flags {
  private static final List<String> ENGINE =
      List.of(
          // The desk shows the pages and opens the tabs, over a pipe that no other program can
          // reach.
          "--headless=new",
          "--no-startup-window",
          "--remote-debugging-pipe",
          // A tab that an agent drives must not be heard.
          "--mute-audio",
          // Nothing runs but the pages.
          "--disable-extensions",
          "--disable-component-extensions-with-background-pages",
          "--disable-default-apps",
          // No reports go to Google.
          "--disable-domain-reliability",
          // A container's /dev/shm is too small for a page's pictures.
          "--disable-dev-shm-usage",
          // Pages never read the HTTP cache, and Chromium would still write each answer to it.
          "--disk-cache-dir=/dev/null",
          // These would ask in a dialog that nobody sees. Permissions are denied, and the desk
          // stops endless scripts.
          "--deny-permission-prompts",
          "--disable-prompt-on-repost",
          "--disable-hang-monitor",
          // An error page would ask again by itself, which hides the failure from the step.
          "--disable-auto-reload",
          // A key's scroll has ended when the reply is made.
          "--disable-smooth-scrolling",
          // A page that nobody watches is still in use by an agent.
          "--disable-background-timer-throttling",
          "--disable-backgrounding-occluded-windows",
          "--disable-renderer-backgrounding",
          // Input that comes before a document's first picture would be dropped.
          "--allow-pre-commit-input",
          // Dev servers sign their own certificates. Other hosts' are checked.
          "--allow-insecure-localhost",
          // Screenshots have the page's colours, whatever the display.
          "--force-color-profile=srgb",
          // Pages are told of a mouse, as on the person's screen.
          "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4");

  /** Not for a copy of the person's profile. */
  private static final List<String> OWN_PROFILE =
      List.of(
          // The system's keyring would ask for a password.
          "--password-store=basic",
          "--use-mock-keychain",
          // WebGL has no other way to draw without a GPU.
          "--enable-unsafe-swiftshader");

  private static final List<String> DISABLED_FEATURES =
      List.of(
          // A page that is kept or loaded ahead comes into view with no load, and may run code from
          // before an edit.
          "BackForwardCache",
          "Prerender2",
          // A screenshot would show the previous document.
          "PaintHolding",
          // These call Google, or search the local network.
          "Translate",
          "MediaRouter",
          "OptimizationHints",
          "AutofillServerCommunication",
          "NetworkTimeServiceQuerying",
          // Each window would load an address bar's pages, which nobody sees.
          "WebUIOmniboxPopup",
          "WebUIOmniboxAimPopup",
          "WebUIOmniboxFullPopup",
          "InitialWebUI",
          "WebUIReloadButton",
          "PreloadTopChromeWebUI");

  private Flags() {}

  /** What any Chromium that the desk starts needs: no first-run dialogs, and no calls home. */
  public static List<String> quiet() {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--no-first-run",
                "--no-default-browser-check",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-breakpad"));
    // It refuses to start as root otherwise.
    if (Address.UID == 0) flags.add("--no-sandbox");
    return flags;
  }

  /**
   * {@code copied} says that the profile came from the person's Chrome, whose cookies need the
   * system's keyring.
   */
  static List<String> forEngine(Path profile, boolean copied, Reach reach) {
    List<String> flags = quiet();
    flags.addAll(ENGINE);
    // Otherwise a renderer that has had both block coverage and a breakpoint may crash as it
    // navigates.
    flags.add("--js-flags=--no-enable-lazy-source-positions");
    flags.add("--user-data-dir=" + profile);
    flags.add("--disable-features=" + String.join(",", DISABLED_FEATURES));
    // The first spares a screenshot the wait for a further frame. The second saves a process on
    // Linux, where the network service has no sandbox of its own to lose.
    flags.add(
        "--enable-features=CDPScreenshotNewSurface"
            + (Address.MAC ? "" : ",NetworkServiceInProcess2"));
    if (!copied) flags.addAll(OWN_PROFILE);
    if (reach.mode() != Reach.Mode.OPEN) flags.addAll(fence(reach));
    return flags;
  }

  /**
   * Interception does not see WebSockets, preconnects or WebRTC. So every host but the allowed ones
   * is sent to a proxy whose name does not resolve, and no other name is looked up.
   */
  private static List<String> fence(Reach reach) {
    boolean loopback = reach.mode() == Reach.Mode.LOOPBACK;
    List<String> direct =
        loopback ? List.of("localhost", "*.localhost", "127.0.0.0/8", "[::1]") : reach.hosts();
    Stream<String> names =
        loopback
            ? Stream.of("localhost", "*.localhost", "127.*", "::1")
            : reach.hosts().stream().map(entry -> Reach.nameOf(entry).replaceAll("[\\[\\]]", ""));
    return List.of(
        "--proxy-server=http://denied.invalid",
        "--proxy-bypass-list=<-loopback>;" + String.join(";", direct),
        "--host-resolver-rules=MAP * ~NOTFOUND"
            + names.map(name -> ", EXCLUDE " + name).collect(Collectors.joining()),
        "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
        "--webrtc-ip-handling-policy=disable_non_proxied_udp",
        "--disable-quic");
  }
}
