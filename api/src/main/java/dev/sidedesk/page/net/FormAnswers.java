package dev.sidedesk.page.net;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;

/**
 * Which of a tab's documents were answers to forms, so that loading one again would send its form
 * again.
 */
public final class FormAnswers {
  private static final int KEPT = 500;

  /** Each address that was loaded, and whether its first document answered a form. */
  private final SequencedMap<String, Boolean> first = new LinkedHashMap<>();

  private final Set<String> posted = new HashSet<>();
  private boolean showing;

  synchronized void arrived(Exchange document) {
    String address = withoutFragment(document.url());
    showing = !document.method().equals("GET");
    first.putIfAbsent(address, showing);
    if (showing) posted.add(address);
    if (first.size() > KEPT) posted.remove(first.pollFirstEntry().getKey());
  }

  /** Whether the present document is one. */
  public synchronized boolean isShowing() {
    return showing;
  }

  /**
   * Whether an entry of the history may be one. The engines tell only addresses, so of those that
   * were ever posted to, only a first entry that showed the form itself is known not to be.
   */
  public synchronized boolean mayBeAt(List<String> history, int index) {
    List<String> addresses = history.stream().map(FormAnswers::withoutFragment).toList();
    if (index < 0 || index >= addresses.size()) return false;
    String address = addresses.get(index);
    return posted.contains(address)
        && (first.getOrDefault(address, true) || addresses.indexOf(address) < index);
  }

  private static String withoutFragment(String address) {
    return address.replaceFirst("#.*", "");
  }
}
