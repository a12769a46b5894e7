package dev.sidedesk.page.edit;

import dev.sidedesk.base.Text;
import java.util.stream.Collectors;

/** One way in which edits reach a page. */
sealed interface DevServer permits Vite, Webpack, Next, PlainFiles {
  /** A new document's socket connects a moment after it has loaded. */
  long CONNECTING_MILLIS = 3000;

  Verdict judge(EditedFile file);

  /** By the protocol that the page's socket speaks. */
  static DevServer of(Evidence evidence) {
    boolean young = System.currentTimeMillis() - evidence.documentTime() < CONNECTING_MILLIS;
    if (evidence.loads().stream()
        .anyMatch(load -> load.url().endsWith("/@vite/client") && load.status() < 400))
      return new Vite(evidence);
    long since = young ? evidence.documentTime() - 600_000 : evidence.documentTime();
    if (!evidence.events("built|sync", since).isEmpty()
        || (young
            && evidence.loads().stream().anyMatch(load -> load.url().contains("/_next/static/"))))
      return new Next(evidence);
    return evidence.events("hash", since).isEmpty()
        ? new PlainFiles(evidence)
        : new Webpack(evidence);
  }

  /** A compiler's message without its colours, its stack and its blank lines. */
  static String plain(String message) {
    return Text.cut(
        message
            .replaceAll("\u001B\\[[\\d;]*m", "")
            .replaceFirst("(?s)\\n(Import trace|\\s+at \\S).*", "")
            .lines()
            .filter(line -> !line.isBlank())
            .limit(10)
            .map(line -> Text.cut(line.stripTrailing(), 160))
            .collect(Collectors.joining("\n")),
        900);
  }
}
