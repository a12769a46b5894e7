package dev.sidedesk.permission;

import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Step;
import dev.sidedesk.tab.Caller;
import java.nio.file.Files;
import okhttp3.HttpUrl;

/**
 * Refuses a call that plainly asks for more than a ceiling allows, before any of it runs. The MCP
 * server and the desk both ask it. What a page or a program does later is held where it happens.
 */
public final class Gate {
  private final Ceiling ceiling;
  private final Caller caller;

  public Gate(Ceiling ceiling, Caller caller) {
    this.ceiling = ceiling;
    this.caller = caller;
  }

  public void check(Action action) {
    if (!ceiling.restricts()) return;
    if (action instanceof Action.Interact interact) check(interact.step());
    if (action instanceof Action.Open open) open.each().forEach(this::checkOne);
  }

  private void checkOne(Action.Open open) {
    if (open.command() != null) check(open.command());
    if (open.tabKind() == Kind.TERMINAL || open.command() != null)
      ceiling.checkShown(open.workdir() == null ? caller.cwd() : caller.resolve(open.workdir()));
    if (open.profileFrom() != null) ceiling.checkShown(caller.resolve(open.profileFrom()));
    if (open.container() != null && !ceiling.allowsContainers())
      throw Ceiling.denied(
          "A container cannot be held to the mounts, programs or closed network of the permissions file.");
    check(open.step());
  }

  private void check(Step step) {
    if (step.url() != null
        && HttpUrl.parse(
                step.url().strip().replaceFirst("^(?=(localhost|[\\w.-]+:\\d+)(/|$))", "http://"))
            instanceof HttpUrl url
        && !Files.exists(caller.resolve(step.url().strip())))
      ceiling.checkHost(url.host(), url.port());
    if (step.launch() != null && !step.launch().strip().equals(Step.ANY_TERMINAL))
      check(step.launch());
    step.upload().forEach(file -> ceiling.checkShown(caller.resolve(file)));
    step.steps().forEach(this::check);
  }

  private void check(String command) {
    if (ceiling.programs() == null) return;
    var _ =
        ShellLine.rewrite(
            command, name -> Sandbox.listed(ceiling, name, caller.env(), caller.cwd()));
  }
}
