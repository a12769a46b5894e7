package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.sun.webkit.Pasteboard;
import com.sun.webkit.Utilities;
import com.sun.webkit.graphics.WCImageFrame;
import dev.sidedesk.page.state.AgentClipboard;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives WebKit the owner's clipboard, and the person's only while they act. JavaFX would give every
 * page the person's. FX thread only.
 */
final class PageClipboard extends Utilities {
  private final Utilities own = getUtilities();

  /** Before the first copy or paste. */
  static void install() {
    setUtilities(new PageClipboard());
  }

  @Override
  protected Pasteboard createPasteboard() {
    Pasteboard persons = (Pasteboard) Internals.invoke(own, "createPasteboard");
    return new Pasteboard() {
      @Override
      public String getPlainText() {
        return agents().map(AgentClipboard::text).orElseGet(persons::getPlainText);
      }

      @Override
      public String getHtml() {
        return agents().map(AgentClipboard::html).orElseGet(persons::getHtml);
      }

      @Override
      public void writePlainText(String text) {
        write(text, "", () -> persons.writePlainText(text));
      }

      @Override
      public void writeSelection(boolean smart, String text, String html) {
        write(text, html, () -> persons.writeSelection(smart, text, html));
      }

      @Override
      public void writeUrl(String url, String markup) {
        write(url, markup, () -> persons.writeUrl(url, markup));
      }

      @Override
      public void writeImage(WCImageFrame image) {
        write("", "", () -> persons.writeImage(image));
      }
    };
  }

  private static void write(@Nullable String text, @Nullable String html, Runnable forPerson) {
    agents()
        .ifPresentOrElse(
            own -> own.set(requireNonNullElse(text, ""), requireNonNullElse(html, "")), forPerson);
  }

  /** The clipboard of the last active view's owner. Empty while the person acts in a page. */
  private static Optional<AgentClipboard> agents() {
    List<WebViewEngine> all = WebViews.all();
    if (all.stream().noneMatch(WebViewEngine::isAgentCalling)
        && all.stream().anyMatch(WebViewEngine::isPersonActing)) return Optional.empty();
    return WebViews.lastActive()
        .map(view -> view.setup().events().clipboard())
        .or(() -> Optional.of(new AgentClipboard()));
  }

  @Override
  protected com.sun.webkit.PopupMenu createPopupMenu() {
    return (com.sun.webkit.PopupMenu) Internals.invoke(own, "createPopupMenu");
  }

  @Override
  protected com.sun.webkit.ContextMenu createContextMenu() {
    return (com.sun.webkit.ContextMenu) Internals.invoke(own, "createContextMenu");
  }
}
