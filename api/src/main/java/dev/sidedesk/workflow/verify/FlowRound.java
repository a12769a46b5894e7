package dev.sidedesk.workflow.verify;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.call.FlowRequest;
import dev.sidedesk.call.VerifyRequest;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Route;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.workflow.flow.FlowFiles;
import dev.sidedesk.workflow.flow.Flows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The replays of one {@code verify}. */
final class FlowRound {
  private final VerifyRequest request;
  private final TabOwner owner;
  private final Comments comments;
  private final Route route;
  private final Call call;
  private final FlowFiles files;
  private final Map<String, List<byte[]>> pictures = new HashMap<>();

  FlowRound(VerifyRequest request, TabOwner owner, Comments comments, Route route, Call call) {
    this.request = request;
    this.owner = owner;
    this.comments = comments;
    this.route = route;
    this.call = call;
    files = new FlowFiles(call.caller().root());
  }

  /** Throws for a name that is no flow's, before anything is done. */
  void check() {
    request.namedFlows().forEach(files::fileOf);
  }

  /** What flows and steps have entered, which a page may now show as data. */
  List<String> typed() {
    return Stream.concat(
            files.names().stream().flatMap(name -> files.typedIn(name).stream()),
            owner.steps().all().stream().map(step -> step.fields().path("type").asText()))
        .map(String::strip)
        .filter(text -> text.length() > 3)
        .distinct()
        .toList();
  }

  /** The failures that the flows let pass. */
  Set<String> known() {
    return files.names().stream()
        .flatMap(name -> files.knownIn(name).stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The last moment at which a step or a flow may have written data. */
  long lastWrite() {
    return files.names().isEmpty()
        ? owner.steps().all().stream().mapToLong(step -> step.time().toEpochMilli()).max().orElse(0)
        : System.currentTimeMillis();
  }

  List<Verification.FlowResult> run(Consumer<String> progress, List<String> notes) {
    if (request.skipsFlows()) return List.of();
    List<String> names = request.namedFlows().isEmpty() ? files.names() : request.namedFlows();
    if (names.isEmpty()) notes.add("The project has no flows, so none was replayed.");
    List<Verification.FlowResult> results = new ArrayList<>();
    for (String name : names) {
      progress.accept("Flow " + (results.size() + 1) + " of " + names.size() + ": " + name);
      results.add(replay(name));
    }
    List<String> serious =
        names.stream()
            .flatMap(name -> files.knownIn(name).stream())
            .filter(failure -> failure.matches("Uncaught.*|.* 5\\d\\d"))
            .distinct()
            .toList();
    if (!serious.isEmpty())
      notes.add(
          "Flows let these pass, as they happened when saved: "
              + VerifyReport.some(serious, 3)
              + ".");
    results.stream()
        .filter(flow ->
            flow.state().equals("skipped")
                || (flow.state().equals("passed") && flow.text().contains(Flows.NO_CHECK)))
        .forEach(flow -> notes.add(flow.text()));
    return results;
  }

  private Verification.FlowResult replay(String name) {
    Path folder = owner.folder().resolve("verify/replay-" + UUID.randomUUID());
    Call part = call.nested(call.caller(), null);
    try {
      part.attempt(
          new Flows(
                  FlowRequest.proving(name, request.proof() == null ? null : folder.toString()),
                  owner,
                  comments,
                  route,
                  part)
              ::run);
      call.deadline().check();
      keepPictures(name, part.reply().fields().at("/flows/0"), folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    JsonNode fields = part.reply().fields();
    // What the last step ran is still in its page. Only a failure's page stays for a look.
    owner
        .find(fields.path("tab").asText())
        .ifPresent(tab -> {
          if (tab instanceof PageTab page) page.takeCoverage();
          if (part.reply().failure() == null) owner.close(tab, "its replay passed");
        });
    if (part.reply().failure() instanceof Failure failure)
      return new Verification.FlowResult(
          name,
          failure.is(ErrorCode.FLOW_FAILED) ? "failed" : "unrun",
          failure.getMessage().startsWith(name)
              ? failure.getMessage()
              : name + ": " + failure.getMessage());
    JsonNode flow = fields.at("/flows/0");
    return new Verification.FlowResult(
        name, flow.path("status").asText(), flow.path("message").asText());
  }

  private void keepPictures(String name, JsonNode flow, Path folder) throws IOException {
    if (!Files.isDirectory(folder)) return;
    List<byte[]> steps = new ArrayList<>();
    try {
      for (JsonNode picture : flow.path("pictures"))
        steps.add(Files.readAllBytes(Path.of(picture.path("path").asText())));
    } finally {
      PrivateFiles.deleteTree(folder);
    }
    pictures.put(name, steps);
  }

  /** The JPEG pictures of each flow's steps, where a proof was asked for. */
  Map<String, List<byte[]>> pictures() {
    return pictures;
  }
}
