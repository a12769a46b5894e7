package dev.sidedesk.terminal.keeper;

import dev.sidedesk.base.os.Readers;
import java.util.List;

/**
 * How a terminal is set up at one moment, and who holds it.
 *
 * @param foreground the id of the foreground process group, which is also its leader's
 * @param translatesReturn ICRNL, which readline alone among raw readers turns off
 * @param translatesNewline INLCR, which only zsh's line editor turns on
 */
public record TtyState(
    boolean canonical,
    boolean echo,
    boolean translatesReturn,
    boolean translatesNewline,
    long foreground,
    Readers readers) {

  static final int ICRNL = 4;
  static final int INLCR = 8;

  static TtyState of(int flags, List<String> texts) {
    return new TtyState(
        (flags & Pty.BY_LINES) != 0,
        (flags & Pty.ECHO) != 0,
        (flags & ICRNL) != 0,
        (flags & INLCR) != 0,
        Long.parseLong(texts.get(0)),
        Readers.valueOf(texts.get(1)));
  }
}
