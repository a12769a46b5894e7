package dev.sidedesk.app.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code run} in shells that people have made their own. */
@ParameterizedClass(name = "in {0}")
@MethodSource("dev.sidedesk.app.terminal.Shells#all")
class ShellsTest extends WithDesk {
  @Parameter String shell;

  private boolean is(String name) {
    return Shells.kind(shell).equals(name);
  }

  private String pick(String bash, String zsh, String fish) {
    return is("bash") ? bash : is("zsh") ? zsh : fish;
  }

  private Path startUpFile() {
    return desk.scratch.resolve(pick(".bashrc", ".zshrc", ".config/fish/config.fish"));
  }

  private void start(String startUp) throws IOException {
    Files.createDirectories(startUpFile().getParent());
    Files.writeString(desk.scratch.resolve(".zshrc"), "");
    Files.writeString(startUpFile(), startUp + "\n");
    agent.terminal(shell).ok();
  }

  @AfterEach
  void forgetStartUp() throws IOException {
    Files.deleteIfExists(startUpFile());
    Files.deleteIfExists(desk.scratch.resolve(".config/fish/fish_variables"));
  }

  private void expect(String command, String output, int code) {
    Agent.Got got = agent.run(command).ok();
    assertThat(List.of(got.get("output"), got.get("exit_code")))
        .as(got.text())
        .containsExactly(output, "" + code);
  }

  private void expectWorking() {
    expect("echo one; sh -c 'exit 3'", "one", 3);
    expect("echo two", "two", 0);
  }

  @Test
  void theExitCodeIsTrueWhateverAFileDoesToThePrompt() throws IOException {
    start(
        pick(
            "PROMPT_COMMAND=\"history -a; $PROMPT_COMMAND\"",
            "precmd() { true }",
            "function fish_prompt; true; echo '> '; end"));
    expect("source " + startUpFile(), "", 0);
    expectWorking();
    List<String> changes =
        is("bash")
            ? List.of(
                "PROMPT_COMMAND=true",
                "PS1='$(true)> '",
                "PROMPT_COMMAND=true PS1='x> ' PS0=",
                "unset PROMPT_COMMAND; PS1='y> '",
                "PROMPT_COMMAND=\"$PROMPT_COMMAND; PS1='z> '\"",
                "set -o vi",
                "set -u; shopt -u promptvars")
            : is("zsh")
                ? List.of(
                    "precmd_functions=()",
                    "preexec_functions=()",
                    "mine() { true }; zle -N zle-line-init mine",
                    "precmd_functions=(); zle -D zle-line-init; PROMPT_EOL_MARK=",
                    "bindkey -v",
                    "setopt nounset ksh_arrays")
                : List.of("function fish_prompt; false; echo 'x> '; end", "fish_vi_key_bindings");
    for (String change : changes) {
      expect(change + "; echo changed; sh -c 'exit 5'", "changed", 5);
      expectWorking();
      expect("echo 'a!b'\necho \"c!!\"", "a!b\nc!!", 0);
    }
  }

  @Test
  void inputThatWasTypedAheadIsNotTakenForTheCommand() throws IOException {
    start("");
    for (int round = 0; round < 4; round++) {
      agent
          .on("t1", "`input`:%s,`wait_for`:`go`", "echo go; sleep .1\nsleep .05; echo first\nhalf")
          .ok();
      expect("echo second; false", "second", 1);
    }
    agent.run("printf '\\033[6n'").ok();
    expectWorking();
  }

  @Test
  void allThatIsPrintedAfterAClearIsKept() throws IOException {
    start("");
    expect("clear; seq 8", "1\n2\n3\n4\n5\n6\n7\n8", 0);
    expect("echo old; node -e 'console.clear(); console.log(\"FAIL\")'", "FAIL", 0);
    expect("seq 90; printf '\\033c'; echo reset", "reset", 0);
  }

  @Test
  void textIsEnteredLiterally() throws IOException {
    start("");
    expect("echo \"feat!: x\" \"wow!!\"", "feat!: x wow!!", 0);
    expect("echo 'a\tb' | tr '\\t' T\necho 'c\nd'", "aTb\nc\nd", 0);
    expect("false", "", 1);
    expect("# only a comment", "", 0);
    agent.run("echo 'open").failed("incomplete");
    expectWorking();
    Agent.Got refused = agent.run("echo )");
    assertThat(refused.get("exit_code")).isNotEqualTo("0");
    expectWorking();
    // The person keeps their history expansion.
    if (!is("fish"))
      agent.on("t1", "`input`:%s,`wait_for`:`again echo own`", "echo own\necho again !!\n").ok();
  }

  @Test
  void aShellThatIsStartedLaterWorksToo() throws IOException {
    start("");
    agent.run("exec " + shell).ok().says("is at its prompt");
    expectWorking();
    String other = pick("zsh", "fish", "bash");
    agent.on("t1", "`input`:%s", other + "\n").ok();
    TestDesk.until(() -> agent.run("echo inner").get("output").equals("inner"));
    assertThat(agent.run("exit 6").ok().get("exit_code")).isEqualTo("6");
    expectWorking();
  }

