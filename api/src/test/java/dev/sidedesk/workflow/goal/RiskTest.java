package dev.sidedesk.workflow.goal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RiskTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "pay for the order|[SPEND]",
        "buy the fern|[SPEND]",
        "delete the draft|[REMOVE]",
        "fill in the form but do not pay|[]",
        "don't pay, order or delete anything|[]",
        "go to checkout without paying|[]",
        "stop at the Pay button|[]",
        "find the Delete button|[]",
        "open the order history|[]",
        "bitte nicht bezahlen|[]",
        "remove the fern, then pay|[SPEND, REMOVE]"
      })
  void onlyAGoalsOwnWordsAllowARisk(String goal, String risks) {
    assertThat(Risk.askedFor(goal)).hasToString(risks);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Jetzt kaufen|[SPEND]",
        "Payer|[SPEND]",
        "Zapłać|[SPEND]",
        "Löschen|[REMOVE]",
        "Удалить|[REMOVE]",
        "icon-trash|[REMOVE]",
        "Add to cart|[]",
        "Order history|[]",
        "Display|[]"
      })
  void controlsAreJudgedInManyLanguages(String name, String risks) {
    assertThat(Risk.in(name)).hasToString(risks);
  }
}
