package dev.sidedesk.workflow.up;

import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One server that a project names.
 *
 * @param script what a package manager runs for the command, or the command again
 * @param listens whether it is waited for; a Procfile's workers are not
 * @param url its page, or empty for the address that it serves
 */
record ServerSpec(
    String name,
    String command,
    String script,
    Path folder,
    Map<String, String> env,
    Port port,
    boolean listens,
    String url) {
  /** How a server comes by its port. It is told in the variable PORT. */
  enum Binding {
    /** It chooses its own. */
    OWN,
    /** It is offered the first free one from a number on, and may ignore that. */
    OFFERED,
    /** It must take the first free one from a number on. */
    FREE,
    /** It must take this very one. */
    FIXED
  }

  record Port(Binding binding, int number) {
    static final Port OWN = new Port(Binding.OWN, 0);

    /** The number where it is fixed, or 0. */
    int fixed() {
      return binding == Binding.FIXED ? number : 0;
    }
  }

  private static final Pattern CONTAINERS =
      Pattern.compile("\\b(docker|podman|nerdctl|sail|ddev|lando)\\b");

  /** Whether its port would belong to a container engine's process, and not to its own. */
  boolean runsContainers() {
    return CONTAINERS.matcher(command + " " + script).find();
  }
}
