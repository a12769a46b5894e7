package dev.sidedesk.page.handler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidedesk.base.Failure;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          date|2027/3/4|2027-03-04
          date|Thursday, 4th of March 2027|2027-03-04
          date|4. März 2027|2027-03-04
          date|25.03.2027|2027-03-25
          date|03/25/2027|2027-03-25
          date|20270304|2027-03-04
          time|12 a.m.|00:00
          time|9.05|09:05
          time|14:30:15|14:30:15
          datetime-local|Mar 4, 2027 at 2:30 PM|2027-03-04T14:30
          datetime-local|2027-03-04T09:00|2027-03-04T09:00
          month|Sept 2027|2027-09
          week|week 9, 2027|2027-W09\
          """)
  void everydaySpellingsAreRead(String type, String given, String value) {
    assertThat(Dates.normalise(type, given)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({
    "date,03/04/2027",
    "date,3/14/27",
    "date,31 February 2027",
    "date,soon",
    "time,25:00",
    "time,13 pm"
  })
  void doubtfulOnesAreRefused(String type, String given) {
    assertThatThrownBy(() -> Dates.normalise(type, given)).isInstanceOf(Failure.class);
  }
}
