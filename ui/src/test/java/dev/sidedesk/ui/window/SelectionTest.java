package dev.sidedesk.ui.window;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabDriver;
import dev.sidedesk.tab.TabOwner;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class SelectionTest {
  private final List<Tab> open = new ArrayList<>();
  private final List<TabOwner> kept = new ArrayList<>();
  private final TabOwner shop = project();
  private final TabOwner blog = project();
  private final Tab a = tab("a", shop);
  private final Tab b = tab("b", shop);
  private final Tab c = tab("c", shop);
  private final Tab post = tab("post", blog);
  private final Selection<TabOwner> selection =
      new Selection<>(Tab::owner, kept::contains, _ -> new TabLayout());

  @SuppressWarnings("ReferenceEquality") // It is the proxy's own equals.
  private TabOwner project() {
    return (TabOwner)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {TabOwner.class},
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "tabs" -> open.stream().filter(tab -> tab.owner().equals(self)).toList();
                  case "equals" -> self == arguments[0];
                  case "hashCode" -> System.identityHashCode(self);
                  case "toString" -> "a project";
                  default -> throw new UnsupportedOperationException(method.getName());
                });
  }

  private Tab tab(String id, TabOwner owner) {
    Tab tab =
        new Tab(id, Kind.TERMINAL, owner) {
          @Override
          protected String ownTitle() {
            return id;
          }

          @Override
          protected boolean isWorking() {
            return false;
          }

          @Override
          protected void release() {}

          @Override
          public int errors() {
            return 0;
          }

          @Override
          public OptionalInt exitCode() {
            return OptionalInt.empty();
          }

          @Override
          public String detail() {
            return "";
          }

          @Override
          public TabDriver drive(Interaction interaction, Call call) {
            throw new UnsupportedOperationException();
          }

          @Override
          public ObjectNode saved() {
            return Json.object();
          }
        };
    open.add(tab);
    return tab;
  }

  private void close(Tab... tabs) {
    open.removeAll(List.of(tabs));
    selection.update(List.of(shop, blog), open, true);
  }

  private String layout() {
    return selection.columns().stream()
        .map(column -> column.stream().map(Tab::id).toList())
        .toList()
        .toString();
  }

  @Test
  void onlyAVisibleWindowIsFilled() {
    selection.update(List.of(shop, blog), open, false);
    assertThat(selection.project()).isEmpty();
    selection.update(List.of(shop, blog), open, true);
    assertThat(selection.current()).contains(a);
    assertThat(selection.project()).contains(shop);
  }

  @Test
  void aSplitGoesBesideOrBelowTheCurrentTab() {
    selection.show(a);
    selection.split(b, false);
    selection.split(c, true);
    selection.split(post, false);
    selection.split(b, true);
    assertThat(layout()).isEqualTo("[[a, c], [post], [b]]");
    assertThat(selection.current()).contains(a);
    selection.setCurrent(c);
    selection.unsplit();
    assertThat(layout()).isEqualTo("[[c]]");
  }

  @Test
  void aTabTakesTheCurrentPaneUnlessItIsShown() {
    selection.show(a);
    selection.split(b, false);
    selection.show(b);
    assertThat(layout()).isEqualTo("[[a], [b]]");
    selection.show(c);
    assertThat(layout()).isEqualTo("[[a], [c]]");
  }

  @Test
  void eachProjectKeepsItsPanesAndItsCurrentTab() {
    selection.show(a);
    selection.split(b, false);
    selection.show(b);
    selection.show(post);
    assertThat(layout()).isEqualTo("[[post]]");
    assertThat(selection.project()).contains(blog);
    selection.showProject(shop);
    assertThat(layout()).isEqualTo("[[a], [b]]");
    assertThat(selection.current()).contains(b);
  }

  @Test
  void closingAPaneLeavesTheOtherCurrent() {
    selection.show(a);
    selection.split(b, false);
    close(a);
    assertThat(layout()).isEqualTo("[[b]]");
    assertThat(selection.current()).contains(b);
  }

  @Test
  void closingTheShownTabStaysInItsProjectWhileThatHasOne() {
    selection.show(a);
    close(a);
    assertThat(selection.current()).contains(c);
    close(b, c);
    assertThat(selection.current()).contains(post);
    close(post);
    assertThat(selection.project()).isEmpty();
  }

  @Test
  void aKeptProjectIsShownWithoutATabAndGetsItsNextOne() {
    kept.add(blog);
    selection.show(post);
    close(post);
    assertThat(selection.current()).isEmpty();
    assertThat(selection.project()).contains(blog);
    Tab draft = tab("draft", blog);
    selection.update(List.of(shop, blog), open, true);
    assertThat(selection.current()).contains(draft);
  }

  @Test
  void showingAProjectShowsItsNewestTab() {
    selection.show(post);
    selection.showProject(shop);
    selection.update(List.of(shop, blog), open, true);
    assertThat(layout()).isEqualTo("[[c]]");
  }

  @Test
  void theCycleStartsAfterTheCurrentTabInEitherDirection() {
    assertThat(selection.cycle(open)).containsExactly(a, b, c, post);
    selection.show(b);
    assertThat(selection.cycle(open)).containsExactly(c, post, a, b);
    assertThat(selection.cycle(open.reversed())).containsExactly(a, post, c, b);
  }
}
