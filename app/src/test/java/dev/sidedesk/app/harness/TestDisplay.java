package dev.sidedesk.app.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An X display of a test's own, with a window manager. */
public final class TestDisplay implements AutoCloseable {
  public final String name;
  private final List<Process> started = new ArrayList<>();

  public TestDisplay() throws IOException {
    Process server =
        new ProcessBuilder("Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-noreset")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    started.add(server);
    name = ":" + server.inputReader().readLine();
    // A window that appears before the manager has finished starting may never be managed.
    Path ready = Files.createTempFile("openbox", "");
    start("openbox", "--startup", "rm " + ready);
    TestDesk.until(() -> !Files.exists(ready));
  }

  private ProcessBuilder on(List<String> line) {
    ProcessBuilder builder =
        new ProcessBuilder(line).redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().put("DISPLAY", name);
    return builder;
  }

  public void start(String... line) throws IOException {
    started.add(on(List.of(line)).redirectOutput(ProcessBuilder.Redirect.DISCARD).start());
  }

  /** Ends the server as a crash would, leaving its socket's file. */
  public void kill() {
    started.getFirst().destroyForcibly().onExit().join();
  }

  public String xdotool(String... arguments) throws IOException {
    return new String(
            on(Stream.concat(Stream.of("xdotool"), Stream.of(arguments)).toList())
                .start()
                .getInputStream()
                .readAllBytes(),
            UTF_8)
        .strip();
  }

  @Override
  public void close() {
    started
        .reversed()
        .forEach(process -> {
          process.destroy();
          process.onExit().join();
        });
  }
}
