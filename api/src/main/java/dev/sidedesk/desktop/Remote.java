package dev.sidedesk.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.desktop.vnc.Vnc;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A VNC server that someone else runs.
 *
 * @param folder the tab's private folder, which keeps the password for a restarted desk
 */
record Remote(String host, int port, Path folder) implements DesktopBackend {
  private static final Pattern ADDRESS =
      Pattern.compile("(?:vnc://)?([\\w.-]+|\\[[\\da-fA-F:]+])::?(\\d{1,5})/?");

  static Remote at(String address, Path folder) {
    Matcher match = ADDRESS.matcher(address.strip());
    if (!match.matches() || Integer.parseInt(match.group(2)) > 65_535)
      throw Failure.malformed(
          "\"vnc\" is HOST:PORT, such as localhost:5901, not " + Text.quote(address, 80) + ".");
    return new Remote(match.group(1), Integer.parseInt(match.group(2)), folder);
  }

  static void keepPassword(Path folder, String password) throws IOException {
    PrivateFiles.write(folder.resolve("password"), password.getBytes(UTF_8), false);
  }

  @Override
  public String detail() {
    return "VNC " + host + ":" + port;
  }

  @Override
  public Vnc connect(Runnable onLost) throws IOException {
    String password =
        Files.exists(folder.resolve("password"))
            ? Files.readString(folder.resolve("password"))
            : null;
    IOException last = new UnknownHostException(host);
    for (InetAddress address : InetAddress.getAllByName(host)) {
      Socket socket = new Socket(java.net.Proxy.NO_PROXY);
      try {
        socket.connect(new InetSocketAddress(address, port), 10_000);
        socket.setTcpNoDelay(true);
        return new Vnc(socket.getInputStream(), socket.getOutputStream(), socket, password, onLost);
      } catch (IOException e) {
        socket.close();
        last = e;
      }
    }
    throw last;
  }

  @Override
  public ObjectNode saved() {
    return Json.object().put("vnc", host + ":" + port).put("folder", folder.toString());
  }

  @Override
  public void close() {
    Desktops.discard(folder);
  }
}
