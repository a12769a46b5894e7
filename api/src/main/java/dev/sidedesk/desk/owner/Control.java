package dev.sidedesk.desk.owner;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;

/** How far the person lets agents go in a project. */
public enum Control {
  OPEN,
  READ_ONLY,
  PAUSED,
  STOPPED;

  /** Throws if the person does not allow such a call now on {@code what}. */
  void allow(String what, boolean onlyLooks) {
    switch (this) {
      case OPEN -> {}
      case READ_ONLY -> {
        if (!onlyLooks)
          throw new Failure(
              ErrorCode.READ_ONLY,
              "The person made "
                  + what
                  + " read-only in the Sidedesk window. Looking, reading and screenshots work; ask them before changing anything.");
      }
      case PAUSED ->
          throw new Failure(
              ErrorCode.PAUSED,
              "The person paused "
                  + what
                  + " in the Sidedesk window. Wait until they resume it, or ask them.");
      case STOPPED ->
          throw new Failure(
              ErrorCode.STOPPED,
              "The person stopped this project in the Sidedesk window, which closed its tabs. Ask them before going on; only they can resume it.");
    }
  }
}
