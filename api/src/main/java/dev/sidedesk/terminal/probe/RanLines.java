package dev.sidedesk.terminal.probe;

import java.util.List;
import java.util.regex.Pattern;

/**
 * What a page or a probe has measured of one version of a file.
 *
 * @param path the file's, or as much of its end as a page can tell
 * @param code the lines that code was made from
 * @param ran those that have run, leaving out some or all that were reported before
 * @param bodies the places where a function's or a branch's body may start
 */
public record RanLines(
    String path, String version, List<Integer> code, List<Integer> ran, List<Body> bodies) {
  private static final Pattern HEAD = Pattern.compile("(=>|\\)|\\belse)[\\s{(]*$");

  /** The column counts from 0. */
  public record Body(int line, int column, boolean ran) {}

  /** Whether a body starts at an offset in some JavaScript. The Node probe has the same rule. */
  public static boolean startsBody(String code, int offset) {
    return offset <= code.length()
        && HEAD.matcher(code).region(Math.max(0, offset - 40), offset).find();
  }
}
