package dev.sidedesk.page.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.Text;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One tab's injected scripts.
 *
 * @param name the secret name of the constant through which the desk calls them
 * @param key the secret that marks what they say to the desk
 * @param nextRef the number of the next ref to give out, which outlives the tab's engines
 */
public record Injected(String name, String key, AtomicInteger nextRef) {

  private static final Map<String, String> BUNDLES = new ConcurrentHashMap<>();

  /** One thing that the scripts emitted, with the origin of their frame. */
  public record Emitted(String kind, String origin, JsonNode data) {}

  public static Injected fresh(AtomicInteger nextRef) {
    return new Injected("_" + Text.token(), "k" + Text.token(), nextRef);
  }

  /**
   * The source to run in each frame before the page's own, followed by an engine's own additions.
   */
  public String source(String additions) {
    return enclose(bundle("driver") + additions);
  }

  /** The source of one of the bundles that api/bundle-scripts.sh makes. */
  public String bundled(String bundle) {
    return enclose(bundle(bundle));
  }

  private static String bundle(String bundle) {
    return BUNDLES.computeIfAbsent(bundle, _ -> Text.resource(Injected.class, bundle + ".js"));
  }

  private String enclose(String scripts) {
    return "const "
        + name
        + " = (() => { 'use strict'; const KEY = '"
        + key
        + "'; let ENTRY; const EXPOSE = (entry) => { ENTRY = entry; };\n"
        + scripts
        + "\nreturn ENTRY; })();";
  }

  /** What a console message says, if it came from the scripts. */
  public Optional<Emitted> read(String message) {
    if (!message.startsWith(key + " ")) return Optional.empty();
    String[] parts = message.split(" ", 5);
    return Optional.of(new Emitted(parts[2], parts[3], Json.read(parts[4])));
  }

  /** An expression that hands a bundle to the scripts that already run in a frame. */
  public String loader(String bundle) {
    return name
        + ".load('"
        + bundle
        + "', ({Array, Error, JSON, Math, Object, String, DRIVER}) => { var bundle = true;"
        + bundle(bundle)
        + "\nreturn bundle; })";
  }

  /** An expression that runs an operation that gives out no refs. */
  public String call(String operation, ObjectNode arguments) {
    return name + ".call('" + operation + "'," + Json.write(arguments) + ",0)";
  }

  /** The expression for a call, which may give out refs from the next free number on. */
  public String expression(ScriptCall call) {
    return name
        + ".call('"
        + call.operation()
        + "',"
        + Json.write(call.arguments())
        + ","
        + nextRef.get()
        + ","
        + Json.write(TextNode.valueOf(call.viewer()))
        + ")";
  }

  /** Reads what {@link #expression} gave, and counts the refs that it used. Null gives empty. */
  public Optional<ScriptCall.Result> result(ScriptCall call, @Nullable String text) {
    if (text == null) return Optional.empty();
    ScriptCall.Result result =
        Records.read(Json.read(text), ScriptCall.Result.class, call.operation());
    nextRef.accumulateAndGet(result.nextRef(), Math::max);
    return Optional.of(result);
  }
}
