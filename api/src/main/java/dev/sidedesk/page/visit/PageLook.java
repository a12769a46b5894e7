package dev.sidedesk.page.visit;

import dev.sidedesk.base.Box;
import dev.sidedesk.page.code.Original;
import java.awt.image.BufferedImage;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A page as one fresh load showed it.
 *
 * @param pictures one for each of the state's views
 * @param moving the parts of each picture that a video, a canvas or the like draws
 * @param passing the parts whose text may be a time or a random id
 * @param writes the requests that it wanted to send as it loaded, and that were held back
 */
public record PageLook(
    State state,
    List<BufferedImage> pictures,
    List<List<Box>> moving,
    List<List<Box>> passing,
    List<String> writes) {
  /** How the error of a dev server's overlay starts. */
  public static final String OVERLAY = "An overlay covers the page: ";

  /**
   * Whether an error is a dev server's overlay, or its refusal of a module. No baseline accepts
   * those.
   */
  public static boolean isBuildError(String error) {
    return error.startsWith(OVERLAY)
        || error.matches("(?s)GET \\S+" + Original.MODULE_ENDING + " → 500.*");
  }

  /**
   * What is kept of a look as text.
   *
   * @param trusted whether its errors are known to be older than the work
   * @param status that of its document, or 0 if none came
   * @param markup a digest of its elements and its styles
   * @param files the ends of the paths of the files that it loaded
   */
  public record State(
      long time,
      boolean trusted,
      int status,
      String markup,
      List<String> errors,
      List<String> files,
      List<View> views) {
    /** The error which shows that the build is broken, if any does. */
    public Optional<String> buildError() {
      return errors.stream().filter(PageLook::isBuildError).findFirst();
    }

    public Optional<View> at(String size) {
      return views.stream().filter(view -> view.size().equals(size)).findFirst();
    }
  }

  /**
   * The page at one size. {@code pixels} is a digest of its picture. Each of {@code styles} is a
   * digest of an element's tag and text, a space, and a digest of its style.
   */
  public record View(
      String size, String pixels, List<String> text, List<String> styles, List<Fault> faults) {

    /** Whether an element that both views have is styled in another way here. */
    public boolean restyles(View old) {
      Map<String, Set<String>> before = old.stylesByElement();
      return stylesByElement().entrySet().stream()
          .anyMatch(now ->
              before.get(now.getKey()) instanceof Set<String> was
                  && Collections.disjoint(was, now.getValue()));
    }

    private Map<String, Set<String>> stylesByElement() {
      return styles.stream()
          .collect(
              Collectors.groupingBy(entry -> entry.replaceFirst(" .*", ""), Collectors.toSet()));
    }
  }

  /**
   * One of {@code check}'s faults. Its key leaves out what differs between two loads, such as refs.
   */
  public record Fault(String key, String text) {}
}
