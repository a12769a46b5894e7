package dev.sidedesk.terminal.probe;

import java.util.List;

/**
 * What a page or a probe has measured of one version of a file.
 *
 * @param path the file's, or as much of its end as a page can tell
 * @param code the lines that code was made from
 * @param ran those that have run, leaving out some or all that were reported before
 */
public record RanLines(String path, String version, List<Integer> code, List<Integer> ran) {}
