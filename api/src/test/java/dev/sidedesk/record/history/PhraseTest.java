package dev.sidedesk.record.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhraseTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 left      | Row 1 1 left.      | true
          1 left      | 11 left            | false
          5 kg        | 2.5 kg             | false
          Total: $12  | TOTAL:$12.         | true
          Total: $12  | Total: $120        | false
          Total: $12  | Total: $12.50      | false
          Saved       | Unsaved changes    | false
          1 item      | 1 items            | false
          *Added      | AddAdded           | true
          Order * ok  | Order #7, (a+) ok! | true
          保存        | 已保存了           | true
          """)
  void fitsOnlyWholeWordsAndNumbers(String phrase, String page, boolean fits) {
    assertThat(new Phrase(phrase).isIn(page)).isEqualTo(fits);
  }

  @ParameterizedTest
  @CsvSource({"Loaded,Loaded", "Load,Load*", "oaded,*oaded", "oad,*oad*"})
  void aPartThatCutsAWordIsOpenAtThatEnd(String part, String phrase) {
    assertThat(Phrase.partOf("All Loaded now", part).text()).isEqualTo(phrase);
  }
}
