package dev.sidedesk.page.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.SourceText;
import dev.sidedesk.page.engine.DevTools;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.page.report.SourceMaps;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A script's code and source map, each fetched when it is first needed. */
public final class ScriptSource {
  private final CompiledScript script;
  private final DevTools tools;
  private final Network network;
  private final Traffic traffic;
  private volatile @Nullable String code;
  private volatile SourceMaps.@Nullable Found map;
  private volatile @Nullable List<Original> originals;
  private volatile @Nullable ScriptLines lines;

  ScriptSource(CompiledScript script, DevTools tools, Traffic traffic) {
    this.script = script;
    this.tools = tools;
    this.traffic = traffic;
    network = traffic.network();
  }

  /** The code as the page has it. It throws while the page is between two documents. */
  public String code() {
    if (code instanceof String known) return known;
    try {
      String fetched =
          tools
              .ask("Debugger.getScriptSource", Json.object().put("scriptId", script.id()))
              .path("scriptSource")
              .asText();
      code = fetched;
      return fetched;
    } catch (Failure failure) {
      // The engine has collected it, so nothing of it can run again.
      if (failure.is(ErrorCode.ENGINE_ERROR)) return "";
      throw failure;
    }
  }

  /** Its map; an empty one where it has none, or the server now has only that of other code. */
  public SourceMaps.Found map() {
    if (map instanceof SourceMaps.Found known) return known;
    SourceMaps.Found found = SourceMaps.Found.none(script.url());
    if (!script.mapLink().isEmpty()) {
      SourceMaps.Found loaded = SourceMaps.load(script.mapLink(), script.url(), network);
      if (script.mapLink().startsWith("data:")
          || (network.isScript(script.url())
              && SourceText.plain(network.text(script.url())).equals(SourceText.plain(code()))))
        found = loaded;
    }
    map = found;
    return found;
  }

  /** The files that its map names. */
  public List<Original> originals() {
    if (originals instanceof List<Original> known) return known;
    List<Original> found = Original.allIn(map());
    originals = found;
    return found;
  }

  CompiledScript script() {
    return script;
  }

  /**
   * The script as a file of its own, if it has no map. An inline script has the version of its
   * document.
   */
  Optional<Original> itself() {
    if (!script.mapLink().isEmpty() || !script.url().startsWith("http")) return Optional.empty();
    String tail = Original.tailOf(script.url());
    Optional<String> text =
        script.line() == 0 && script.column() == 0
            ? Optional.of(code())
            : traffic.dev().loads().stream()
                .filter(load -> load.url().equals(script.url()))
                .findFirst()
                .flatMap(Exchange::content)
                .map(bytes -> new String(bytes, UTF_8));
    return text.map(whole ->
        new Original(
            "",
            tail.isEmpty() || tail.endsWith("/") ? tail + "index.html" : tail,
            SourceText.version(whole)));
  }

  /** The ends of the paths of the files that it may be, or be made from. */
  public Stream<String> tails() {
    String own = Original.tailOf(script.url());
    return Stream.concat(
        Stream.of(own.isEmpty() || own.endsWith("/") ? own + "index.html" : own),
        originals().stream().map(Original::tail));
  }

  public boolean isMeasured() {
    return lines != null;
  }

  ScriptLines lines() {
    if (lines instanceof ScriptLines known) return known;
    ScriptLines made = new ScriptLines(this);
    lines = made;
    return made;
  }

  /** Whether any of its code from some file had run when coverage was last taken. */
  public boolean hasRun(Predicate<Original> wanted) {
    return isMeasured() && lines().hasRun(wanted);
  }
}
