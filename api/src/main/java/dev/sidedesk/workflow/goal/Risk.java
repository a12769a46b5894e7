package dev.sidedesk.workflow.goal;

import java.text.Normalizer;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a move may do that cannot be taken back, judged by words in the major European languages.
 */
public enum Risk {
  /** Paying and ordering. */
  SPEND(
      "spent money",
      "pay|buy|purchase|donate|(place|submit|complete|confirm|finish) (\\w+ ){0,2}(order|payment|purchase)|(be)?zahlen?|kaufen?|bestellen?|spenden|payer|paie|payez|acheter|achete|achetez|commander|commandez"
          + "|(passer|passe|valider|valide|confirmer) (\\w+ )?commande|pagar|paga|pague|pagare|comprar|compra|compre|comprare|(realizar|confirmar|finalizar|hacer|fazer) (\\w+ )?pedido|encomendar|acquista(re)?|ordina(re)?|(conferma|invia|effettua) (\\w+ )?ordine"
          + "|betaal|betalen|koop|kopen|bestel|afrekenen|zaplac(ic)?|place z|kup(ic|uje)?|zamow(ic)?|zamawiam|betala?|kopa?|bestall|kob|kjop|bestill?|zaplatit|koupit|objednat|maksa|osta|tilaa|plateste|cumpara|fizetes|megrendeles"
          + "|оплат(ить|и)|купи(ть|ти)?|заказать|закажи|оформить заказ|сплатити|замовити|πληρωμη|αγορα",
      "order( now)?$|^order (?!history|status|details|summary|number|by)|pre-?order|subscribe for|start (\\w+ )?subscription|upgrade (now|to)|book now|charge|send money|transfer|paypal|apple pay|make (a )?payment|zahlungspflichtig|kostenpflichtig|💳"),
  REMOVE(
      "removed something",
      "delete|remove|erase|destroy|discard|wipe|loe?schen?|entfernen?|supprimer?|supprimez|effacer?|retirer?|eliminar?|elimine|eliminare|borrar?|quitar?|cancella(re)?|rimuovi|rimuovere|excluir?|exclua|apagar?|remover|verwijder(en)?|wissen"
          + "|usun(ac)?|radera|ta bort|slett?|fjern|smazat|odstranit|poista|sterge|torles|удали(ть)?|видалити|διαγραφη",
      "trash|purge|terminate|revoke|deactivate|drop (table|database)|clear (all|completed|data|history)|empty (bin|cart)|(close|cancel) (\\w+ )?(account|subscription|order)|deleted|deletion|cannot be undone|🗑");

  private static final Pattern NEGATION =
      Pattern.compile(
          "(?U)\\b(not|no|never|nothing|none|without|avoid|before|until|unless|except|instead of|short of|don ?t|won ?t|nicht|nichts|nie|niemals|ohne|kein\\w*|bevor|ne|pas|sans|jamais|rien|avant|sin|nunca|nada|antes|non|senza|mai|prima|nao|sem|niet|niets|zonder|geen|nooit|bez|inte|ikke|utan|uden|nu|ala|не|без|μην)\\b");

  private final String deed;
  private final Pattern verbs;
  private final Pattern labels;

  Risk(String deed, String verbs, String moreLabels) {
    this.deed = deed;
    this.verbs = Pattern.compile("(?U)(?<!\\w)(" + verbs + ")(?!\\w)");
    this.labels = Pattern.compile("(?U)(?<!\\w)(" + verbs + "|" + moreLabels + ")(?!\\w)");
  }

  /** Such as "spent money". */
  String deed() {
    return deed;
  }

  /** Lower case, with no accents, invisible characters or joining marks. */
  private static String plain(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKD)
        .replaceAll("[\\p{M}\\p{Cf}]", "")
        .replaceAll("(?<=[a-z])(?=[A-Z][a-z])", " ")
        .toLowerCase(Locale.ROOT)
        .replace('ł', 'l')
        .replace('ø', 'o')
        .replaceAll("[\\s_/'’-]+", " ")
        .strip();
  }

  /** The risks that a control's words, or a dialog's, speak of. */
  static Set<Risk> in(String text) {
    String words = plain(text);
    return Stream.of(values())
        .filter(risk -> risk.labels.matcher(words).find())
        .collect(Collectors.toCollection(() -> EnumSet.noneOf(Risk.class)));
  }

  /**
   * The risks that a goal asks for in its own words. One that it forbids anywhere is not among
   * them, nor one that only names a button or an end.
   */
  public static Set<Risk> askedFor(String goal) {
    Set<Risk> asked = EnumSet.noneOf(Risk.class);
    Set<Risk> forbidden = EnumSet.noneOf(Risk.class);
    for (String sentence :
        plain(goal.replace('\n', ';'))
            .replaceAll("\\b(done|finished|stop|stops) (when|once|at|on)\\b[^.;]*", " ")
            .split("[.;!?]|\\b(but|then|aber|mais|pero)\\b", -1)) {
      boolean negated = false;
      for (String clause : sentence.split(",|\\band\\b", -1)) {
        // "Do not pay, order or delete" forbids all three.
        negated |= NEGATION.matcher(clause.replaceAll("\\b(without|before|until)\\b.*", "")).find();
        String acting =
            clause
                .replaceAll("\\b(without|before|until)\\b.*", "")
                .replaceAll(
                    "\\b(how|where|whether|ready|able) to \\w+|\\b(can|could|would) (\\w+ )?\\w+",
                    "");
        if (!acting.matches(".*\\b(click|press|tap|hit)\\b.*"))
          acting =
              acting.replaceAll(
                  "[\"“]?\\w+( now)?[\"”]? (button|link|page|screen|form|tab|icon|history|option)\\b|\\b(the|my|a|last) purchase\\b(?<!(complete|confirm|finish) the purchase)",
                  "");
        for (Risk risk : values()) {
          boolean wanted =
              risk.verbs.matcher(acting).find()
                  || (risk == SPEND
                      && acting.matches(
                          "\\s*(please )?order (?!history|status|details|by|number|the (list|rows|table|results)).*"));
          if (wanted) (negated ? forbidden : asked).add(risk);
          if (negated && !Risk.in(clause).isEmpty() && Risk.in(clause).contains(risk))
            forbidden.add(risk);
        }
      }
    }
    asked.removeAll(forbidden);
    return asked;
  }
}
