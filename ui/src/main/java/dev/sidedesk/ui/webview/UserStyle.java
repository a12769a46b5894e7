package dev.sidedesk.ui.webview;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.webkit.WebPage;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/**
 * A view's user style sheet: a browser's defaults, and the page's WOFF2 faces. WebKit drops a
 * source marked {@code format("woff2")} unread, and editing the page's own sheet would break its
 * integrity hash. FX thread only.
 */
final class UserStyle {
  private static final Pattern FACE = Pattern.compile("(?i)@font-face\\s*\\{[^{}]*}");
  private static final Pattern HINT =
      Pattern.compile("(?i)\\s*format\\(\\s*['\"]?(woff2|\\w+-variations)['\"]?\\s*\\)");
  private static final Pattern WEIGHT_RANGE =
      Pattern.compile("(?i)font-weight\\s*:\\s*\\d+\\s+\\d+\\s*;?");
  private static final Pattern SOURCE =
      Pattern.compile("(?i)url\\(\\s*['\"]?(?!data:)([^'\")]+)['\"]?\\s*\\)");

  /** WebKit's controls are serif here. selects.js adds a drop-down's arrow, and the room for it. */
  private static final String CONTROLS =
      "button, input, select { font-family: sans-serif; font-size: 13.333px } textarea { font-family: monospace; font-size: 13.333px }  select:not([multiple], [size]) { padding: 0; border: 1px solid #767676; border-radius: 2px; background-color: white }";

  /** What scrollbars.js does for sheets. */
  private static final String HIDDEN_SCROLL_BARS =
      "HIDING { scrollbar-width: auto !important } HIDING::-webkit-scrollbar { display: none }"
          .replace(
              "HIDING", ":is([style*='scrollbar-width:none'], [style*='scrollbar-width: none'])");

  private final WebPage page;
  private final String defaults;
  private final Set<String> faces = new LinkedHashSet<>();

  UserStyle(WebPage page, String fontRules) {
    this.page = page;
    defaults = CONTROLS + HIDDEN_SCROLL_BARS + fontRules;
    apply("");
  }

  /** The WOFF2 faces of some CSS, rewritten so that WebKit loads them. Any thread. */
  static List<String> woff2Faces(String css, String address) {
    if (!css.contains("woff2") && !css.contains("-variations")) return List.of();
    HttpUrl base = HttpUrl.parse(address);
    return FACE.matcher(css.replaceAll("(?s)/\\*.*?\\*/", ""))
        .results()
        .map(MatchResult::group)
        .filter(HINT.asPredicate())
        .map(face ->
            SOURCE
                .matcher(HINT.matcher(face).replaceAll(""))
                .replaceAll(source ->
                    Matcher.quoteReplacement(
                        base != null && base.resolve(source.group(1)) instanceof HttpUrl url
                            ? "url(\"" + url + "\")"
                            : source.group())))
        .toList();
  }

  /**
   * True if a face among them is variable. Its range of weights is dropped, so that WebKit asks for
   * synthetic bold.
   */
  boolean add(List<String> more) {
    if (faces.addAll(more.stream().map(face -> WEIGHT_RANGE.matcher(face).replaceAll("")).toList()))
      apply("");
    return more.stream().anyMatch(WEIGHT_RANGE.asPredicate());
  }

  void newDocument() {
    if (faces.isEmpty()) return;
    faces.clear();
    apply("");
  }

  /** Sets the sheet, with some rules for the moment. */
  void apply(String extra) {
    page.setUserStyleSheetLocation(
        "data:text/css;charset=utf-8;base64,"
            + Base64.getEncoder()
                .encodeToString((defaults + extra + String.join("", faces)).getBytes(UTF_8)));
  }
}
