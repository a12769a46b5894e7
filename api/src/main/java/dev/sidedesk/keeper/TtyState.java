package dev.sidedesk.keeper;

import dev.sidedesk.protocol.Internal;
import java.util.List;

/**
 * How a terminal is set up at one moment, and who holds it.
 *
 * @param foreground the id of the foreground process group, which is also its leader's
 * @param translatesReturn ICRNL, which readline alone among raw readers turns off
 * @param translatesNewline INLCR, which only zsh's line editor turns on
 */
@Internal
public record TtyState(
    boolean canonical,
    boolean echo,
    boolean translatesReturn,
    boolean translatesNewline,
    long foreground,
    Readers readers) {
  /** What the foreground processes are blocked in. */
  public enum Readers {
    /** One is in a read of the terminal. */
    READING,
    /** One is in select, poll or epoll, perhaps on the terminal. */
    POLLING,
    /** One is reading or polling, while another is at work. */
    ALSO_BUSY,
    /** They are at work, asleep, or wait for something else. */
    NONE,
    /** The system does not say, as on macOS or for a set-uid program. */
    UNKNOWN
  }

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
