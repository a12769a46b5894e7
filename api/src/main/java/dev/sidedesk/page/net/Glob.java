package dev.sidedesk.page.net;

import java.util.List;

/**
 * A pattern in which {@code *} stands for any text. It never backtracks, as a regular expression
 * would.
 */
public record Glob(List<String> literals) {
  public Glob(String pattern) {
    this(List.of(pattern.split("\\*+", -1)));
  }

  public boolean matches(String text) {
    if (literals.size() == 1) return text.equals(literals.getFirst());
    if (!text.startsWith(literals.getFirst())) return false;
    int from = literals.getFirst().length();
    for (String literal : literals.subList(1, literals.size() - 1)) {
      int at = text.indexOf(literal, from);
      if (at < 0) return false;
      from = at + literal.length();
    }
    return text.length() - literals.getLast().length() >= from && text.endsWith(literals.getLast());
  }
}
