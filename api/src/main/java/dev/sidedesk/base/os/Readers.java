package dev.sidedesk.base.os;

/** What the foreground processes of a terminal are blocked in. */
public enum Readers {
  /** A process is in a read of the terminal. */
  READING,
  /** A process is in select, poll or epoll, perhaps on the terminal. */
  POLLING,
  /** A process is reading or polling, while another is running. */
  ALSO_BUSY,
  /** All are running, asleep, or blocked on something else. */
  NONE,
  /** The system does not say, as on macOS or for a set-uid program. */
  UNKNOWN
}
