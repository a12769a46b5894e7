package dev.sidedesk.page.state;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What the present document wants that WebView lacks. Trying for a feature is no need: the page
 * must have failed for want of it.
 */
public final class EngineNeeds {
  /** How JavaScriptCore words the use of something absent. */
  private static final Pattern ABSENT =
      Pattern.compile("Can't find variable|is not an object \\(|is not a (constructor|function)");

  private static final Pattern REFUSAL =
      Pattern.compile(
          "(?i)(not|n't|n’t|un)\\W*(\\w+ )?(support|availab|enabled|defined|found)|requir|\\bneeds?\\b|disabled|missing|fail|error|unable|cannot|could not|available only|\\bno (web|index|crypto)");
  private static final Pattern SURVIVAL =
      Pattern.compile("(?i)fall(ing|s)? ?back|instead|polyfill|\\busing\\b");
  private static final Pattern GLOBAL =
      Pattern.compile(
          "(?:Can't find variable: |evaluating '(?:new )?(?:window\\.|self\\.|globalThis\\.)?)(SharedWorker|OffscreenCanvas|(?:Offline)?AudioContext|RTCPeerConnection|Media(?:Source|Recorder|Stream)|(?:Dec|C)ompressionStream|(?:Audio|Video|Image)(?:De|En)coder|WebTransport|WebSocket|Temporal|caches|speechSynthesis|navigator\\.(?:storage|locks|gpu|mediaDevices|permissions|credentials))\\b");

  /**
   * {@code members} are those that an error names when a page kept the absent object in a variable
   * of its own.
   */
  private record Feature(String name, Pattern words, Pattern members) {
    Feature(String name, String words, String members) {
      this(
          name,
          Pattern.compile("(?i)" + words),
          Pattern.compile("is not an object \\(evaluating '.*\\.(" + members + ")\\b"));
    }
  }

  private static final List<Feature> FEATURES =
      List.of(
          new Feature("WebAssembly", "WebAssembly", "instantiate(Streaming)?"),
          new Feature("IndexedDB", "indexed ?DB|variable: IDB", "deleteDatabase"),
          new Feature(
              "crypto.subtle",
              "\\.subtle|SubtleCrypto|web ?crypto|CryptoKey",
              "digest|(import|export|generate|derive)(Key|Bits)|(en|de)crypt|sign|verify"),
          new Feature(
              "WebGL",
              "WebGL",
              "clear(Color)?|viewport|create(Shader|Program|Buffer|Texture|VertexArray)|get(Extension|Parameter|Shader\\w+|Supported\\w+|ContextAttributes)|enable|bind[A-Z]\\w+|drawingBuffer\\w+|[A-Z_]{5,}"),
          new Feature("service workers", "service ?worker", "register|ready|getRegistrations?"));

  private final Set<String> tried = new HashSet<>();
  private final Set<String> known = new LinkedHashSet<>();
  private final List<String> untold = new ArrayList<>();

  public synchronized void newDocument() {
    tried.clear();
    known.clear();
    untold.clear();
  }

  public synchronized void tried(String feature) {
    tried.add(feature);
  }

  /** Notes a need that is certain, such as content that would not be drawn. */
  public synchronized void add(String feature) {
    if (known.add(feature)) untold.add(feature);
  }

  /** Weighs an exception or a console error. */
  public void error(String text) {
    weigh(text, true);
  }

  /**
   * Weighs a line of the page. A page with much other text may only be talking about the feature.
   */
  public void shown(String line, boolean littleElse) {
    if (littleElse || ABSENT.matcher(line).find()) weigh(line, false);
  }

  private synchronized void weigh(String text, boolean isError) {
    boolean absent = ABSENT.matcher(text).find();
    if (SURVIVAL.matcher(text).find() && !(absent && isError && text.startsWith("Un"))) return;
    for (Feature feature : FEATURES) {
      if ((feature.words().matcher(text).find() && (absent || REFUSAL.matcher(text).find()))
          || (tried.contains(feature.name()) && feature.members().matcher(text).find()))
        add(feature.name());
    }
    if (absent)
      GLOBAL
          .matcher(text)
          .results()
          .forEach(name ->
              add(name.group(1).equals("WebSocket") ? "WebSocket in a worker" : name.group(1)));
  }

  /** A need that no reply has dealt with. */
  public synchronized Optional<String> pending() {
    return untold.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", untold));
  }

  /** All that the present document has needed, told or not. */
  public synchronized Optional<String> all() {
    return known.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", known));
  }

  public synchronized void settle() {
    untold.clear();
  }
}
