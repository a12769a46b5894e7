package dev.sidedesk.chromium;

import dev.sidedesk.mirror.Mirror;
import dev.sidedesk.protocol.Internal;
import org.jspecify.annotations.Nullable;

/** The capability of an engine that draws in another process. */
@Internal
public interface RemotePage {
  Mirror mirror();

  void setPerson(ChromiumEngine.@Nullable Person watching);

  /** Sets how many of the screen's pixels a CSS pixel takes, so that the picture is sharp. */
  void setDensity(double pixels);
}
