package dev.sidedesk.workflow.goal;

import dev.sidedesk.security.secret.CredentialShapes;
import java.util.regex.Pattern;

/**
 * Masks what looks like a credential or an account number, in all that a model is sent. It masks
 * more than a file's filter does, since nothing is replayed from it.
 */
public final class Shapes {
  private Shapes() {}

  private static final Pattern SENSITIVE =
      Pattern.compile(
          String.join(
              "|",
              "(?<!\\d)\\d(?:[ -]?\\d){12,18}(?!\\d)",
              "\\b[A-Z]{2}\\d\\d(?: ?[A-Z0-9]{4}){3,7}(?: ?[A-Z0-9]{1,3})?\\b",
              "\\b(?:sk|pk|rk|ghp|gho|ghs|github_pat|glpat|xox[abps]|npm)[-_][\\w-]{12,}",
              "\\b(?:AKIA|ASIA|AIza)[\\w-]{12,}",
              "\\beyJ[\\w-]{8,}\\.[\\w.-]{8,}",
              "(?s:-----BEGIN [A-Z ]*KEY-----.*?(?:-----END [A-Z ]*KEY-----|\\z))",
              "(?<=(?i:bearer) )[\\w.~+/=-]{12,}",
              "(?<=(?i:token|key|secret|password|code)=)[^&\\s\"]{6,}",
              "(?<=://)[^/\\s:@]{1,64}:[^/\\s@]{1,128}(?=@)",
              "(?<=(?i:cvc|cvv|security code)\" = \")\\d{3,4}",
              "\\b(?=\\w{0,80}\\d)(?=\\w{0,80}[A-Za-z])\\w{32,}"));

  public static String mask(String text) {
    return SENSITIVE
        .matcher(CredentialShapes.replace(text, CredentialShapes.find(text), _ -> "(masked)"))
        .replaceAll("(masked)");
  }
}
