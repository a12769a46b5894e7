package dev.sidedesk.page.state;

import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.net.Traffic;

/** All that outlives a tab's calls and engines. */
public record PageState(
    Document document,
    PageLog log,
    Traffic traffic,
    Announcements announcements,
    DialogPolicy dialogs,
    FileChooser chooser,
    Popups popups,
    Attribution attribution,
    AgentClipboard clipboard) {
  public static PageState of(Network network, PageLog log, AgentClipboard clipboard) {
    return new PageState(
        new Document(),
        log,
        new Traffic(network, log),
        new Announcements(),
        new DialogPolicy(),
        new FileChooser(),
        new Popups(),
        new Attribution(),
        clipboard);
  }

  public EngineNeeds needs() {
    return log.needs();
  }

  /** Whether the page is the answer to a form, which a reload would send again. */
  public boolean answersForm() {
    return traffic.dev().formAnswers().isShowing();
  }

  public Network network() {
    return traffic.network();
  }

  /** The address, with a project file's as its path. */
  public String shownAddress() {
    return network().shown(document.address());
  }

  public boolean neverLoaded() {
    return document.url.equals("about:blank") && !document.loading;
  }
}
