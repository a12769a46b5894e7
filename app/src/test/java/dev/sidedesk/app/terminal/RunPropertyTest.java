package dev.sidedesk.app.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.WithDesk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random commands, each of which must get its own exact output and code. {@code -Druns=5000} runs
 * more.
 */
class RunPropertyTest extends WithDesk {
  private static final List<String> PIECES =
      List.of(
          "a",
          "word",
          "!",
          "!!",
          "!$",
          "^a^b",
          "\"",
          "'",
          "$HOME",
          "`",
          "#",
          "*",
          "é",
          "日本",
          "\t",
          " ",
          "%s",
          ";",
          "(",
          "~",
          "x".repeat(130));

  private record Case(String command, String output, int code) {}

  private static String quoted(String text, Random random) {
    return text.matches("[^\"$`]*") && random.nextBoolean()
        ? '"' + text + '"'
        : "'" + text.replace("'", "'\"'\"'") + "'";
  }

  private static Case generate(Random random) {
    StringBuilder command = new StringBuilder();
    StringBuilder output = new StringBuilder();
    for (int parts = 1 + random.nextInt(4); parts > 0; parts--) {
      if (random.nextInt(8) == 0) {
        command.append("clear");
        output.setLength(0);
      } else {
        String text =
            "<"
                + random
                    .ints(random.nextInt(6), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining())
                + ">";
        boolean lineBreak = random.nextInt(4) > 0;
        command.append(lineBreak ? "printf '%s\\n' " : "printf %s ").append(quoted(text, random));
        // A screen shows a tab as spaces.
        if (text.contains("\t")) command.append(" | tr '\\t' T");
        output.append(text.replace('\t', 'T')).append(lineBreak ? "\n" : "");
      }
      command.append(random.nextBoolean() ? "\n" : "; ");
    }
    int code = random.nextBoolean() ? 0 : random.nextInt(100);
    return new Case(command + "sh -c 'exit " + code + "'", output.toString().stripTrailing(), code);
  }

  @ParameterizedTest
  @MethodSource("dev.sidedesk.app.terminal.Shells#all")
  void everyCommandGetsItsOwnOutputAndCode(String shell) throws IOException {
    Files.writeString(desk.scratch.resolve(".zshrc"), "");
    agent.terminal(shell).ok();
    Random random = new Random(Long.getLong("seed", 1));
    for (int run = 0; run < Integer.getInteger("runs", 60); run++) {
      Case expected = generate(random);
      if (random.nextInt(20) == 0)
        agent
            .on(
                "t1",
                "`input`:%s,`wait_for`:`ahead`",
                "echo ahead; sleep .02\necho other; false\n" + (random.nextBoolean() ? "half" : ""))
            .ok();
      Agent.Got got = agent.run(expected.command()).ok();
      assertThat(List.of(got.get("output"), got.get("exit_code")))
          .as("run %d of %s, on%n%s", run, expected.command(), got.snapshot())
          .containsExactly(expected.output(), "" + expected.code());
    }
  }
}
