package dev.sidedesk.page.edit;

import dev.sidedesk.base.Text;
import dev.sidedesk.page.net.DevTraffic;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.report.SourceMaps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the words of an edit in what a page has received, where no copy of the file is. */
final class EditTraces {
  private final PageEvidence evidence;
  private final DevTraffic traffic;
  private final ProjectTree tree;
  private final Map<Long, String> before = new HashMap<>();
  private final Map<Exchange, Boolean> alone = new HashMap<>();

  EditTraces(PageEvidence evidence, DevTraffic traffic, ProjectTree tree) {
    this.evidence = evidence;
    this.traffic = traffic;
    this.tree = tree;
  }

  private String renderedSince(Edit edit) {
    return Text.join(
        "",
        evidence.loads().stream()
            .filter(load -> !load.isScript() && load.time() >= edit.changed())
            .toList(),
        evidence::wordsOf);
  }

  private String renderedBefore(Edit edit) {
    return before.computeIfAbsent(
        edit.changed(),
        time ->
            Text.join(
                "",
                traffic.loadsBefore(time).stream()
                    .filter(load -> !load.isScript() && PageEvidence.isLocal(load))
                    .toList(),
                evidence::wordsOf));
  }

  /** How much of the edit is in what the page has received since, and has been applied. */
  Phrases.Shown shown(Edit edit, List<Phrases> others) {
    List<Exchange> fresh =
        evidence.loads().stream()
            .filter(load -> load.time() >= edit.changed() && evidence.content(load).isPresent())
            .toList();
    Set<String> keys = fresh.stream().map(DevTraffic::keyOf).collect(Collectors.toSet());
    // What was not asked for again cannot have lost a phrase, unless a new document has dropped it.
    String kept =
        Text.join(
            "",
            traffic.loadsBefore(edit.changed()).stream()
                .filter(load ->
                    !load.isScript()
                        && PageEvidence.isLocal(load)
                        && !keys.contains(DevTraffic.keyOf(load))
                        && !(evidence.isReloadedSince(edit) && load.type().startsWith("text/css")))
                .toList(),
            evidence::wordsOf);
    String after = renderedSince(edit);
    Phrases.Shown shown =
        after.isBlank()
            ? Phrases.Shown.NONE
            : edit.phrases().shownIn(after + kept, renderedBefore(edit), others);
    List<Rebuilt> bundles = rebuilt(edit);
    if (shown == Phrases.Shown.NONE)
      shown =
          edit.phrases()
              .shownIn(
                  Text.join("", bundles, each -> evidence.wordsOf(each.now())),
                  Text.join("", bundles, each -> evidence.wordsOf(each.before())),
                  others);
    // Where nothing else has changed, a bundle that differs was built from this edit.
    if (shown == Phrases.Shown.NONE
        && edit.file().is(EditedFile.Kind.CODE, EditedFile.Kind.COMPONENT, EditedFile.Kind.STYLE)
        && !evidence.versions().names(edit.file())
        && bundles.stream()
            .anyMatch(each ->
                each.now().isScript() != edit.file().is(EditedFile.Kind.STYLE)
                    && SourceMaps.links(evidence.content(each.now()).orElseThrow().utf8()).isEmpty()
                    && edit.phrases().leftIn(evidence.wordsOf(each.now())).isEmpty()
                    && alone.computeIfAbsent(
                        each.before(),
                        earlier -> tree.isOnlyChange(edit.file().path(), earlier.time()))))
      shown = Phrases.Shown.PART;
    if (shown == Phrases.Shown.NONE
        && bundles.isEmpty()
        && !edit.phrases().addedIn(renderedBefore(edit))
        && others.stream().noneMatch(other -> other.sharesWith(edit.phrases()))
        && fresh.stream()
            .anyMatch(load -> load.isScript() && edit.phrases().replacedIn(evidence.wordsOf(load))))
      shown = Phrases.Shown.PART;
    return shown != Phrases.Shown.NONE && (evidence.isReloadedSince(edit) || evidence.shows(edit))
        ? shown
        : Phrases.Shown.NONE;
  }

  private record Rebuilt(Exchange before, Exchange now) {}

  /**
   * The scripts and style sheets that came with other content since an edit than they had before
   * it.
   */
  private List<Rebuilt> rebuilt(Edit edit) {
    Map<String, Exchange> earlier =
        traffic.loadsBefore(edit.changed()).stream()
            .collect(Collectors.toMap(DevTraffic::keyOf, load -> load));
    return evidence.loads().stream()
        .filter(load -> load.isRoutine() && load.time() >= edit.changed())
        .flatMap(load ->
            Stream.ofNullable(earlier.get(DevTraffic.keyOf(load)))
                .map(old -> new Rebuilt(old, load)))
        .filter(each ->
            evidence.content(each.before()).isPresent()
                && evidence.content(each.now()).isPresent()
                && !evidence.content(each.before()).equals(evidence.content(each.now())))
        .toList();
  }

  /**
   * A phrase that the edit removed, which the server has sent again since with nothing in its
   * place.
   */
  Optional<String> sentAgain(Edit edit) {
    String after = renderedSince(edit);
    return edit.phrases().addedIn(after) ? Optional.empty() : edit.phrases().leftIn(after);
  }
}
