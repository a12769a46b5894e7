package dev.sidedesk.terminal.keeper;

import dev.sidedesk.base.os.Readers;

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

  // The bits of a MODE answer.
  static final int ICANON = 1;
  static final int ECHO = 2;
  static final int ICRNL = 4;
  static final int INLCR = 8;

  static TtyState of(Wire.Packet answer) {
    long flags = answer.number();
    return new TtyState(
        (flags & ICANON) != 0,
        (flags & ECHO) != 0,
        (flags & ICRNL) != 0,
        (flags & INLCR) != 0,
        Long.parseLong(answer.texts().get(0)),
        Readers.valueOf(answer.texts().get(1)));
  }
}
