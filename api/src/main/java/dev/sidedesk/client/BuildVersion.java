package dev.sidedesk.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** This build's version, and the version of the socket protocol that it speaks. */
public final class BuildVersion {
  private BuildVersion() {}

  public static final int PROTOCOL = 1;

  public static String current() {
    try (InputStream in = requireNonNull(BuildVersion.class.getResourceAsStream("version.txt"))) {
      return new String(in.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What to say when a desk of another version has not understood a call. */
  public static String mismatch(@Nullable Object desks) {
    return "The running desk is version "
        + desks
        + " and this command is "
        + current()
        + ". For what is new, run `sidedesk serve restart`, which keeps the terminals.";
  }
}
