package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.report.Outline;
import dev.sidedesk.page.script.Frames;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The outline, what a goal's guards need to know of its controls, and whether the page is the
 * answer to a form.
 */
public record Survey(String outline, List<JsonNode> controls, boolean answersForm) {
  private record Controls(List<JsonNode> controls) {}

  static Survey of(Frames frames, boolean answersForm) {
    String outline = Outline.of(frames).withoutFocus();
    List<String> refs =
        Pattern.compile("(?m)^ *(e\\d+) ")
            .matcher(outline)
            .results()
            .map(found -> found.group(1))
            .toList();
    List<JsonNode> controls =
        frames.inAll("survey", Json.object().set("refs", Json.array(refs)), Controls.class).stream()
            .flatMap(answer -> answer.value().controls().stream())
            .toList();
    return new Survey(outline, controls, answersForm);
  }
}
