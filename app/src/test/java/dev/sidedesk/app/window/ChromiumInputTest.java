package dev.sidedesk.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.Point;
import dev.sidedesk.page.chromium.PageMirror;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.mirror.MirrorView;
import java.util.List;
import java.util.Map;
import javafx.geometry.Point2D;
import javafx.geometry.VerticalDirection;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.InputMethodHighlight;
import javafx.scene.input.InputMethodTextRun;
import javafx.scene.input.KeyCode;
import org.assertj.core.data.Offset;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** A Chromium tab takes the person's input as a browser's window does. */
class ChromiumInputTest extends WithWindow {
  private Node view;

  private void open(String html) {
    agent.engine = "chromium";
    page(
        "<style>select{display:block;width:200px;height:50px}input{box-sizing:border-box}</style><script>seen = []</script>"
            + html);
    view = named("Page w1");
  }

  private void expect(String expression, String value) {
    Awaitility.await().untilAsserted(() -> assertThat(agent.script(expression)).isEqualTo(value));
  }

  private Node row(String text) {
    return find(node ->
        node instanceof ListCell<?> cell
            && cell.getText() != null
            && cell.getText().strip().replace('\u202f', ' ').equals(text));
  }

  private void compose(String unfinished, String committed) {
    List<InputMethodTextRun> runs =
        unfinished.isEmpty()
            ? List.of()
            : List.of(new InputMethodTextRun(unfinished, InputMethodHighlight.UNSELECTED_RAW));
    Fx.run(() ->
        view.fireEvent(
            new InputMethodEvent(
                InputMethodEvent.INPUT_METHOD_TEXT_CHANGED, runs, committed, unfinished.length())));
  }

  @Test
  void keysAreHeldTextIsComposedAtTheCaretAndAPasteReachesItsHandler() {
    open(
        "<div style='height:100px'></div><input id=f value=ab onpaste=\"if (window.takes) { event.preventDefault(); seen.push(event.clipboardData.getData('text/html')) }\"><script>onkeydown = onkeyup = (e) => seen.push(e.type + e.key)</script>");
    person.clickOn(at("Page w1", 150, 125)).press(KeyCode.SHIFT, KeyCode.RIGHT);
    expect("seen", "['keydownShift','keydownArrowRight']");
    person.release(KeyCode.RIGHT, KeyCode.SHIFT);
    expect("seen.slice(2).sort()", "['keyupArrowRight','keyupShift']");
    Point2D corner = at("Page w1", 0, 150);
    TestDesk.until(() ->
        Fx.call(() -> view.getInputMethodRequests().getTextLocation(0)).distance(corner.add(19, 0))
            < 8);

    compose("にほ", "");
    expect("f.value", "'abにほ'");
    compose("", "日本");
    compose("ご", "");
    compose("", "");
    expect("f.value", "'ab日本'");

    Fx.run(() ->
        Clipboard.getSystemClipboard()
            .setContent(Map.of(DataFormat.PLAIN_TEXT, "!", DataFormat.HTML, "<b>!</b>")));
    person.push(KeyCode.SHORTCUT, KeyCode.V);
    expect("f.value", "'ab日本!'");
    agent.script("takes = true");
    person.push(KeyCode.SHORTCUT, KeyCode.V);
    expect("[seen.includes('<b>!</b>'), f.value]", "[true,'ab日本!']");
  }

  @Test
  void everyPickerShowsUnderItsControl() {
    open(
        "<select id=s><optgroup label=Small><option>Moss<option disabled>Fern</optgroup><option hidden>None<option>Palm<option>Pine</select><input id=c type=color><input id=t type=time value=09:00><input id=d list=l><datalist id=l><option>Ivy<option>Oak</datalist>");
    person.clickOn(at("Page w1", 20, 20));
    assertThat(row("Fern").isDisabled()).isTrue();
    assertThat(row("Small").getScene().getWindow().getY())
        .isCloseTo(at("Page w1", 0, 50).getY(), Offset.offset(3.0));
    assertThat(texts()).doesNotContain("None");
    person.clickOn(row("Palm"));
    expect("s.value", "'Palm'");

    person.clickOn(at("Page w1", 20, 75)).clickOn(named("#000000"));
    person.clickOn(at("Page w1", 20, 75)).clickOn(named("#ffffff"));
    expect("c.value", "'#ffffff'");
    person.clickOn(at("Page w1", 188, 125)).clickOn(row("9:30 AM"));
    expect("t.value", "'09:30'");
    person.clickOn(at("Page w1", 50, 175)).clickOn(row("Oak"));
    expect("d.value", "'Oak'");

    person.clickOn(at("Page w1", 400, 20));
    agent.script("s.focus()");
    person.type(KeyCode.SPACE).clickOn(row("Pine"));
    expect("s.value", "'Pine'");
  }

  @Test
  void aNotchGlidesHoverEndsAndFilesAreDropped() {
    open(
        "<div id=zone title=Hint style='height:3000px;width:300px' ondragover='event.preventDefault()' ondrop='event.preventDefault(); event.dataTransfer.files[0].text().then((text) => seen.push(text))'></div><script>steps = []; onwheel = (e) => steps.push(e.deltaY)</script>");
    person.moveTo(at("Page w1", 50, 50));
    expect("zone.matches(':hover')", "true");
    person.scroll(1, VerticalDirection.DOWN);
    expect("[Math.abs(steps.reduce((a, b) => a + b, 0)), steps.length > 1]", "[120,true]");
    person.moveTo(named("Engine"));
    expect("zone.matches(':hover')", "false");

    PageMirror page = (PageMirror) ((MirrorView) view).mirror();
    PageMirror.Dragged file =
        new PageMirror.Dragged(List.of(place.write("note.txt", "dropped")), "");
    for (Point at : List.of(new Point(500, 50), new Point(50, 50)))
      for (PageMirror.DragPhase phase :
          List.of(PageMirror.DragPhase.ENTER, PageMirror.DragPhase.OVER, PageMirror.DragPhase.DROP))
        page.drag(phase, at, file);
    expect("seen", "['dropped']");
    assertThat(agent.tabs()).containsExactly("w1");
  }
}
