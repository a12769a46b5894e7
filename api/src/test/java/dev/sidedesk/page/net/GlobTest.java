package dev.sidedesk.page.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class GlobTest {
  @Test
  void agreesWithARegularExpression() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      String pattern = text(random, "ab**");
      String text = text(random, "ab");
      assertThat(new Glob(pattern).matches(text))
          .as("%s on %s", pattern, text)
          .isEqualTo(text.matches(pattern.replace("*", ".*")));
    }
  }

  private static String text(Random random, String letters) {
    return random
        .ints(random.nextInt(7), 0, letters.length())
        .mapToObj(i -> letters.substring(i, i + 1))
        .collect(Collectors.joining());
  }

  @Test
  @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void manyStarsOnALongPathEnd() {
    Glob glob = new Glob("*/".repeat(20) + "*.png");
    assertThat(glob.matches("/a".repeat(600) + ".gif")).isFalse();
    assertThat(glob.matches("/a".repeat(600) + ".png")).isTrue();
  }
}
