package dev.sidedesk.workflow.flow;

import dev.sidedesk.base.Text;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.engine.SessionFolders;
import dev.sidedesk.tab.TabOwner;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tabs of one replay, by the flow's names for them. */
final class ReplayTabs {
  /**
   * One tab.
   *
   * @param engine the one that it started on; Chromium's is replaced only after a crash
   */
  record Entry(PageTab page, Optional<PageEngine> engine, ViewChange.History history) {}

  private final TabOwner owner;
  private final String throwaway = SessionFolders.THROWAWAY + Text.token();
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  ReplayTabs(TabOwner owner) {
    this.owner = owner;
  }

  /**
   * A fresh session of this replay's, for a name in the flow. A flow cannot reach the owner's own
   * by naming one.
   */
  String session(String name) {
    return throwaway + (name.isEmpty() ? "" : "-" + Text.digest(name).substring(0, 8));
  }

  Entry add(String name, PageTab page) {
    Entry entry = new Entry(page, page.engine(), new ViewChange.History());
    entries.put(name, entry);
    return entry;
  }

  Optional<Entry> find(String name) {
    return Optional.ofNullable(entries.get(name));
  }

  /** A popup of this tab that has no name yet. */
  Optional<PageTab> newPopupOf(PageTab opener) {
    return unnamed().filter(page -> page.wasOpenedBy(opener)).reduce((_, later) -> later);
  }

  private Stream<PageTab> unnamed() {
    return owner.tabs().stream()
        .filter(PageTab.class::isInstance)
        .map(PageTab.class::cast)
        .filter(page -> entries.values().stream().noneMatch(entry -> entry.page().equals(page)));
  }

  /** Whether a tab has lost its Chromium, and with that whatever the steps had done. */
  boolean haveCrashed() {
    return entries.values().stream()
        .anyMatch(entry ->
            !entry.page().isClosed()
                && !entry.page().probe(true).hasClosedItself()
                && entry.engine().isPresent()
                && (entry.page().engine().isEmpty()
                    || (!entry.page().engine().equals(entry.engine())
                        && entry.page().engine().get().getClass()
                            == entry.engine().get().getClass())));
  }

  /** Closes them and their popups, and any that a cancelled call was still opening, except one. */
  void closeAllBut(@Nullable PageTab kept) {
    Stream.concat(
            entries.values().stream().map(Entry::page),
            unnamed()
                .filter(page ->
                    page.session().startsWith(throwaway)
                        || entries.values().stream()
                            .anyMatch(entry -> page.wasOpenedBy(entry.page()))))
        .filter(page -> !page.equals(kept) && !page.isClosed())
        .toList()
        .forEach(page -> owner.close(page, "its replay ended"));
  }
}
