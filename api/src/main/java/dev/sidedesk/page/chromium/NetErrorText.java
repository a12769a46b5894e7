package dev.sidedesk.page.chromium;

import dev.sidedesk.base.Text;
import java.util.Locale;
import okhttp3.HttpUrl;

/** Chromium's names for network errors, in words that say what to try. */
final class NetErrorText {
  private NetErrorText() {}

  static String explain(String error, String address) {
    HttpUrl url = HttpUrl.parse(address.replaceFirst("^ws", "http"));
    String name = error.replace("_", "").toLowerCase(Locale.ROOT);
    if (url != null && name.contains("connectionrefused"))
      return "connection refused: nothing listens on "
          + url.host()
          + ":"
          + url.port()
          + ". Is the server running?";
    if (url != null && name.contains("namenotresolved"))
      return "the host " + url.host() + " was not found.";
    if (name.equals("failed"))
      return "Chromium got no answer. Browsers block some ports, such as 1, 6000 and 6666, and it accepts self-signed certificates on loopback only.";
    return Text.line(error, 200);
  }
}
