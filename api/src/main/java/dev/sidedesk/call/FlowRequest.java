package dev.sidedesk.call;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.operation.Binder;
import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Names;
import dev.sidedesk.call.operation.SameAs;
import dev.sidedesk.call.operation.Step;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code flow} action. */
@Doc(
    value =
        "Saves what was done in a page as a flow, replays flows with no model, or exports one as a Playwright test. With no field it lists them.",
    example = "{\"action\":\"flow\",\"save\":\"checkout\",\"tab\":\"w1\"}")
public record FlowRequest(
    @Doc(
            value =
                "Writes the steps of tab to .sidedesk/flows/NAME.json, with their effects as expectations.",
            brief = "Name; needs tab")
        @Nullable String save,
    @Doc("The page whose steps to save.") @Nullable String tab,
    @Doc(
            value =
                "Several pages whose steps to save as one flow, such as those of two users. Popups come along by themselves.",
            brief = "Several, as one flow")
        List<String> tabs,
    @Doc(value = "Saves only so many of the last steps.", brief = "So many steps")
        @Nullable Integer last,
    @Doc(
            value =
                "The flows to replay, by name. A comment's id replays the steps that led to it.",
            brief = "Names, or a comment's id")
        List<String> run,
    @Doc("Replays every flow of the project.") boolean all,
    @Doc(
            value =
                "Replays on this origin in place of this checkout's server, or of the saved one.",
            brief = "Another origin")
        @Nullable String url,
    @Doc("Replays in this session in place of a fresh one.") @Nullable String session,
    @SameAs(Emulate.class) @Nullable String engine,
    @Doc("Seconds that a step's target and its effects may take. Default 5.")
        @Nullable Double timeout,
    @Doc(
            value = "Writes a Markdown page with a picture for each step into this folder.",
            brief = "Folder for a page of pictures")
        @Nullable String proof,
    @Doc("Writes the results to this file as JUnit XML.") @Nullable String junit,
    @Doc(value = "Writes this flow to path as a Playwright test.", brief = "Name; needs path")
        @Nullable String export,
    @Doc("The file for export.") @Nullable String path,
    @Doc(
            value =
                "Lets export, proof or junit replace a file that Sidedesk did not write, or that was edited since.",
            brief = "Replace another's file")
        boolean force,
    @Doc(
            value =
                "Has a comment's replay send the person's successful writes again. Without it they are answered from the record.",
            brief = "Resend a comment's writes")
        boolean writes)
    implements Request {
  public static final FlowRequest LIST = of(null, null, List.of());

  public static FlowRequest saving(String name, String tab) {
    return of(name, tab, List.of());
  }

  /** A replay that writes its pictures into a folder, if one is given. */
  public static FlowRequest proving(String name, @Nullable String folder) {
    ObjectNode call = Json.object().put("run", name);
    return Binder.bind(FlowRequest.class, folder == null ? call : call.put("proof", folder));
  }

  public static FlowRequest exporting(String name, String path) {
    return Binder.bind(FlowRequest.class, Json.object().put("export", name).put("path", path));
  }

  public static FlowRequest running(String name) {
    return of(null, null, List.of(name));
  }

  private static FlowRequest of(@Nullable String save, @Nullable String tab, List<String> run) {
    return new FlowRequest(
        save, tab, List.of(), null, run, false, null, null, null, null, null, null, null, null,
        false, false);
  }

  /** The ids from {@code tab} and {@code tabs}. */
  public List<String> ids() {
    return Stream.concat(Stream.ofNullable(tab), tabs.stream()).distinct().toList();
  }

  public boolean runs() {
    return all || !run.isEmpty();
  }

  @Override
  public boolean onlyLooks() {
    return save == null && export == null && !runs();
  }

  /** The files and folders that the caller asks to have written. */
  public List<String> outputs() {
    return Stream.<@Nullable String>of(proof, junit, path).filter(Objects::nonNull).toList();
  }

  @Override
  public void validate() {
    Step.require(
        Stream.of(save != null, !run.isEmpty(), all, export != null).filter(given -> given).count()
            <= 1,
        "Give one of \"save\", \"run\", \"all\" and \"export\".");
    Step.require(
        (save != null) == !ids().isEmpty() && (save != null || last == null),
        "To save a flow, give \"save\" with \"tab\" or \"tabs\", and optionally \"last\".");
    Step.require(
        (export != null) == (path != null), "To export a flow, give \"export\" with \"path\".");
    Step.require(
        runs()
            || Stream.<@Nullable Object>of(url, session, engine, timeout, proof, junit)
                .allMatch(Objects::isNull),
        "\"url\", \"session\", \"engine\", \"timeout\", \"proof\" and \"junit\" need \"run\" or \"all\".");
    Step.require(
        !force || !outputs().isEmpty(), "\"force\" goes with \"export\", \"proof\" or \"junit\".");
    Step.require(
        !writes || run.stream().anyMatch(name -> name.matches("c\\d+")),
        "\"writes\" goes with \"run\" and a comment's id.");
    Step.require(last == null || last > 0, "\"last\" is at least 1.");
    Step.require(
        save == null || !save.matches("c\\d+"),
        "Such a name stands for a comment's steps. Choose another.");
    Names.checkPath("save", save);
    Names.checkPath("export", export);
    Names.check("session", session);
    run.forEach(name -> Names.checkPath("run", name));
  }
}
