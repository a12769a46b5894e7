package dev.sidedesk.ui.webview;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Json;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/**
 * Knows which of a page's loads come from elements with {@code crossorigin="use-credentials"},
 * which WebKit does not tell its loader.
 */
final class CredentialedElements {
  private static final int LONGEST_TAG = 4096;
  private static final Pattern TAG = Pattern.compile("(?i)<(?:script|link|img)\\s[^<>]*+>");
  private static final Pattern ADDRESS =
      Pattern.compile("(?i)\\s(?:src|href)\\s*=\\s*[\"']?([^\"'\\s>]+)");

  private static final Pattern IMPORT =
      Pattern.compile("\\b(?:from|import)\\s*+\\(?\\s*+[\"']([^\"'\\s]++)[\"']");

  private final WebViewEngine engine;
  private final Set<HttpUrl> addresses = ConcurrentHashMap.newKeySet();

  CredentialedElements(WebViewEngine engine) {
    this.engine = engine;
  }

  void newDocument() {
    addresses.clear();
  }

  /**
   * Reads a document's pieces as they come, since WebKit loads what it finds there before it has
   * made the elements.
   */
  Consumer<byte[]> documentScanner(HttpUrl document) {
    return scanner(text -> {
      if (text.indexOf("use-credentials") >= 0)
        TAG.matcher(text)
            .results()
            .filter(tag -> tag.group().contains("use-credentials"))
            .forEach(tag -> add(document, ADDRESS.matcher(tag.group().replace("&amp;", "&"))));
    });
  }

  /** Reads a module that was loaded with credentials, since what it imports has them too. */
  Consumer<byte[]> moduleScanner(HttpUrl module) {
    return scanner(text -> add(module, IMPORT.matcher(text)));
  }

  private static Consumer<byte[]> scanner(Consumer<StringBuilder> reader) {
    StringBuilder text = new StringBuilder();
    return piece -> {
      reader.accept(text.append(new String(piece, UTF_8)));
      text.delete(0, Math.max(0, text.length() - LONGEST_TAG));
    };
  }

  private void add(HttpUrl base, Matcher found) {
    while (found.find())
      if (base.resolve(found.group(1)) instanceof HttpUrl url) addresses.add(url);
  }

  /**
   * Whether such an element asked for an address, or a module that one loaded did. It waits for the
   * FX thread.
   */
  boolean asked(long frame, HttpUrl url) {
    return addresses.contains(url)
        || engine.holds(frame, "usesCredentials", Json.object().put("url", url.toString()));
  }
}
