package dev.sidedesk.security.permission;

import dev.sidedesk.call.Caller;
import dev.sidedesk.call.FlowRequest;
import dev.sidedesk.call.InteractRequest;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.Request;
import dev.sidedesk.call.ScreenshotRequest;
import dev.sidedesk.call.VerifyRequest;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.call.operation.Need;
import java.nio.file.Files;
import okhttp3.HttpUrl;

/**
 * Refuses a call that plainly asks for more than a ceiling allows, before any of it runs. The MCP
 * server and the desk both use it. What a page or a program does later is enforced where it
 * happens.
 */
public final class Gate {
  private final Ceiling ceiling;
  private final Caller caller;

  public Gate(Ceiling ceiling, Caller caller) {
    this.ceiling = ceiling;
    this.caller = caller;
  }

  public void check(Request request) {
    if (!ceiling.restricts()) return;
    if (request instanceof InteractRequest interact) check(interact.interaction());
    if (request instanceof ScreenshotRequest shot && shot.out() instanceof String out)
      ceiling.checkWritable(caller.resolve(out));
    if (request instanceof FlowRequest flow) {
      flow.outputs().forEach(output -> ceiling.checkWritable(caller.resolve(output)));
      if (flow.save() != null) ceiling.checkWritable(caller.root().resolve(".sidedesk/flows"));
      else ceiling.checkShown(caller.root().resolve(".sidedesk/flows"));
    }
    if (request instanceof VerifyRequest verify) {
      ceiling.checkShown(caller.root());
      verify.pages().forEach(page -> checkAddress(page.strip()));
      if (verify.proof() instanceof String folder) ceiling.checkWritable(caller.resolve(folder));
    }
    if (request instanceof OpenRequest open) open.each().forEach(this::checkOne);
  }

  private void checkOne(OpenRequest open) {
    if (open.command() != null) check(open.command());
    if (open.tabKind() == Kind.TERMINAL || open.command() != null)
      ceiling.checkShown(open.workdir() == null ? caller.cwd() : caller.resolve(open.workdir()));
    if (open.profileFrom() != null) ceiling.checkShown(caller.resolve(open.profileFrom()));
    if (open.container() != null && !ceiling.allowsContainers())
      throw Ceiling.denied(
          "A container cannot be held to the mounts, programs or network of the permissions file.");
    check(open.interaction());
  }

  private void check(Interaction interaction) {
    for (Need need :
        interaction.operations().flatMap(operation -> operation.needs().stream()).toList()) {
      switch (need) {
        case Need.Url(String url) -> checkAddress(url.strip());
        case Need.ProgramLine(String shellLine) -> check(shellLine);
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
