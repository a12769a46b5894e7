package dev.sidedesk.page.handler;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import java.util.Locale;
import java.util.Optional;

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
    return notKept(
        context,
        field + " kept " + share(field, wanted, kept),
        "The page changed or refused the rest.");
  }

  static Failure failure(PageContext context, Field field, String wanted, Field.Contents held) {
    return held.replaced()
        ? notKept(
            context,
            field + " kept " + share(field, wanted, held.text()),
            "The page replaced the field with a new one while it was filled.")
        : failure(context, field, wanted, held.text());
  }

  /**
   * For a field that went before it had the whole text. {@code last} is what it held, unless its
   * document went too.
   */
  static Failure removed(PageContext context, Field field, String wanted, Optional<String> last) {
    return notKept(
        context,
        field
            + " got "
            + last.map(kept -> share(field, wanted, kept)).orElse("only the start of the text"),
        "The page then removed the field.");
  }

  private static String share(Field field, String wanted, String kept) {
    return field.traits().secret()
        ? kept.length() + " of " + Text.count(wanted.length(), "character")
        : Text.quote(kept, 200) + " of " + Text.quote(wanted, 200);
  }

  private static Failure notKept(PageContext context, String words, String why) {
    context.step().reply().add(Reply.Section.PAGE, "a field did not keep what was typed: " + words);
    return new Failure(ErrorCode.NOT_KEPT, words + ". " + why);
  }
}
