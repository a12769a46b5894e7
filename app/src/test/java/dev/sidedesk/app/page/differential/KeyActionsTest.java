package dev.sidedesk.app.page.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.base.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** What a key does by default, with each kind of control in focus. */
class KeyActionsTest extends OnEachEngine {
  private static final Map<String, List<String>> KEYS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry(
                  "<form><input id=it value=ab><button>Go</button></form>",
                  List.of("Enter", "Tab", "Delete")),
              Map.entry("<form><textarea id=it></textarea></form>", List.of("Enter")),
              Map.entry("<form><button id=it>Go</button></form>", List.of("Enter", "Space")),
              Map.entry(
                  "<form><input id=it type=checkbox><button>Go</button></form>",
                  List.of("Space", "Enter")),
              Map.entry(
                  "<input id=it type=radio name=r checked><input type=radio name=r>",
                  List.of("ArrowDown", "ArrowUp")),
              Map.entry("<input id=it type=range value=5 max=10>", List.of("ArrowRight", "End")),
              Map.entry("<input id=it type=number value=5>", List.of("ArrowUp")),
              Map.entry(
                  "<select id=it><option>a<option>b<option>c</select>", List.of("ArrowDown", "c")),
              Map.entry(
                  "<details><summary id=it>More</summary>x</details>", List.of("Enter", "Space")),
              Map.entry("<a id=it href=#there>Link</a>", List.of("Enter")),
              Map.entry("<dialog><button id=it>In</button></dialog>", List.of("Escape")),
              Map.entry("<div popover><button id=it>In</button></div>", List.of("Escape"))));

  private static final String PAGE =
"""
<main></main><script>
let events = [];
const main = document.querySelector('main');
for (const type of ['click', 'input', 'change', 'submit', 'cancel']) addEventListener(type, event => { events.push(type); if (type === 'submit') event.preventDefault(); }, true);
function next(html) {
  const seen = [[...events], [...main.querySelectorAll('input, textarea, select')].map(each => each.value + (each.checked ? '+' : '')), !!main.querySelector('[open], :popover-open'), main.contains(document.activeElement) && document.activeElement.checkVisibility() && document.activeElement.localName];
  main.innerHTML = html; main.querySelector('dialog')?.showModal(); main.querySelector('[popover]')?.showPopover(); window.it?.focus(); if (window.it?.type === 'text') it.setSelectionRange(0, 0); events = [];
  return seen;
}</script>\
""";

  @Test
  void keysDoTheSameOnBothEngines() {
    server.bodies.put("/keys", PAGE);
    Map<String, String> seen =
        agreed(agent -> {
          go(agent, home() + "/keys");
          ObjectNode all = Json.object();
          String last = "start";
          for (Map.Entry<String, List<String>> control : KEYS.entrySet())
            for (String key : control.getValue()) {
              all.set(last, evaluate(agent, Agent.json("next(%s)", control.getKey())));
              agent.act("`keys`:[%s]", key);
              last = key + " on " + control.getKey();
            }
          return all.set(last, evaluate(agent, "next('')"));
        });
    assertThat(seen.get("Enter on <form><button id=it>Go</button></form>")).contains("submit");
  }
}
