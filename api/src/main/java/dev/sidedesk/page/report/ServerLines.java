package dev.sidedesk.page.report;

import dev.sidedesk.base.Text;
import dev.sidedesk.tab.Printer;
import dev.sidedesk.tab.TabOwner;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The few lines of a project's terminals that most likely explain a failure. */
public final class ServerLines {
  private static final Pattern ERROR =
      Pattern.compile("(?i)error|exception|fail|fatal|panic|refused|denied|\\b5\\d\\d\\b");
  private static final Pattern OWN_FRAME =
      Pattern.compile("^\\s+(at |File \")(?!.*(node_modules|node:|site-packages))");

  private ServerLines() {}

  /** On one line; empty where nothing was printed. */
  public static String since(TabOwner owner, Instant moment) {
    return since(owner, moment, "");
  }

  /** The same without one terminal, such as the caller's own. */
  public static String since(TabOwner owner, Instant moment, String without) {
    long nanos = System.nanoTime() - Duration.between(moment, Instant.now()).toNanos();
    List<String> lines =
        owner.tabs().stream()
            .filter(tab -> tab instanceof Printer && !tab.id().equals(without))
            .flatMap(terminal -> PrintedLines.of(((Printer) terminal).printedSince(nanos)).stream())
            .toList();
    List<String> errors =
        lines.stream()
            .filter(line ->
                !Character.isWhitespace(line.charAt(0)) || !line.matches("\\s+(at |File \").*"))
            .filter(ERROR.asPredicate())
            .distinct()
            .limit(3)
            .toList();
    Stream<String> chosen =
        errors.isEmpty()
            ? lines.stream().limit(2)
            : Stream.concat(
                errors.stream(), lines.stream().filter(OWN_FRAME.asPredicate()).limit(1));
    return chosen
        .map(line -> Text.withoutRoot(owner.steps().redact(line), owner.root()))
        .map(line -> Text.line(line, 160))
        .collect(Collectors.joining(" | "));
  }
}
