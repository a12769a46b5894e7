package dev.sidedesk.workflow.verify;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A verification in few words, and as a reply's fields. */
public record VerifyReport(Verification result) {
  private static final int MOST_PAGES = 8;

  /** A page's address without its origin. */
  public static String nameOf(Verification.PageChange page) {
    return Text.cut(page.url().replaceFirst("^\\w+://[^/]*", ""), 100);
  }

  static String some(List<String> items, int most) {
    return String.join(", ", items.subList(0, Math.min(most, items.size())))
        + (items.size() > most ? " and " + (items.size() - most) + " more" : "");
  }

  /** Lines as ranges, such as 4-7, 12. */
  static String ranges(List<Integer> lines) {
    List<String> ranges = new ArrayList<>();
    for (int from = 0, to = 0; from < lines.size(); from = ++to) {
      while (to + 1 < lines.size() && lines.get(to + 1) == lines.get(to) + 1) to++;
      ranges.add(lines.get(from) + (to > from ? "-" + lines.get(to) : ""));
    }
    return some(ranges, 8);
  }

  void addTo(Reply reply) {
    if (!result.verdict().equals("failed"))
      reply.say((result.verdict().equals("passed") ? "Passed. " : "Incomplete. ") + result.next());
    lines().forEach(reply::say);
    ObjectNode all = Records.write(result);
    all.path("pages").forEach(page -> ((ObjectNode) page).remove(List.of("key", "pictures")));
    all.path("flows")
        .forEach(flow ->
            ((ObjectNode) flow).put("ok", flow.path("state").asText().matches("passed|skipped")));
    // What is empty says nothing, and a hundred pages would repeat it.
    all.path("pages")
        .forEach(page -> ((ObjectNode) page).removeIf(value -> value.isArray() && value.isEmpty()));
    reply.fields().setAll(all.retain("verdict", "edits", "flows", "pages", "unrun", "unmeasured"));
  }

  /** What was found, the worst first, and then what was checked. */
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    List<Verification.PageChange> notable =
        result.pages().stream()
            .filter(page -> page.changed() || page.isBroken() || !page.doubts().isEmpty())
            .sorted(Comparator.comparing(page -> !page.isBroken()))
            .toList();
    result.flows().stream()
        .filter(flow -> flow.state().matches("failed|unrun"))
        .forEach(flow -> lines.add("Flow " + Text.cut(flow.text(), 600)));
    notable.stream().limit(MOST_PAGES).map(VerifyReport::describe).forEach(lines::add);
    if (notable.size() > MOST_PAGES)
      lines.add(
          "Also changed: "
              + some(notable.stream().skip(MOST_PAGES).map(VerifyReport::nameOf).toList(), 6)
              + ".");
    if (!result.unrun().isEmpty())
      lines.add(
          "Never run: "
              + result.unrun().stream()
                  .limit(12)
                  .map(file -> file.path() + ":" + ranges(file.lines()))
                  .collect(Collectors.joining("; "))
              + (result.unrun().size() > 12
                  ? "; and " + Text.count(result.unrun().size() - 12, "more file")
                  : ""));
    if (!result.unmeasured().isEmpty())
      lines.add("Not measured: " + some(result.unmeasured(), 5) + ".");
    List<String> unseen =
        result.pages().stream().filter(page -> !page.compared()).map(VerifyReport::nameOf).toList();
    if (!unseen.isEmpty()) lines.add("No earlier picture of " + some(unseen, 4) + ".");
    lines.addAll(result.notes().subList(0, Math.min(6, result.notes().size())));
    lines.add(summary());
    return lines;
  }

  public String summary() {
    int ran = result.ran().stream().mapToInt(step -> step.lines().size()).sum();
    int measured = ran + result.unrun().stream().mapToInt(file -> file.lines().size()).sum();
    return "Checked "
        + Text.count(result.pages().size(), "page")
        + " and "
        + Text.count(
            result.flows().stream().filter(Verification.FlowResult::hasChecked).count(), "flow")
        + (measured == 0
            ? "."
            : "; " + ran + " of " + Text.count(measured, "changed line") + " ran.");
  }

  private static String describe(Verification.PageChange page) {
    StringBuilder text =
        new StringBuilder(nameOf(page))
            .append(page.isBroken() ? " broke:" : page.changed() ? " changed:" : ":");
    page.errors().stream()
        .limit(3)
        .forEach(error -> text.append("\nnew error: ").append(Text.line(error, 240)));
    page.faults().stream()
        .limit(3)
        .forEach(fault -> text.append("\nnew ").append(Text.line(fault, 240)));
    page.doubts().stream()
        .limit(2)
        .forEach(error -> text.append("\nerror, perhaps older: ").append(Text.line(error, 200)));
    if (!page.changed() || !page.errors().isEmpty()) return text.toString();
    UnaryOperator<String> quoted = line -> Text.quote(line, 50);
    text.append(page.isBroken() || !page.doubts().isEmpty() ? "\n" : " ");
    if (!page.removed().isEmpty())
      text.append("- ").append(some(page.removed().stream().map(quoted).toList(), 2)).append(" ");
    if (!page.added().isEmpty())
      text.append("+ ").append(some(page.added().stream().map(quoted).toList(), 2));
    if (page.added().isEmpty() && page.removed().isEmpty())
      text.append("looks different at ")
          .append(Text.join(", ", page.pictures(), Verification.Picture::size));
    return text.toString().strip();
  }
}
