package dev.sidedesk.page.chromium;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Splits what Chromium writes into its NUL-ended messages. An event about a request can carry the
 * request's whole body, twice, so such an event's long strings are cut as they come.
 */
final class MessageReader {
  /** No address or header is longer. */
  static final int LONGEST_STRING = 2 << 20;

  private static final Pattern ABOUT_REQUEST =
      Pattern.compile("\\{\"method\":\"(Fetch|Network)\\.");
  private static final int HEAD = 20;

  private final Consumer<String> listener;
  private ByteArrayOutputStream message = new ByteArrayOutputStream();
  private boolean cutsStrings;

  /** The bytes of the present string so far, or -1 between strings. */
  private long inString = -1;

  /** The bytes that the present escape still needs; -1 just after its backslash. */
  private int inEscape;

  private boolean skipping;

  MessageReader(Consumer<String> listener) {
    this.listener = listener;
  }

  void accept(byte[] bytes, int count) {
    int from = 0;
    for (int i = 0; i < count; i++) {
      byte next = bytes[i];
      if (next == 0) {
        message.write(bytes, from, i - from);
        from = i + 1;
        finish();
      } else if (inEscape != 0) inEscape = inEscape > 0 ? inEscape - 1 : next == 'u' ? 4 : 0;
      else if (next == '"') {
        if (skipping) from = i;
        skipping = false;
        inString = inString < 0 ? 0 : -1;
      } else if (inString >= 0) {
        if (inString++ == LONGEST_STRING) {
          message.write(bytes, from, i - from);
          from = i;
          skipping = isAboutRequest();
        }
        if (next == '\\') inEscape = -1;
      }
    }
    if (!skipping) message.write(bytes, from, count - from);
  }

  private boolean isAboutRequest() {
    cutsStrings =
        cutsStrings
            || ABOUT_REQUEST.matcher(new String(message.toByteArray(), 0, HEAD, UTF_8)).lookingAt();
    return cutsStrings;
  }

  private void finish() {
    String text = message.toString(UTF_8);
    message = new ByteArrayOutputStream();
    cutsStrings = false;
    skipping = false;
    inString = -1;
    inEscape = 0;
    listener.accept(text);
  }
}
