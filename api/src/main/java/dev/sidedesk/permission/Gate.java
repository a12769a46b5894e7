package dev.sidedesk.permission;

import dev.sidedesk.operation.FlowRequest;
import dev.sidedesk.operation.Interaction;
import dev.sidedesk.operation.Need;
import dev.sidedesk.operation.NewTab;
import dev.sidedesk.operation.Request;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Kind;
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

  /**
   * Checks a call in its released form.
   *
   * @deprecated The desk checks every call that it is sent.
   */
  @Deprecated
  public void check(Action action) {
    if (ceiling.restricts()) check(Request.of(action));
  }

  @Internal
  public void check(Request request) {
    if (!ceiling.restricts()) return;
    if (request instanceof Request.Interact interact) check(interact.interaction());
    if (request instanceof Request.Screenshot shot && shot.picture().out() instanceof String out)
      ceiling.checkWritable(caller.resolve(out));
    if (request instanceof FlowRequest flow) {
      flow.outputs().forEach(output -> ceiling.checkWritable(caller.resolve(output)));
      if (flow.save() != null) ceiling.checkWritable(caller.root().resolve(".sidedesk/flows"));
      else ceiling.checkShown(caller.root().resolve(".sidedesk/flows"));
    }
    if (request instanceof Request.Open open) open.tabs().forEach(this::checkOne);
  }

  private void checkOne(NewTab open) {
    if (open.command() != null) check(open.command());
    if (open.kind() == Kind.TERMINAL || open.command() != null)
      ceiling.checkShown(open.workdir() == null ? caller.cwd() : caller.resolve(open.workdir()));
    if (open.profileFrom() != null) ceiling.checkShown(caller.resolve(open.profileFrom()));
    if (open.container() != null && !ceiling.allowsContainers())
      throw Ceiling.denied(
          "A container cannot be held to the mounts, programs or closed network of the permissions file.");
    check(open.interaction());
  }

  private void check(Interaction interaction) {
    for (Need need :
        interaction.operations().flatMap(operation -> operation.needs().stream()).toList()) {
      switch (need) {
        case Need.Address(String url) -> checkAddress(url.strip());
        case Need.Program(String shellLine) -> check(shellLine);
        case Need.File(String path) -> ceiling.checkShown(caller.resolve(path));
      }
    }
  }

  private void checkAddress(String given) {
    if (HttpUrl.parse(given.replaceFirst("^(?=(localhost|[\\w.-]+:\\d+)(/|$))", "http://"))
            instanceof HttpUrl url
        && !Files.exists(caller.resolve(given))) ceiling.checkHost(url.host(), url.port());
  }

  private void check(String command) {
    if (ceiling.programs() == null) return;
    var _ =
        ShellLine.rewrite(
            command, name -> Sandbox.listed(ceiling, name, caller.env(), caller.cwd()));
  }
}
