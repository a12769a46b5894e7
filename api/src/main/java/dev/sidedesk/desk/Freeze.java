package dev.sidedesk.desk;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.desk.owner.Owner;
import java.util.List;
import java.util.Optional;

/**
 * What each owner is told when WebView's thread is stuck and the desk restarts. Only the owner of
 * the page that did it is blamed.
 *
 * @param seconds how long the thread was held
 */
record Freeze(List<Owner> owners, int seconds) {
  private Optional<String> tabOf(String owner) {
    return owners.stream()
        .filter(each -> each.name().equals(owner))
        .findFirst()
        .flatMap(Owner::frozeDesk);
  }

  /** Completes "The desk restarted because". */
  String reasonFor(String owner) {
    String held = " for more than " + seconds + " s";
    if (tabOf(owner).orElse(null) instanceof String tab)
      return "a page's script, in "
          + tab
          + ", ran"
          + held
          + " without a pause, and WebView cannot stop one";
    return owners.stream().anyMatch(each -> each.frozeDesk().isPresent())
        ? "a tab of another project froze it" + held + ", which is no fault of your pages"
        : "WebView was stuck" + held + ", and it cannot tell in which tab";
  }

  Failure failureFor(String owner) {
    Optional<String> tab = tabOf(owner);
    return new Failure(
        tab.isPresent() ? ErrorCode.FROZEN : ErrorCode.INTERRUPTED,
        "The desk is restarting because "
            + reasonFor(owner)
            + ". Terminals keep running and pages keep their ids. This call may have had part of its effect, and is not run again. "
            + tab.map(id -> "Fix the script (an endless loop?), then use " + id + " again.")
                .orElse("Look before repeating it."));
  }
}
