package dev.sidedesk.app.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** A VNC server of a test's own on loopback, with a password, a window manager and a terminal. */
public final class TestVnc implements AutoCloseable {
  public static final String PASSWORD = "Vq7#zebr";
  public final int port;
  private final Process server;

  /** A script that runs such a server on the port in $1 until it is ended. */
  public static Path script(TestDesk desk) {
    Path script =
        desk.write(
            "vnc.sh",
            """
            #!/bin/sh
            here=$(mktemp -d "$HOME/vnc.XXXXXX")
            echo '%s' | tigervncpasswd -f >"$here/password"
            Xtigervnc -displayfd 3 -localhost -rfbport "$1" -SecurityTypes VncAuth -PasswordFile "$here/password" -UseBlacklist=0 -geometry 1024x600 3>"$here/number" 2>/dev/null &
            server=$!
            trap 'kill $server' TERM
            until [ -s "$here/number" ]; do sleep 0.05; done
            DISPLAY=:$(cat "$here/number") openbox --startup 'xterm -fa Monospace -fs 12' >/dev/null 2>&1 &
            wait
            """
                .formatted(PASSWORD));
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return script;
  }

  /**
   * It lies below the ports that the system hands out, so no connection takes it while its server
   * restarts.
   */
  public static int freePort() throws IOException {
    while (true) {
      try (ServerSocket free =
          new ServerSocket(
              ThreadLocalRandom.current().nextInt(20_000, 32_000),
              1,
              InetAddress.getLoopbackAddress())) {
        return free.getLocalPort();
      } catch (BindException _) {
        // Another one is drawn.
      }
    }
  }

  public TestVnc(TestDesk desk) throws IOException {
    port = freePort();
    server = desk.process(List.of(script(desk).toString(), "" + port)).start();
    TestDesk.until(() ->
        server.descendants().anyMatch(each -> each.info().command().orElse("").endsWith("bash")));
  }

  public String address() {
    return "127.0.0.1:" + port;
  }

  @Override
  public void close() {
    List<ProcessHandle> all = server.descendants().toList();
    server.destroy();
    all.forEach(ProcessHandle::destroy);
    TestDesk.until(() -> all.stream().noneMatch(each -> TestDesk.isRunning(each.pid())));
  }
}
