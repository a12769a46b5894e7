package dev.sidedesk.app.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import dev.sidedesk.base.Text;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TerminalTest extends WithDesk {
  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish"})
  void runGivesOutputAndExitCodeAndLeavesTheUsersFilesWorking(String shell) throws IOException {
    Files.writeString(
        desk.scratch.resolve(".bashrc"), "alias mine='echo own'; PROMPT_COMMAND='PS1=\"own> \"'");
    Files.writeString(
        desk.scratch.resolve(".zshrc"), "alias mine='echo own'; precmd() { PS1='own> ' }");
    Files.writeString(
        Files.createDirectories(desk.scratch.resolve(".config/fish")).resolve("config.fish"),
        "alias mine 'echo own'; function fish_prompt; echo -n 'own> '; end");
    agent.terminal(shell).ok();
    assertThat(agent.run("mine").ok().get("output")).isEqualTo("own");
    var failed = agent.run("printf 'a\\nno break'; sh -c 'exit 3'").ok();
    assertThat(List.of(failed.get("output"), failed.get("exit_code")))
        .containsExactly("a\nno break", "3");
    var lines = agent.run("echo one\nfalse\necho two").ok();
    assertThat(List.of(lines.get("output"), lines.get("exit_code")))
        .containsExactly("one\ntwo", "0");
    assertThat(lines.snapshot()).contains("own> mine");
    agent.on("t1", "`input`:`half typed`");
    assertThat(agent.run("echo " + "x".repeat(300)).get("output")).isEqualTo("x".repeat(300));
    agent
        .on("t1", "`input`:%s,`wait_for`:`done`,`timeout`:0.5", "sleep 60; echo done\n")
        .failed("timeout");
    agent.run("echo no").failed("no_prompt");
    agent.on("t1", "`keys`:[`ctrl+c`]");
    assertThat(agent.run("exit 4").get("exit_code")).isEqualTo("4");
  }

  @Test
  void heredocsRunAsTypedAndAnIncompleteCommandIsCancelled() {
    agent.shell();
    assertThat(agent.run("cat <<'END'\n\ta $b\nEND").get("output")).endsWith("a $b");
    agent.run("echo 'open").failed("incomplete");
    assertThat(agent.run("echo )").get("output")).contains("syntax error");
    agent.on("t1", "`run`:`echo started; sleep 60`,`timeout`:1").failed("timeout").says("started");
    agent.terminal("python3 -q");
    agent.on("t2", "`run`:`1`").failed("no_prompt");
  }

  @Test
  void waitsSkipTheEchoAndOldOutput() {
    agent.call("`action`:`open`,`command`:`python3 -q`,`wait_for`:`>>>`").ok();
    agent.on("t1", "`input`:%s,`wait_for`:`word`,`timeout`:0.4", "x = 'word'\n").failed("timeout");
    agent
        .on("t1", "`input`:%s,`wait_for`:`word`", "import time; time.sleep(0.3); print('word')\n")
        .ok()
        .says("\nword");
    agent
        .on("t1", "`input`:%s,`wait_for`:`word`,`timeout`:0.4", "y = 1\nz = 'word'\n")
        .failed("timeout");
    agent.on("t1", "`wait_for`:`word`").ok();
    agent
        .on("t1", "`input`:%s,`wait_for`:`never`,`timeout`:900", "exit(5)\n")
        .failed("exited")
        .says("code 5");
    agent.terminal("sleep 60");
    agent.on("t2", "`input`:%s,`wait_for`:`typed`,`timeout`:0.4", "typed\n").failed("timeout");
  }

  @Test
  void aWaitSeesTextThatAFloodCarriedAway() {
    agent.shell();
    agent
        .on("t1", "`input`:%s,`wait_match`:%s", "seq 300000 | sed s/^77$/needle/\n", "^needle$")
        .ok();
  }

  @Test
  void longOutputIsCutInTheMiddleAndTheScrollbackIsSearchable() {
    agent.shell();
    assertThat(agent.run("seq 50000").ok().get("output"))
        .startsWith("1\n2\n")
        .endsWith("49999\n50000")
        .contains("lines cut from the middle")
        .hasSizeLessThan(16_001);
    agent.on("t1", "`find`:`45678`").says("45677", "45679");
    agent.on("t1", "`find`:`30000`").says("none");
    assertThat(agent.on("t1", "`read`:true,`offset`:0").says("Go on with").get("output"))
        .startsWith("39");
  }

  private static final String RAW =
      "python3 -c \"import os, sys, time, tty; tty.setraw(0); print('%sready', flush=True); got = []\nwhile not got or not got[-1][1].endswith(b'\\r'): part = os.read(0, 99999); got.append((time.time(), part))\n%s\"";

  @Test
  void longInputArrivesWholeInBracketsWithItsEnterApart() {
    agent
        .call(
            "`action`:`open`,`command`:%s,`wait_for`:`ready`",
            RAW.formatted(
                "\\033[?2004h",
                "all = b''.join(part for _, part in got); print(len(all), all[:6], all[-7:], got[-1][1])"))
        .ok();
    agent
        .on("t1", "`input`:%s,`wait_for`:`200~`", "é".repeat(20_000) + "\n")
        .ok()
        .says("40013 b'\\x1b[200~' b'\\x1b[201~\\r' b'\\r'");
    agent.terminal("head -1 | wc -c");
    agent.on("t2", "`input`:%s,`wait_for`:`9001`", "x".repeat(9000) + "\n").ok();
  }

  @Test
  void keysAreEncodedAsXtermDoes() {
    agent
        .call(
            "`action`:`open`,`command`:%s,`wait_for`:`ready`",
            RAW.formatted("\\033[?1h", "print(b''.join(part for _, part in got))"))
        .ok();
    agent
        .on(
            "t1",
            "`keys`:[`Up`,`Shift+Tab`,`ctrl+left`,`F5`,`Alt+b`,`^C`,`Enter`],`wait_for`:`x03`")
        .ok()
        .says("\\x1bOA\\x1b[Z\\x1b[1;5D\\x1b[15~\\x1bb\\x03\\r");
  }

  @Test
  void aTerminalWithNoViewHasARealSizeAndWholeCharacters() {
    agent
        .call(
            "`action`:`open`,`command`:%s,`size`:`90x20`,`wait_for`:`日`",
            "stty size; printf '\\346\\227'; sleep 0.2; printf '\\245 http://localhost:5173/.\\n'; bash")
        .ok()
        .says("20 90", "It printed: http://localhost:5173/\n");
    agent.on("t1", "`size`:`60x10`,`input`:%s,`wait_for`:`10 60`", "stty size\n").ok();
  }

  @Test
  void aProgramThatExitsAtOnceKeepsItsOutput() {
    for (int i = 0; i < 10; i++)
      assertThat(
              agent
                  .call("`action`:`open`,`command`:`echo brief; exit 7`,`wait_for`:`never`")
                  .failed("exited")
                  .says("\nbrief")
                  .get("exit_code"))
          .isEqualTo("7");
  }

  @Test
  void childrenInheritTheOpenersVariablesButNotTheLaunchersOrTheKey() {
    desk.env.putAll(
        Map.of(
            "MINE",
            "kept",
            "OPENROUTER_API_KEY",
            "sk-or-x",
            "_JPACKAGE_LAUNCHER",
            "1",
            "LD_LIBRARY_PATH",
            "/launcher"));
    Agent opener = desk.agent();
    desk.env
        .keySet()
        .removeAll(List.of("OPENROUTER_API_KEY", "_JPACKAGE_LAUNCHER", "LD_LIBRARY_PATH"));
    opener.shell();
    assertThat(opener.run("env").get("output"))
        .contains("MINE=kept")
        .doesNotContain("sk-or-x", "JPACKAGE", "/launcher", "_SIDEDESK");
    opener.terminal(
        "python3 -c 'import signal; print(signal.pthread_sigmask(signal.SIG_BLOCK, []))'");
    opener.on("t2", "`wait_for`:`set()`").ok();
    opener.finish();
  }

  @Test
  void closingEndsTheWholeProcessTree() {
    agent.shell();
    String pids =
        agent
            .run("sleep 900 & echo =$!; (trap '' HUP TERM; sleep 900 & echo =$!); echo =$$")
            .get("output");
    agent.call("`action`:`close`,`tab`:`t1`").ok();
    assertThat(
            Pattern.compile("=(\\d+)")
                .matcher(pids)
                .results()
                .map(pid -> TestDesk.isRunning(Long.parseLong(pid.group(1)))))
        .containsExactly(false, false, false);
  }

  @Test
  void ctrlCStopsAFlood() {
    agent.shell();
    agent.on("t1", "`input`:%s,`wait_for`:`y y`", "yes\n").ok();
    agent.on("t1", "`keys`:[`Ctrl+C`]");
    assertThat(agent.run("echo calm").ok().get("output")).isEqualTo("calm");
  }

  private static long count(ProcessHandle process, String what) {
    return new File("/proc/" + process.pid() + "/" + what).list().length;
  }

  @Test
  @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
  void fiveHundredRoundsLeaveNothingBehindAndKillNoNeighbour() throws Exception {
    agent.shell();
    Supplier<List<Long>> held =
        () ->
            Stream.of(desk.desk(), desk.keeper())
                .flatMap(each -> Stream.of(count(each, "fd"), count(each, "task")))
                .toList();
    List<Long> before = held.get();
    List<Future<Boolean>> workers =
        IntStream.range(0, 8)
            .mapToObj(_ ->
                TestDesk.inBackground(() -> {
                  try (Agent worker = new Agent(desk, Text.token())) {
                    for (int round = 1; round <= 63; round++) {
                      worker
                          .call(
                              "`action`:`open`,`command`:`echo up; read x; echo got $x; sleep 900`,`wait_for`:`up`,`timeout`:60")
                          .ok();
                      worker
                          .on("t" + round, "`input`:%s,`wait_for`:`got it`,`timeout`:60", "it\n")
                          .ok();
                      worker.call("`action`:`close`,`tab`:%s", "t" + round).ok();
                    }
                  }
                  return true;
                }))
            .toList();
    for (Future<Boolean> worker : workers) worker.get();
    assertThat(agent.run("echo alive").get("output")).isEqualTo("alive");
    assertThat(desk.keeper().descendants()).hasSize(1);
    // The JVM's own pools may have grown by a few threads; a leak would be hundreds.
    TestDesk.until(
        () -> IntStream.range(0, 4).allMatch(i -> held.get().get(i) <= before.get(i) + 12));
  }

  @Test
  void withNoBracketedPasteSeveralLinesAndTabsStillWork() {
    agent.shell();
    agent.run("bind 'set enable-bracketed-paste off'").ok();
    assertThat(agent.run("echo 'a\tb' | tr '\\t' T\necho c").ok().get("output"))
        .isEqualTo("aTb\nc");
  }

  @Test
  void aWaitSaysWhenItMatchedAnOldLine() {
    agent.shell();
    agent.run("echo ready; (sleep .3; echo fresh) &").ok();
    agent.on("t1", "`wait_for`:`ready`").ok().says("it was there before");
    agent.run("(until [ -e go ]; do sleep .05; done; echo newer | tr n N) &").ok();
    desk.write("go", "");
    agent.on("t1", "`wait_for`:`Newer`").ok().says("Saw \"Newer\".");
  }

  @Test
  void aRunWhoseKeeperDiesFails() {
    agent.shell();
    Agent.Got got = agent.run("kill -9 " + desk.keeper().pid() + "; sleep 5").failed("no_keeper");
    assertThat(got.json().has("exit_code")).isFalse();
  }

  @Test
  void aPagesFailureComesOnlyWithServersLines() {
    String chatter = "while sleep .02; do echo %s; done";
    agent.terminal(chatter.formatted("from the server"));
    agent.terminal("printf '\\033[?1049h'; " + chatter.formatted("from an editor"));
    agent.terminal("printf '\\033[?2004h'; " + chatter.formatted("from a host"));
    agent.terminal(chatter.formatted("from $SIDEDESK_TAB"));
    agent.on("t4", "`wait_for`:`from t4`").ok();
    desk.env.put("SIDEDESK_TAB", "t4");
    try (Agent inside = desk.agent(agent.owner)) {
      inside
          .page("<script>throw new Error('broken')</script>")
          .says("from the server")
          .omits("an editor", "a host", "from t4");
    } finally {
      desk.env.remove("SIDEDESK_TAB");
    }
  }

  @Test
  void aShellInTheSettingsThatCannotBeRunIsNamed() throws IOException {
    Path settings = desk.write("../.config/sidedesk/settings.json", "{\"shell\": \"/bin/zhs\"}");
    try {
      agent
          .call("`action`:`open`,`kind`:`terminal`")
          .failed("bad_setting")
          .says("settings.json", "/bin/zhs");
    } finally {
      Files.delete(settings);
    }
  }
}
