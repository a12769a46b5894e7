package dev.sidedesk.call;

import dev.sidedesk.base.Size;
import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code verify} action. */
@Doc(
    value =
        "Says whether the work is done. It waits until git's changes are live, loads each known page afresh and compares it with how it was, replays the flows, and names the changed lines that nothing has run. The verdict is passed, incomplete or failed.",
    example = "{\"action\":\"verify\"}")
public record VerifyRequest(
    @Doc(
            value =
                "The commit that the changes are taken against. Default HEAD; a branch means its merge base.",
            brief = "Default HEAD")
        @Nullable String base,
    @Doc(
            value = "The flows to replay, or false for none. Default: all.",
            brief = "Names, or [\"false\"]")
        List<String> flows,
    @Doc(
            value =
                "Addresses, paths on the project's server, or project files to visit beside the known pages.",
            brief = "More addresses")
        List<String> pages,
    @Doc("The sizes at which to compare each page. Default 390x844 and 1280x800.") List<Size> sizes,
    @Doc(
            value = "Only keeps the pages as they are now, for later calls to compare with.",
            brief = "Only keep the pages as they are now")
        boolean baseline,
    @Doc(
            value =
                "Writes a README.md for a pull request into this folder, with pictures and a GIF of each flow.",
            brief = "Folder for a report")
        @Nullable String proof,
    @Doc("Lets proof replace a file that Sidedesk did not write, or that was edited since.")
        boolean force,
    @Doc(
            "Seconds for the edits and the pages, after which the rest are named as left out. Default 120.")
        @Nullable Double timeout)
    implements Request {
  public static final VerifyRequest ALL = of(false);
  public static final VerifyRequest BASELINE = of(true);

  private static VerifyRequest of(boolean baseline) {
    return new VerifyRequest(null, List.of(), List.of(), List.of(), baseline, null, false, null);
  }

  public List<Size> sizesOrDefault() {
    return sizes.isEmpty()
        ? List.of(new Size(390, 844), new Size(1280, 800))
        : sizes.stream().distinct().toList();
  }

  public boolean skipsFlows() {
    return flows.size() == 1 && flows.getFirst().equalsIgnoreCase("false");
  }

  /** The flows that were named; empty for all or none. */
  public List<String> namedFlows() {
    return skipsFlows() || (flows.size() == 1 && flows.getFirst().equalsIgnoreCase("true"))
        ? List.of()
        : flows;
  }

  @Override
  public boolean onlyLooks() {
    return false;
  }

  @Override
  public void validate() {
    Step.require(
        base == null || (!base.isBlank() && !base.startsWith("-")),
        "\"base\" is a commit or a branch, such as main.");
    Step.require(sizes.size() <= 4, "\"sizes\" takes up to 4 sizes.");
    sizes.forEach(size -> size.within(new Size(100, 100), new Size(4000, 4000), "A page's size"));
    Step.require(pages.stream().noneMatch(String::isBlank), "\"pages\" takes addresses.");
    Step.require(
        !baseline || (base == null && flows.isEmpty() && proof == null),
        "\"baseline\" goes only with \"pages\", \"sizes\" and \"timeout\".");
    Step.require(!force || proof != null, "\"force\" goes with \"proof\".");
  }
}
