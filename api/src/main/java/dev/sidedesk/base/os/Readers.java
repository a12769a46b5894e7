package dev.sidedesk.base.os;

/** What the foreground processes of a terminal are blocked in. */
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
