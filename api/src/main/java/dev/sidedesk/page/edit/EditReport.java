package dev.sidedesk.page.edit;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.state.Document;
import dev.sidedesk.tab.StepContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a wait's verdicts into its reply, and fails it where one is bad. */
record EditReport(
    StepContext step,
    PageEvidence page,
    ServerEvidence server,
    Document document,
    boolean swapped) {
  private static final String NOT_RELOADED =
      " The page is the answer to a form, so it was not reloaded: that would send the form again. \"url\" loads an address without it.";

  /** A phrase that an edit removed, which the page still shows with nothing in its place. */
  static Optional<String> stillShown(Edit edit, PageEvidence page) {
    return edit.phrases().addedIn(page.shownWords())
        ? Optional.empty()
        : edit.phrases().leftIn(page.shownWords());
  }

  void write(List<Edit> edits, List<Verdict> verdicts, boolean allChanged) {
    Map<String, List<Edit>> byState = new LinkedHashMap<>();
    for (int i = 0; i < edits.size(); i++) {
      String state =
          switch (verdicts.get(i)) {
            case Verdict.Live _ -> "live";
            case Verdict.Stale _, Verdict.Unrendered _ -> "not_live";
            case Verdict.Unused _ -> "not_loaded";
            case Verdict.Unknown _ -> "unknown";
          };
      byState.computeIfAbsent(state, _ -> new ArrayList<>()).add(edits.get(i));
      step.reply()
          .fields()
          .withArrayProperty("edits")
          .addObject()
          .put("path", edits.get(i).file().name())
          .put("state", state);
    }
    long changed = edits.stream().mapToLong(Edit::changed).min().orElse(0);
    if (byState.get("live") instanceof List<Edit> live) sayLive(live, changed);
    if (byState.get("unknown") instanceof List<Edit> unknown)
      sayUnknown(unknown, verdicts, changed);
    if (page.documentTime() > changed && document.lost.time() > changed)
      step.reply().say("The reload lost " + document.lost.what() + ".");
    for (int i = 0; i < edits.size(); i++) {
      String why =
          switch (verdicts.get(i)) {
            case Verdict.Stale stale -> stale.why();
            case Verdict.Unrendered _ -> "the server has it, but has not rendered the page since";
            case Verdict.Live _, Verdict.Unused _, Verdict.Unknown _ -> "";
          };
      if (!why.isEmpty())
        throw new Failure(
            ErrorCode.NOT_LIVE,
            edits.get(i).file().name()
                + " is not live: "
                + why
                + "."
                + (swapped ? NOT_RELOADED : ""));
    }
    if (!(byState.get("not_loaded") instanceof List<Edit> unused)) return;
    String sentence =
        "This page does not use "
            + names(unused)
            + (server.isLocal()
                ? ", and no server has loaded " + (unused.size() == 1 ? "it." : "them.")
                : ".");
    // Nobody wants a deleted file to be used.
    if ((!allChanged || byState.size() == 1)
        && unused.stream().anyMatch(edit -> edit.file().exists()))
      throw new Failure(ErrorCode.NOT_LOADED, sentence + " Import it, or open a page that does.");
    step.reply().say(sentence);
  }

  private static String names(List<Edit> edits) {
    return Text.join(
        ", ", edits, edit -> edit.file().name() + (edit.file().exists() ? "" : " (deleted)"));
  }

  private void sayLive(List<Edit> live, long changed) {
    boolean reloaded = page.documentTime() >= changed;
    String how =
        reloaded
            ? " after a reload"
            : swapped
                ? " by swapping the style sheets"
                : page.loads().stream().anyMatch(load -> load.time() >= changed)
                        || page.isUpdatedSince(changed)
                    ? " by hot update"
                    : " already";
    step.did(
        "Live" + how + ": " + names(live) + ".", "Saw " + Text.line(names(live), 60) + " go live");
    if (!reloaded)
      live.stream()
          .flatMap(edit -> stillShown(edit, page).stream())
          .findFirst()
          .ifPresent(old ->
              step.reply()
                  .say(
                      "The page still shows "
                          + Text.quote(old, 60)
                          + ". A hot update keeps state, such as a default that was already set; \"go\": \"reload\" starts it afresh."));
  }

  private void sayUnknown(List<Edit> unknown, List<Verdict> verdicts, long changed) {
    String doubt =
        verdicts.stream()
            .flatMap(verdict ->
                verdict instanceof Verdict.Unknown(String why) && !why.isEmpty()
                    ? Stream.of(why)
                    : Stream.empty())
            .findFirst()
            .orElse(
                server.isProbed()
                    ? "no server has loaded this version yet, and nothing that the page received shows it"
                    : "nothing that the page received shows this version");
    String printed = server.printedSince(changed);
    step.reply()
        .say(
            "Cannot tell whether "
                + names(unknown)
                + (unknown.size() == 1 ? " is" : " are")
                + " live: "
                + doubt
                + "."
                + (swapped
                    ? NOT_RELOADED
                    : page.documentTime() > changed ? " The page was reloaded." : "")
                + " Check its effect."
                + (printed.isEmpty() ? "" : "\nPrinted since the edit: " + printed));
  }
}
