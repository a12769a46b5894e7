package dev.sidedesk.workflow.verify;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.image.PictureDifference;
import dev.sidedesk.page.visit.Baselines;
import dev.sidedesk.page.visit.KnownPages;
import dev.sidedesk.page.visit.PageLook;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds a page against how it was. Clocks, random values and what steps have typed are no change.
 */
final class PageComparison {
  private static final String MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
  private static final Pattern PASSING =
      Pattern.compile(
          "(?i)\\d{4}-\\d\\d-\\d\\d(T[\\d:.]+Z?)?|\\b\\d{1,2}:\\d\\d(:\\d\\d(\\.\\d+)?)?(\\W?[ap]m\\b)?|\\b\\d{1,2}[./]\\d{1,2}[./]\\d{4}\\b"
              + "|\\b("
              + MONTH
              + " \\d{1,2}|\\d{1,2} "
              + MONTH
              + "),? \\d{4}|\\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*(?=,? (\\d|"
              + MONTH
              + "))"
              + "|\\b(\\d+|an?) ?(second|minute|hour|day|[smhd])s? ago|\\bjust now|\\b\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\b(?=[a-f]*\\d)\\p{XDigit}{12,}\\b");
  private static final int MOST_LINES = 3000;
  private static final int MOST_REGIONS = 12;

  private final Baselines baselines;
  private final KnownPages.Page page;
  private final PageLook.State before;
  private final List<String> typed;

  /**
   * {@code typed} are the texts that steps and flows have entered, which a server may have stored.
   */
  PageComparison(
      Baselines baselines, KnownPages.Page page, PageLook.State before, List<String> typed) {
    this.baselines = baselines;
    this.page = page;
    this.before = before;
    this.typed = typed;
  }

  /** Whether anything differs, so that a second load must tell what differs at every load. */
  boolean differs(PageLook look) {
    return !newErrors(look).isEmpty()
        || look.state().status() != before.status()
        || look.state().views().stream()
            .anyMatch(view ->
                before
                    .at(view.size())
                    .filter(old ->
                        !old.pixels().equals(view.pixels())
                            || !old.text().equals(view.text())
                            || !old.faults().equals(view.faults()))
                    .isPresent());
  }

  private static String errorKey(String error) {
    return error
        .replaceFirst(" at \\S+$", "")
        .replaceFirst("(?<= → \\d{3}).*", "")
        .replaceAll("\\d+|\\w+://\\S+", "");
  }

  private List<String> newErrors(PageLook look) {
    Set<String> old =
        before.errors().stream()
            .filter(error -> !PageLook.isBuildError(error))
            .map(PageComparison::errorKey)
            .collect(Collectors.toSet());
    return look.state().errors().stream().filter(error -> !old.contains(errorKey(error))).toList();
  }

  /**
   * What is new in both of two loads. With {@code onlyErrors}, the rest is known to come from the
   * data.
   */
  Verification.PageChange compare(String url, PageLook first, PageLook second, boolean onlyErrors) {
    Set<String> again =
        newErrors(first).stream().map(PageComparison::errorKey).collect(Collectors.toSet());
    List<String> errors =
        newErrors(second).stream().filter(error -> again.contains(errorKey(error))).toList();
    SequencedSet<String> added = new LinkedHashSet<>();
    SequencedSet<String> removed = new LinkedHashSet<>();
    SequencedMap<String, String> faults = new LinkedHashMap<>();
    List<Verification.Picture> pictures = new ArrayList<>();
    for (int i = 0;
        !onlyErrors && i < Math.min(first.pictures().size(), second.pictures().size());
        i++) {
      PageLook.View view = second.state().views().get(i);
      if (!(before.at(view.size()).orElse(null) instanceof PageLook.View old)) continue;
      PageLook.View twin = first.state().views().get(i);
      int told = added.size() + removed.size();
      compareText(old.text(), twin.text(), view.text(), added, removed);
      List<String> known = new ArrayList<>(old.faults().stream().map(PageLook.Fault::key).toList());
      // An error page's faults are not the app's, and an edit of an element's words does not make
      // its old fault new.
      if (second.state().status() < 400)
        view.faults().stream()
            .filter(fault ->
                twin.faults().stream().anyMatch(other -> other.key().equals(fault.key()))
                    && !isTyped(fault.text()))
            .toList()
            .stream()
            .filter(fault ->
                !known.contains(fault.key()) && countLike(fault, view) > countLike(fault, old))
            .forEach(fault ->
                faults.putIfAbsent(fault.key(), fault.text() + " (at " + view.size() + ")"));
      boolean reworded = added.size() + removed.size() > told || (i > 0 && told > 0);
      // Other data moves all that follows it, so then the picture says nothing by itself.
      boolean restyled = view.restyles(old) && !view.restyles(twin);
      List<Box> regions =
          old.pixels().equals(view.pixels())
                  || (!reworded && !restyled && old.text().size() != view.text().size())
              ? List.of()
              : regions(
                  view.size(), first, second, i, !reworded && !old.text().equals(view.text()));
      if (!regions.isEmpty() || reworded || !errors.isEmpty() || !faults.isEmpty()) {
        Baselines.save(baselines.after(page.key(), view.size()), second.pictures().get(i));
        pictures.add(new Verification.Picture(view.size(), regions));
      }
    }
    return new Verification.PageChange(
        url,
        page.key(),
        true,
        !pictures.isEmpty() || !errors.isEmpty(),
        errors,
        List.copyOf(faults.values()),
        added.stream().limit(20).toList(),
        removed.stream().limit(20).toList(),
        List.of(),
        pictures);
  }

