package dev.sidedesk.page.chromium;

import dev.sidedesk.client.Address;
import dev.sidedesk.security.permission.Reach;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chromium's command line. */
public final class Flags {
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
    flags.addAll(
        List.of(
            "--headless=new",
            "--remote-debugging-pipe",
            "--no-startup-window",
            "--user-data-dir=" + profile,
            "--mute-audio",
            "--disable-extensions",
            "--disable-component-extensions-with-background-pages",
            "--disable-default-apps",
            "--disable-dev-shm-usage",
            "--disable-popup-blocking",
            "--disable-prompt-on-repost",
            "--disable-hang-monitor",
            "--disable-smooth-scrolling",
            "--disable-domain-reliability",
            "--disable-background-timer-throttling",
            "--disable-backgrounding-occluded-windows",
            "--disable-renderer-backgrounding",
            "--disable-ipc-flooding-protection",
            "--allow-insecure-localhost",
            "--allow-pre-commit-input",
            "--enable-unsafe-swiftshader",
            "--force-color-profile=srgb",
            "--deny-permission-prompts",
            // With a mouse, as on the person's screen.
            "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
            // The driver reads and hit-tests all of a tab's frames in one process.
            "--disable-site-isolation-trials",
            "--disable-features=IsolateSandboxedIframes,BackForwardCache,Prerender2,PaintHolding,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LocalNetworkAccessChecks,Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,NetworkTimeServiceQuerying,"
                // Each window would load an address bar's pages, which nobody sees.
                + "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI",
            // The second spares a screenshot the wait for a further frame.
            "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface"));
    if (!copied) flags.addAll(List.of("--password-store=basic", "--use-mock-keychain"));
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
