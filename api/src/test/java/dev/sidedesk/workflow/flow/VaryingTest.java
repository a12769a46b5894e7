package dev.sidedesk.workflow.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.record.history.Phrase;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VaryingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Order #48213 placed at 12:30 pm      | Order #* placed at *
          Saved 2027-03-04T10:00:00Z           | Saved *
          Opened 3 minutes ago by ada          | Opened * by ada
          Commit 9f2c41d is live               | Commit * is live
          Built in 312 ms on March 4, 2027     | Built in * on *
          Ticket AB-1234 was made              | Ticket * was made
          Total: $1299.00 for 3 items          | Total: $1299.00 for 3 items
          Page 2 of 14                         | Page 2 of 14
          Your key is kQzR-xTbWnPLsdYvGhJcM    | Your key is *
          Call getUserProfileById first        | Call getUserProfileById first
          An XMLHttpRequest for Wi-Fi-Set-Up   | An XMLHttpRequest for Wi-Fi-Set-Up
          Room 4021 is booked                  | Room 4021 is booked
          """)
  void whatVariesGoesAndWhatMattersOrWasTypedStays(String text, String saved) {
    assertThat(Varying.inText(text, List.of("4021"))).isEqualTo(saved);
    assertThat(new Phrase(saved).isIn("Header " + text + " footer")).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          http://localhost:3000/orders/481?token=abc                   | /orders/*
          http://localhost/u/0e7d3c1a-1111-4222-8333-944455556666/edit | /u/*/edit
          http://localhost/#/cart/7?x=1                                | /#/cart/*
          http://localhost/back#access_token=abc                       | /back
          http://localhost/api/v2/users                                | /api/v2/users
          http://localhost/interaction/VOG6a-bvhfXAibSYwgmQW           | /interaction/*
          http://localhost/rpc/UpdateUserProfile                       | /rpc/UpdateUserProfile
          http://localhost/wiki/How-To-Water-Ferns                     | /wiki/How-To-Water-Ferns
          """)
  void anAddressKeepsItsRoute(String address, String saved) {
    assertThat(Varying.inPath(address)).isEqualTo(saved);
    assertThat(Varying.isPath(address, saved)).isTrue();
    assertThat(Varying.isPath("http://localhost/login", saved)).isFalse();
  }

  @Test
  void nearlyEveryRandomIdGoes() {
    Random random = new Random(1);
    byte[] bytes = new byte[16];
    int kept = 0;
    for (int i = 0; i < 2000; i++) {
      random.nextBytes(bytes);
      String id = Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
      if (!Varying.inPath("http://localhost/s/" + id).equals("/s/*")) kept++;
    }
    assertThat(kept).isLessThan(20);
  }
}
