package dev.sidedesk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import java.util.List;
import java.util.Random;

/**
 * Seeded mutations of good inputs. {@code -Dfuzz.rounds} makes a longer run of the same sequence.
 */
public final class Fuzz {
  public static final int ROUNDS = Integer.getInteger("fuzz.rounds", 3000);
  private static final List<String> PIECES =
      List.of(
          "\"",
          "'",
          "\\",
          "{",
          "}",
          "[",
          "]",
          "(",
          ")",
          ",",
          ";",
          ":",
          "=",
          "+",
          "-",
          ".",
          "/",
          "$",
          "`",
          "&",
          "|",
          "*",
          " ",
          "\n",
          "\r",
          "\t",
          "\0",
          "\u001b",
          "0",
          "-1",
          "13",
          "32",
          "2147483648",
          "99999999999999999999",
          "1e999999999",
          "null",
          "true",
          "é",
          "İ",
          "٣",
          "😀",
          "\ud83d",
          "\uFEFF");

  /** What must hold for any input. It may refuse one with a {@link Failure}. */
  public interface Property {
    void check(String input) throws Exception;
  }

  private Fuzz() {}

  public static void texts(List<String> seeds, Property property) {
    Random random = new Random(seeds.hashCode());
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String input = mutated(seeds, random);
      try {
        property.check(input);
        accepted++;
      } catch (Failure refused) {
        assertThat(refused.getMessage()).isNotBlank();
      } catch (Exception | AssertionError | StackOverflowError e) {
        throw new AssertionError("On " + Json.write(Json.array(List.of(Text.cut(input, 400)))), e);
      }
    }
    assertThat(accepted).as("inputs that got past the first check").isGreaterThan(ROUNDS / 100);
  }

  private static String mutated(List<String> seeds, Random random) {
    StringBuilder text = new StringBuilder(seeds.get(random.nextInt(seeds.size())));
    for (int changes = random.nextInt(4); changes > 0; changes--) {
      int from = random.nextInt(text.length() + 1);
      int to = Math.min(text.length(), from + random.nextInt(4));
      String other = seeds.get(random.nextInt(seeds.size()));
      text.replace(
          from,
          to,
          switch (random.nextInt(40) / 8 + random.nextInt(100) / 99 * 10) {
            case 0 -> "";
            case 1 -> other.substring(random.nextInt(other.length()));
            case 2 -> Character.toString(random.nextInt(256));
            case 3, 4 -> PIECES.get(random.nextInt(PIECES.size()));
            default -> text.substring(from, to).repeat(3000);
          });
    }
    return text.toString();
  }
}
