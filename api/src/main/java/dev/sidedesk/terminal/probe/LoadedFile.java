package dev.sidedesk.terminal.probe;

/**
 * A version of a project's file that a probed process holds.
 *
 * @param version as {@code SourceText.version} gives it; empty where a script only names the file
 * @param time when it was loaded, or the earliest that it can have been, in the system's
 *     milliseconds
 */
public record LoadedFile(String path, How how, String version, long time) {
  public enum How {
    /** The runtime loaded it as a module, which stays until the process ends. */
    MODULE,
    /** Code that was made from it was evaluated. A dev server may have replaced that since. */
    EVALUATED,
    /** It was read, as a template, a setting or a compiler's input. */
    READ
  }
}
