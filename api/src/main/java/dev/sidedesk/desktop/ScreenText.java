package dev.sidedesk.desktop;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Matching;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Launch;
import dev.sidedesk.call.operation.Read;
import dev.sidedesk.call.operation.Step;
import dev.sidedesk.call.operation.Wait;
import dev.sidedesk.desktop.ocr.Ocr;
import dev.sidedesk.desktop.vnc.Framebuffer;
import dev.sidedesk.desktop.vnc.Vnc;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.tab.Call;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a desktop shows, by OCR: places to click, waits and reading. It reads a picture only once.
 */
final class ScreenText {
  private static final int TYPED_KEPT = 20;
  private final Deque<String> typed = new ConcurrentLinkedDeque<>();
  private final Supplier<Vnc> vnc;
  private final Sandbox sandbox;
  private List<Ocr.TextLine> lines = List.of();
  private @Nullable Framebuffer screen;
  private long version;

  ScreenText(Supplier<Vnc> vnc, Sandbox sandbox) {
    this.vnc = vnc;
    this.sandbox = sandbox;
  }

  /** Notes typed text, whose echo must not pass for a result. */
  void typed(String text) {
    text.lines().filter(line -> line.length() < 500).forEach(line -> typed.add(Ocr.folded(line)));
    while (typed.size() > TYPED_KEPT) typed.removeFirst();
  }

  synchronized List<Ocr.TextLine> lines(Call call) {
    Framebuffer now = vnc.get().screen();
    long seen = now.version();
    if (!now.equals(screen) || seen != version) {
      lines = Ocr.read(now.picture(), sandbox.trusted(call.caller().env()), call);
      screen = now;
      version = seen;
    }
    return lines;
  }

  /** The point that a TARGET stands for. */
  Point locate(String target, Call call) {
    Size size = vnc.get().size();
    if (Point.read(target).orElse(null) instanceof Point point) {
      if (point.x() < 0 || point.y() < 0 || point.x() >= size.width() || point.y() >= size.height())
        throw new Failure(
            ErrorCode.BAD_TARGET, point + " is outside the desktop, which is " + size + ".");
      return point;
    }
    if (!target.startsWith("text="))
      throw new Failure(
          ErrorCode.BAD_TARGET,
          "On a desktop a TARGET is x,y or text=…, not " + Text.quote(target, 80) + ".");
    String text = target.substring(5).strip().replaceFirst("^\"(.*)\"$", "$1");
    List<Ocr.TextLine> showing =
        lines(call).stream().filter(line -> !line.places(text).isEmpty()).toList();
    List<Ocr.TextLine> exact =
        showing.stream().filter(line -> Ocr.folded(line.text()).equals(Ocr.folded(text))).toList();
    List<Ocr.TextLine> best = exact.isEmpty() ? showing : exact;
    List<Point> places = best.stream().flatMap(line -> line.places(text).stream()).toList();
    if (places.isEmpty())
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "OCR does not find "
              + Text.quote(text, 80)
              + " on the desktop. Use \"read\" to see what it finds, or take a screenshot and give x,y.");
    if (places.size() > 1)
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          Text.quote(text, 80)
              + " is in "
              + places.size()
              + " places. Give one as x,y: "
              + best.stream()
                  .flatMap(line ->
                      line.places(text).stream()
                          .map(place -> place + " " + Text.quote(line.text(), 60)))
                  .limit(10)
                  .collect(Collectors.joining("; ")));
    return places.getFirst();
  }

  /** The lines that show what a step will wait for, before it acts. */
  List<String> before(Step step, Call call) {
    return step.onlyLooks() || step.has(Launch.class)
        ? List.of()
        : step.find(Wait.class)
            .map(Wait::waitFor)
            .map(part -> showing(part, call))
            .orElse(List.of());
  }

  List<DesktopResult> await(Wait step, List<String> before, Call call) {
    Deadline deadline = call.deadline();
    List<DesktopResult> results = new ArrayList<>();
    BiConsumer<String, BooleanSupplier> until =
        (unmet, condition) -> {
          if (!vnc.get().changed().await(deadline, condition))
            throw new Failure(
                ErrorCode.TIMEOUT,
                unmet + " within " + deadline + ". OCR reads: " + Text.quote(text(call), 1000));
        };
    if (step.waitFor() instanceof String part) {
      until.accept(Text.quote(part, 200) + " did not appear", () -> shows(part, call));
      List<String> now = showing(part, call);
      results.add(
          new DesktopResult.Saw(
              now.isEmpty() ? part : now.getLast(),
              false,
              !before.isEmpty() && before.equals(now)));
    }
    if (step.waitMatch() instanceof Pattern pattern) {
      String expression = pattern.pattern();
      until.accept(
          "Nothing matched " + Text.quote(expression, 200),
          () -> Matching.count(pattern, text(call)) > 0);
      results.add(new DesktopResult.Saw(expression, true, false));
    }
    if (step.waitGone() instanceof String part) {
      until.accept(Text.quote(part, 200) + " did not go", () -> !shows(part, call));
      results.add(new DesktopResult.NotFound(part));
    }
    return results;
  }

  private String text(Call call) {
    return Text.join("\n", lines(call), Ocr.TextLine::text);
  }

  private List<String> showing(String part, Call call) {
    return withoutEchoes(part, call)
        .filter(line -> Ocr.folded(line).contains(Ocr.folded(part)))
        .toList();
  }

  private boolean shows(String part, Call call) {
    return Ocr.folded(withoutEchoes(part, call).collect(Collectors.joining()))
        .contains(Ocr.folded(part));
  }

  private Stream<String> withoutEchoes(String part, Call call) {
    String wanted = Ocr.folded(part);
    List<String> commands =
        typed.stream().filter(line -> line.contains(wanted) && !line.equals(wanted)).toList();
    return lines(call).stream()
        .map(Ocr.TextLine::text)
        // A line is a command's echo if it is nearer to the command than to the wanted text alone.
        .filter(line ->
            commands.stream()
                .noneMatch(command ->
                    2 * mistakes(command, Ocr.folded(line)) < command.length() - wanted.length()));
  }

  /** The fewest edits that make {@code part} appear somewhere in {@code text}. */
  private static int mistakes(String part, String text) {
    int[] row = new int[text.length() + 1];
    for (int i = 1; i <= part.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= text.length(); j++) {
        int replaced = diagonal + (part.charAt(i - 1) == text.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return IntStream.of(row).min().orElse(0);
  }

  DesktopResult read(Read step, Call call) {
    if (step.target() != null)
      throw new Failure(
          ErrorCode.BAD_TARGET, "On a desktop \"read\" is true. Use \"find\" for a part.");
    String whole = text(call);
    int from = Math.min(whole.length(), requireNonNullElse(step.offset(), 0));
    return new DesktopResult.ScreenRead(whole.substring(Text.boundary(whole, from)));
  }

  DesktopResult find(String part, Call call) {
    String found =
        lines(call).stream()
            .flatMap(line -> line.places(part).stream().map(place -> place + " " + line.text()))
            .collect(Collectors.joining("\n"));
    return new DesktopResult.TextPlaces(part, found);
  }
}
