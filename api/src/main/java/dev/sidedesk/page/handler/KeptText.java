package dev.sidedesk.page.handler;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import java.util.Locale;

/** Judges whether a field holds what was typed. */
final class KeptText {
  private KeptText() {}

  static boolean isKept(Field field, String wanted, Field.Contents held) {
    String kept = held.value();
    if (kept.equals(wanted)
        || (!held.group().isEmpty() && letters(held.group()).equalsIgnoreCase(letters(wanted))))
      return true;
    if (field.traits().secret()
        || (field.kind() != Field.Kind.TEXT && field.kind() != Field.Kind.COLOR)) return false;
    return isMasked(wanted, kept);
  }

  /**
   * A mask may add punctuation, and regroup the digits of a phone or card number. Anything else
   * that is missing changes the meaning.
   */
  private static boolean isMasked(String wanted, String kept) {
    if (!letters(kept).equalsIgnoreCase(letters(wanted))) return false;
    String needed =
        Text.squeeze(wanted.matches("[\\d(+][\\d ()/-]{6,}") ? letters(wanted) : wanted)
            .toLowerCase(Locale.ROOT);
    int at = 0;
    for (char c : kept.toLowerCase(Locale.ROOT).toCharArray()) {
      if (at < needed.length() && needed.charAt(at) == c) at++;
    }
    return at == needed.length();
  }

  private static String letters(String text) {
    return text.replaceAll("[^\\p{L}\\p{N}]", "");
  }

  static Failure failure(PageContext context, Field field, String wanted, String kept) {
    String words =
        field
            + (field.traits().secret()
                ? " kept " + kept.length() + " of " + Text.count(wanted.length(), "character")
                : " kept " + Text.quote(kept, 200) + " of " + Text.quote(wanted, 200));
    context.step().reply().add(Reply.Section.PAGE, "a field did not keep what was typed: " + words);
    return new Failure(ErrorCode.NOT_KEPT, words + ". The page changed or refused the rest.");
  }
}