  private static long countLike(PageLook.Fault fault, PageLook.View view) {
    UnaryOperator<String> unnamed = key -> key.replaceAll("\"[^\"]*\"", "");
    return view.faults().stream()
        .filter(other -> unnamed.apply(other.key()).equals(unnamed.apply(fault.key())))
        .count();
  }

  private boolean isTyped(String line) {
    return typed.stream().anyMatch(line::contains);
  }

  private List<String> lasting(List<String> text) {
    return text.stream()
        .limit(MOST_LINES)
        .filter(line -> !isTyped(line))
        .map(line -> PASSING.matcher(line).replaceAll("…"))
        .toList();
  }

  private void compareText(
      List<String> old,
      List<String> twin,
      List<String> now,
      Set<String> added,
      Set<String> removed) {
    Set<String> steady = Set.copyOf(lasting(twin));
    for (AbstractDelta<String> delta : DiffUtils.diff(lasting(old), lasting(now)).getDeltas()) {
      List<String> came = delta.getTarget().getLines();
      List<String> went = delta.getSource().getLines();
      for (int i = 0; i < Math.max(came.size(), went.size()); i++) {
        // A line that differs between two loads differs from the baseline's too.
        if (i < came.size() && !steady.contains(came.get(i))) continue;
        if (i < came.size()) added.add(Text.line(came.get(i), 200));
        if (i < went.size()) removed.add(Text.line(went.get(i), 200));
      }
    }
  }

  /**
   * With {@code hasClock}, the text has changed only in what passes, and the lines that may hold
   * that are left out.
   */
  private List<Box> regions(
      String size, PageLook first, PageLook second, int view, boolean hasClock) {
    if (!(Baselines.load(baselines.before(page.key(), size)).orElse(null)
        instanceof BufferedImage old)) return List.of();
    BufferedImage now = second.pictures().get(view);
    List<Rectangle> restless =
        new ArrayList<>(PictureDifference.of(first.pictures().get(view), now).regions());
    second
        .moving()
        .get(view)
        .forEach(box ->
            restless.add(
                new Rectangle(
                    (int) box.x(), (int) box.y(), (int) box.width() + 1, (int) box.height() + 1)));
    List<Rectangle> passing =
        second.passing().get(view).stream()
            .filter(_ -> hasClock)
            .map(box -> new Rectangle(0, (int) box.y(), now.getWidth(), (int) box.height()))
            .toList();
    return PictureDifference.of(old, now).regions().stream()
        .filter(region ->
            region.width * region.height > 4
                && Stream.concat(restless.stream(), passing.stream())
                    .noneMatch(
                        other -> other.intersects(region) && region.height <= other.height + 24))
        .limit(MOST_REGIONS)
        .map(region -> new Box(region.x, region.y, region.width, region.height))
        .toList();
  }
}
