package dev.sidedesk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import java.util.List;
import java.util.Random;
import java.util.Set;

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

  /** What must hold for a value. Anything that it throws fails the test, a {@link Failure} too. */
  public interface Property<T> {
    void check(T value) throws Exception;
  }

  /** Reads an input, or refuses it. */
  public interface Parser<T> {
    T parse(String input) throws Exception;
  }

  private Fuzz() {}

  /** Holds a property to the seeds and their mutations. None may be refused. */
  public static void texts(List<String> seeds, Property<String> property) {
    parsed(seeds, Set.of(), input -> input, property);
  }

  /**
   * Holds a property to all that a parser accepts. The parser must accept every seed and some
   * mutations, and may refuse the others only with one of these codes.
   */
  public static <T> void parsed(
      List<String> seeds, Set<ErrorCode> refusals, Parser<T> parser, Property<T> property) {
    Random random = new Random(seeds.hashCode());
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String input = round < seeds.size() ? seeds.get(round) : mutated(seeds, random);
      try {
        T value;
        try {
          value = parser.parse(input);
        } catch (Failure refused) {
          assertThat(seeds).as("refused: %s", refused.getMessage()).doesNotContain(input);
          assertThat(refusals).as(refused.getMessage()).contains(refused.code());
          assertThat(refused.getMessage()).isNotBlank();
          continue;
        }
        property.check(value);
        if (!seeds.contains(input)) accepted++;
      } catch (Exception | AssertionError | StackOverflowError e) {
        throw new AssertionError("On " + Json.write(Json.array(List.of(Text.cut(input, 400)))), e);
      }
    }
    assertThat(accepted).as("mutations that the parser accepted").isGreaterThan(ROUNDS / 200);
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
