package dev.sidedesk.page.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhrasesTest {
  private static Phrases.Shown shown(
      String old, String edited, String before, String after, Phrases... others) {
    return new Phrases(old, edited)
        .shownIn(Phrases.wordsOf(after), Phrases.wordsOf(before), List.of(others));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          return 'lib1';               | return 'lib2';               | <p>lib1</p>           | <p>lib2</p>                  | ALL
          return 'lib1';               | return 'lib2';               | <p>lib1</p>           | <p>lib1</p>                  | NONE
          h1 { color: rgb(90, 10, 10) }| h1 { color: rgb(0, 0, 255) } | h1{color:#5a0a0a}     | h1{color:#00f}               | ALL
          Hello there                  | Hello café                   | Hello there           | Hello caf&eacute;            | ALL
          <b>Add</b>                   | <b>Save</b>                  | <b>Add</b> <b>Save</b>| <b>Add</b> <b>Save</b>       | NONE
          Hello everyone               | Hello Ada                    | Hello everyone        | Hello meanwhile              | NONE
          limit = 1                    | limit = 2                    | at 12:00:1            | at 12:00:2                   | NONE
          Open daily. Closed on Sunday | Open daily.                  | Closed on Sunday      | Open daily                   | ALL
          Open daily. Closed on Sunday | Open daily.                  | Closed on Sunday      | Closed on Sunday             | NONE
          a('one'); b; c; d; e(tax)    | a('two'); b; c; d; e(duty)   | <p>one                | <p>two                       | PART
          """)
  void anEditIsShownWhereItsWordsCameAndTheOldOnesWent(
      String old, String edited, String before, String after, Phrases.Shown expected) {
    assertThat(shown(old, edited, before, after)).isEqualTo(expected);
  }

  @Test
  void aWordThatAnotherEditBroughtProvesNothingWhileTheOldOneStays() {
    Phrases other = new Phrases("x = 'apple'", "x = 'fresh'");
    assertThat(shown("y = 'pear'", "y = 'fresh'", "apple pear", "fresh pear", other))
        .isEqualTo(Phrases.Shown.NONE);
    assertThat(shown("y = 'pear'", "y = 'fresh'", "apple pear", "fresh fresh", other))
        .isEqualTo(Phrases.Shown.ALL);
  }

  @Test
  void anOlderVersionResemblesItsFileAndALoadersModuleDoesNot() {
    Phrases phrases = new Phrases("h1 { color: red; margin: 0 }", "h1 { color: blue; margin: 0 }");
    assertThat(phrases.resemble("h1 { color: green; margin: 1px }")).isTrue();
    assertThat(
            phrases.resemble(
                "// extracted by a plugin\nexport {};\nif (module.hot) module.hot.accept();"))
        .isFalse();
  }
}
