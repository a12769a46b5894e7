package dev.sidedesk.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.client.PlainJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;

/** A command's standard streams, always in UTF-8. */
public record Console(InputStream in, OutputStream out, OutputStream err) {
  public static final int OK = 0;
  public static final int FAILED = 1;
  public static final int UNUSABLE = 3;

  /** Prints a line, or nothing for empty text. It throws if nobody reads it. */
  public void print(String text) throws IOException {
    if (!text.isEmpty()) out.write((text + "\n").getBytes(UTF_8));
  }

  /**
   * Reports why a command could not be carried out, as JSON where that was asked for, and returns
   * its exit code.
   */
  public int refuse(String code, String message, boolean json) throws IOException {
    if (json)
      print(
          "{\"ok\":false,\"text\":"
              + PlainJson.write(message)
              + ",\"error\":"
              + PlainJson.write(Map.of("code", code, "message", message))
              + "}");
    else err.write(("sidedesk: " + message + "\n").getBytes(UTF_8));
    return UNUSABLE;
  }
}