  @Test
  void aStartUpFileMayStartAnotherShell() throws IOException {
    start("exec " + pick("fish", "bash", "zsh"));
    expectWorking();
  }

  @Test
  void whereNoMarksCanBeHadItSaysToUseInput() throws IOException {
    start("exec sh");
    agent.run("echo no").failed("no_prompt").says("no prompt marks", "\"input\"");
  }

  @Test
  void aCommandThatWaitsForInputReturnsWithTheScreen() throws IOException {
    start("");
    agent.run("seq 500 | less").failed("needs_input").says("30\n31");
    agent.on("t1", "`keys`:[`q`]");
    for (String asking :
        List.of(
            "sh -c 'printf \"Name: \"; read x'",
            "node -e 'require(\"readline\").createInterface(process.stdin, process.stdout).question(\"Name: \", () => process.exit())'",
            pick("read -e -p 'Name: ' x", "vared -c -p 'Name: ' x", "read -P 'Name: ' x"))) {
      agent.run(asking).failed("needs_input").says("Name:");
      agent.on("t1", "`input`:%s", "Ada\n");
    }
    expect("echo $x", "Ada", 0);
    expect("printf 'Building: '; sleep 1; echo done", "Building: done", 0);
  }

  @Test
  void tracingShowsNoneOfTheHooks() throws IOException {
    start("");
    agent.run(pick("set -x", "set -x", "set fish_trace 1")).ok();
    assertThat(agent.run("echo \"a!\"").ok().get("output").lines()).hasSize(2).endsWith("a!");
  }

  private void type(String line, String answer) {
    agent.on("t1", "`input`:%s,`wait_for`:%s", line + "\n", answer).ok();
  }

  @Test
  void aLineMeansWhatItDoesInAScriptAndThePromptKeepsItsWays() throws IOException {
    start(
        pick(
            "shopt -u interactive_comments; shopt -s autocd cdspell",
            "setopt correct correct_all auto_cd local_options; loud() { BUFFER=${BUFFER/two/loud}; zle .accept-line }; zle -N accept-line loud",
            "abbr -a true false; abbr -a echo 'echo loud'"));
    desk.write("source/old", "");
    expect("echo a # then b", "a", 0);
    expect("# it's first\necho $(echo b # it's inside\n) c#d # last", "b c#d", 0);
    expect("true", "", 0);
    expect("echo sourc", "sourc", 0);
    assertThat(agent.run("cd sourc").get("exit_code")).isEqualTo("1");
    if (!is("fish")) assertThat(agent.run("./source").get("exit_code")).isEqualTo("126");
    expect("rm source/*; find .", ".\n./source", 0);
    type("echo one # two | tr a-z A-Z", pick("ONE # TWO", "ONE # LOUD", "loud one"));
    if (!is("fish"))
      type(
          pick("shopt -q cdspell", "[[ -o autocd && -o correctall && ! -o rmstarsilent ]]", "")
              + " && echo is$((6*7))",
          "is42");
  }

  @Test
  void onlyThePersonsLinesReachTheHistoryFile() throws IOException {
    desk.pipe("hunter-two-2", "secret", "x");
    Path file = desk.scratch.resolve(is("fish") ? ".local/share/fish/fish_history" : "history");
    String zsh = "HISTFILE=~/history HISTSIZE=99 SAVEHIST=99; ";
    List<String> settings =
        is("bash")
            ? List.of(
                "",
                "export HISTIGNORE=ls HISTTIMEFORMAT='%F '; PROMPT_COMMAND='history -a'",
                "readonly HISTIGNORE=ls; PROMPT_COMMAND='history -w'")
            : is("zsh")
                ? List.of(
                    zsh + "unsetopt append_history",
                    zsh + "setopt share_history",
                    zsh + "zshaddhistory() { print -r -- $1 >>~/history; return 1 }")
                : List.of("");
    for (String setting : settings) {
      Files.deleteIfExists(file);
      leave();
      join();
      start(is("bash") ? "HISTFILE=~/history; " + setting : setting);
      type("expr 1000 + 1", "1001");
      expect("echo agent {{secret:x}} | wc -w", "2", 0);
      agent.run("source " + startUpFile() + "\necho agent again").ok();
      agent.run("echo 'agent open").failed("incomplete");
      type("echo {{secret:x}} | wc -c", "13");
      type("expr 1000 + 2", "1002");
      if (is("bash")) agent.run("PROMPT_COMMAND=; unset PROMPT_COMMAND # agent").ok();
      type("expr 1000 + 3", "1003");
      if (setting.isEmpty()) {
        agent.on("t1", "`run`:`echo agent; sleep 99`,`wait_for`:`agent`").ok();
        agent.call("`action`:`close`,`tab`:`t1`").ok();
        TestDesk.until(() -> Files.exists(file) && Files.readString(file).contains("+ 3"));
      } else {
        agent.run(setting.startsWith("readonly") ? "exit" : "echo agent; exit").ok();
        TestDesk.until(() -> agent.on("t1", "`snapshot`:`none`").text().contains("exited"));
      }
      assertThat(file)
          .as(setting)
          .content()
          .contains("expr 1000 + 1", "expr 1000 + 2", "expr 1000 + 3")
          .doesNotContain("agent", "hunter", "source");
    }
  }
}
