package dev.sidedesk.workflow.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinesToRunTest {
  /** The lines to run after one hunk has replaced a whole file. ¶ ends a line. */
  private static List<Integer> after(String name, String before, String now) {
    List<Changes.Line> diff = new ArrayList<>();
    for (String line : before.split("¶", -1))
      diff.add(new Changes.Line(Changes.Mark.REMOVED, 1, line));
    List<String> lines = List.of(now.split("¶", -1));
    for (int i = 0; i < lines.size(); i++)
      diff.add(new Changes.Line(Changes.Mark.ADDED, i + 1, lines.get(i)));
    return LinesToRun.of(new Changes.ChangedFile(name, Path.of(name), diff), lines);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          a.js | save(a, 'b c')        | save(¶  a,¶  "b c",¶);
          a.js | if (a) stop()         | if (a) {¶  stop();¶}
          a.js | total=a+b             | total = a + b; // with tax
          a.py | save(a,b)             | save(¶    a, b¶)
          """)
  void whatAFormatterChangedNeedNotRun(String name, String before, String now) {
    assertThat(after(name, before, now)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          a.js  | parts.join(",")       | parts.join(", ")     | 1
          a.js  | text.split(";")       | text.split("")       | 1
          a.js  | say(`${a}${b}`)       | say(`${a} ${b}`)     | 1
          a.jsx | show(<b>Sign in</b>)  | show(<b>Signin</b>)  | 1
          a.py  | if a:¶  b()¶  c()     | if a:¶  b()¶c()      | 3
          """)
  void otherSpacesAndMarksMustRun(String name, String before, String now, int line) {
    assertThat(after(name, before, now)).containsExactly(line);
  }

  @Test
  void aLongStringIsOneToken() {
    String text = "say('" + "a".repeat(100_000) + "')";
    assertThat(after("a.js", text, text + ";")).isEmpty();
  }
}
