package dev.sidedesk.desktop;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.os.Subprocess;
import dev.sidedesk.desktop.vnc.Vnc;
import dev.sidedesk.tab.Call;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A container of the tab's own, whose VNC port is published on loopback. */
record Container(Path engine, Map<String, String> env, String name, String image, Path folder)
    implements DesktopBackend {
  private static final List<String> PORTS = List.of("5900", "5901");
  private static final Pattern PUBLISHED =
      Pattern.compile("(?m)^590[01]/tcp -> 127\\.0\\.0\\.1:(\\d+)$");

  static Container of(String image, Map<String, String> env, Path folder) {
    if (!image.matches("\\w[\\w.:/@-]*"))
      throw Failure.malformed(Text.quote(image, 80) + " is not an image's name.");
    Path engine =
        Programs.findFirst(env, "docker", "podman")
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NO_PROGRAM,
                    "\"container\" needs Docker or Podman on PATH. Install one, or start a VNC server yourself and give \"vnc\"."));
    return new Container(engine, env, "sidedesk-" + Text.token(), image, folder);
  }

  void start(@Nullable String password, Deadline deadline) {
    List<String> line =
        new ArrayList<>(
            List.of(
                "run",
                "--detach",
                "--rm",
                "--name",
                name,
                "--label",
                "sidedesk",
                "--shm-size",
                "512m"));
    PORTS.forEach(port -> line.addAll(List.of("--publish", "127.0.0.1::" + port)));
    Map<String, String> variables = new HashMap<>(env);
    if (password != null) {
      // By name alone, so that it is on no command line.
      line.addAll(List.of("--env", "VNC_PASSWORD"));
      variables.put("VNC_PASSWORD", password);
    }
    line.add(image);
    new Container(engine, variables, name, image, folder)
        .ask(line)
        .orFail(deadline, "The container did not start");
  }

  private Subprocess ask(List<String> arguments) {
    return new Subprocess(
        Stream.concat(Stream.of(engine.toString()), arguments.stream()).toList(), env, new byte[0]);
  }

  /** Starts a shell line inside, on the display that the image's own programs use. */
  void launch(String command, Call call) {
    String script =
        ": \"${DISPLAY:=:$(ls /tmp/.X11-unix | head -n 1 | tr -d X)}\"; export DISPLAY; eval \"$0\"";
    ask(List.of("exec", "--detach", name, "sh", "-c", script, command))
        .orFail(call.deadline().renewed(20), "The program did not start");
  }

  @Override
  public String detail() {
    return "container " + image;
  }

  @Override
  public Vnc connect(Runnable onLost) throws IOException {
    Subprocess.Completion ports = ask(List.of("port", name)).await(Deadline.in(20));
    if (ports.code() != 0)
      throw new Failure(
          ErrorCode.DISPLAY_LOST, "The container has ended: " + Text.line(ports.errors(), 300));
    IOException last = new IOException("the container has no port " + String.join(" or ", PORTS));
    for (MatchResult port : PUBLISHED.matcher(ports.output()).results().toList()) {
      try {
        return new Remote("127.0.0.1", Integer.parseInt(port.group(1)), folder).connect(onLost);
      } catch (IOException notThisOne) {
        last = notThisOne;
      }
    }
    throw last;
  }

  @Override
  public ObjectNode saved() {
    return Json.object()
        .put("container", name)
        .put("image", image)
        .put("engine", engine.toString())
        .put("folder", folder.toString());
  }

  @Override
  public void close() {
    try {
      Subprocess.Completion removed = ask(List.of("rm", "--force", name)).await(Deadline.in(20));
      // One that ended by itself was removed then, by --rm.
      if (removed.code() != 0
          && !removed.errors().toLowerCase(Locale.ROOT).contains("no such container"))
        throw new Failure(
            ErrorCode.NOT_CLOSED,
            "The container may still be running ("
                + Text.line(removed.errors(), 300)
                + "). Remove it with `"
                + engine.getFileName()
                + " rm --force "
                + name
                + "`.");
    } finally {
      Desktops.discard(folder);
    }
  }
}
