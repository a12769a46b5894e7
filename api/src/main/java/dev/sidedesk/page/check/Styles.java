package dev.sidedesk.page.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Json;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.report.SourceMap;
import dev.sidedesk.page.report.SourceMaps;
import dev.sidedesk.page.report.Stacks;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.security.permission.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A tab's style sheets for one operation: gets the frames ready to read them, and finds where a
 * rule was written.
 */
final class Styles {
  private record Unreadable(List<String> addresses) {}

  /** A sheet has an address, or is in the page. A dev server may name its {@code file}. */
  private record Sheet(String address, String text, String file, String document) {}

  private record Source(Sheet sheet, CssText css, SourceMaps.Found map) {}

  private final PageContext context;
  private final Sandbox sandbox;
  private final Network network;
  private final Path root;
  private final Stacks stacks;
  private final Map<String, Source> sources = new HashMap<>();

  Styles(PageContext context, Sandbox sandbox) {
    this.context = context;
    this.sandbox = sandbox;
    network = context.page().network();
    root = context.step().caller().root();
    stacks = new Stacks(context.page().traffic(), root);
  }

  Stacks stacks() {
    return stacks;
  }

  /** Loads the scripts into a frame, and gives them the sheets that its origin may not read. */
  void prepare(String frame) {
    Frames frames = context.frames();
    frames.loadOnce(frame, "check");
    for (String address :
        frames.call(frame, "unreadableSheets", Json.object(), Unreadable.class).addresses())
      frames.run(
          frame, "lendSheet", Json.object().put("address", address).put("text", textOf(address)));
  }

  private String textOf(String address) {
    return context.page().traffic().dev().loads().reversed().stream()
        .filter(load -> load.url().equals(address))
        .findFirst()
        .flatMap(Exchange::content)
        .map(bytes -> new String(bytes, UTF_8))
        .orElseGet(
            () -> address.equals(context.page().document().loadedUrl) ? "" : network.text(address));
  }

  /** The declaration with its {@code file:line}, as far as that can be told. */
  String describe(Declaration declaration, String frame) {
    if (declaration.sheet() < 0) return declaration.toString();
    Source source =
        sources.computeIfAbsent(
            frame + " " + declaration.sheet(), _ -> load(frame, declaration.sheet()));
    return (declaration + " " + placeOf(declaration, source)).strip();
  }

  private Source load(String frame, int number) {
    Sheet sheet =
        context
            .frames()
            .call(frame, "sheetSource", Json.object().put("number", number), Sheet.class);
    String text = sheet.address().isEmpty() ? sheet.text() : textOf(sheet.address());
    return new Source(
        sheet,
        new CssText(text),
        SourceMaps.of(
            text, sheet.address().isEmpty() ? sheet.document() : sheet.address(), network));
  }

  private String placeOf(Declaration declaration, Source source) {
    Sheet sheet = source.sheet();
    Optional<CssText.Found> found = source.css().find(declaration);
    int line = found.map(each -> each.declaration().line()).orElse(0);
    for (CssText.Position at :
        found.map(each -> List.of(each.declaration(), each.rule())).orElse(List.of())) {
      if (!(SourceMap.find(source.map().map(), at.line(), at.column()).orElse(null)
          instanceof SourceMap.Place place)) continue;
      String file =
          sheet.file().isEmpty() || place.file().startsWith("/")
              ? place.file()
              : Path.of(sheet.file()).resolveSibling(place.file()).normalize().toString();
      // Some compilers map only selectors.
      String exact =
          at.line() == line ? "" : lineOnDisk(declaration, file.replaceFirst("^file://", ""));
      return stacks.shortName(file, source.map().base())
          + (exact.isEmpty() ? ":" + place.line() : exact);
    }
    if (!sheet.file().isEmpty())
      return stacks.shortName(sheet.file(), "") + lineOnDisk(declaration, sheet.file());
    // A server may have compiled the sheet, so the file's own line comes before the served one.
    if (!sheet.address().isEmpty())
      return stacks.shortName(sheet.address(), sheet.address())
          + stacks
              .fileOf(sheet.address(), sheet.address())
              .map(file -> lineOnDisk(declaration, file.toString()))
              .orElse(found.isPresent() ? ":" + (line + 1) : "");
    String html =
        sheet.document().equals(context.page().document().url)
            ? textOf(context.page().document().loadedUrl).replace("\r\n", "\n")
            : "";
    int start = found.isPresent() ? html.indexOf(sheet.text()) : -1;
    return start < 0
        ? "(set by a script)"
        : stacks.shortName(sheet.document(), sheet.document())
            + ":"
            + (html.chars().limit(start).filter(c -> c == '\n').count() + line + 1);
  }

  /** The page names the file, so only one of the project's is read. */
  private String lineOnDisk(Declaration declaration, String named) {
    try {
      Path file = Path.of(named).toRealPath();
      if (!file.startsWith(root) || !sandbox.ceiling().shows(file) || !Files.isRegularFile(file))
        return "";
      return new CssText(Files.readString(file))
          .find(declaration)
          .map(found -> ":" + (found.declaration().line() + 1))
          .orElse("");
    } catch (IOException | InvalidPathException notHere) {
      return "";
    }
  }
}
