package dev.sidedesk.workflow.up;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Ports;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.terminal.TerminalTab;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A server that runs: in one of the owner's terminals, or as someone else's process.
 *
 * @param process the topmost process of its command; empty for a container, or a bare {@code url}
 * @param port the one that it was given in PORT, or 0
 * @param openBefore the ports that were open when it started; empty if it is reused
 */
record Server(
    ServerSpec spec,
    @Nullable TerminalTab terminal,
    Optional<ProcessHandle> process,
    boolean reused,
    int port,
    Set<Integer> openBefore) {
  private static final Pattern BIND_FAILURE =
      Pattern.compile("(?i)EADDRINUSE|address (is )?already in use");
  private static final Pattern HARMLESS = Pattern.compile("(?i)inspector|debugger|trying|instead");
  private static final Pattern PORT =
      Pattern.compile("(?i)(?<=[\\d\\]:a-z]:|port |port: |', )(\\d{2,5})\\b");

  static Server reused(
      ServerSpec spec, @Nullable TerminalTab terminal, Optional<ProcessHandle> process) {
    return new Server(spec, terminal, process, true, spec.port().fixed(), Set.of());
  }

  /** The port that it has to listen on, or 0 if it may choose. */
  int requiredPort() {
    return spec.port().binding() == ServerSpec.Binding.OFFERED ? 0 : port;
  }

  /** The ports of its own processes. */
  List<Integer> ports() {
    return process.map(Processes::portsOf).orElse(List.of());
  }

  boolean includes(ProcessHandle other) {
    return Processes.withAncestors(other)
        .anyMatch(each -> process.filter(each::equals).isPresent());
  }

  String printed() {
    return terminal == null
        ? ""
        : terminal.session().locked(emulator -> emulator.transcript().since(0));
  }

  /** Its name, and its terminal if it has one. */
  String label() {
    return spec.name() + (terminal == null ? "" : " in " + terminal.id());
  }

  String lastLines() {
    String text = printed().strip();
    String tail = text.substring(Text.boundary(text, text.length() - 1000));
    return "\n" + (tail.equals(text) ? tail : tail.replaceFirst(".*\\n", ""));
  }

  /**
   * Fails if it has ended, or if a part of it could not get its port while a supervisor runs on.
   */
  void checkRunning() {
    if (terminal == null) return;
    if ((terminal.isClosed() || terminal.exitCode().isPresent())
        && (spec.listens() || terminal.exitCode().orElse(0) != 0))
      throw new Failure(
          ErrorCode.EXITED,
          label()
              + " ended"
              + (terminal.exitCode().isPresent()
                  ? " with code " + terminal.exitCode().getAsInt()
                  : "")
              + ":"
              + lastLines());
    for (String line :
        printed()
            .lines()
            .filter(BIND_FAILURE.asPredicate())
            .filter(HARMLESS.asPredicate().negate())
            .toList()) {
      int lost =
          PORT.matcher(line)
              .results()
              .map(found -> Integer.valueOf(found.group(1)))
              .filter(number -> number < 65_536)
              .reduce((_, last) -> last)
              .orElse(0);
      if (Ports.isOpen(lost) && !ports().contains(lost))
        throw new Failure(
            ErrorCode.WRONG_SERVER,
            "A server of "
                + label()
                + " could not listen. "
                + Ports.describeHolder(lost)
                + " Stop that, or choose another port, and then give \"restart\". It printed: "
                + Text.line(line, 200));
    }
  }
}
