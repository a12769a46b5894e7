package dev.sidedesk.page.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import okhttp3.Headers;

/** An answer to a request, its body already decompressed and still to be read. */
public record Loaded(int status, Headers headers, InputStream body) implements Closeable {
  static Loaded text(int status, String text) {
    return new Loaded(
        status,
        Headers.of("Content-Type", "text/plain; charset=utf-8"),
        new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  /** The first value of a header, or empty. */
  public String header(String name) {
    return requireNonNullElse(headers.get(name), "");
  }

  public boolean isRedirect() {
    return Set.of(301, 302, 303, 307, 308).contains(status) && !header("Location").isEmpty();
  }

  /** Each header's values, joined. */
  public Map<String, String> headerMap() {
    Map<String, String> map = new LinkedHashMap<>();
    headers.names().forEach(name -> map.put(name, String.join(", ", headers.values(name))));
    return map;
  }

  @Override
  public void close() throws IOException {
    body.close();
  }
}
