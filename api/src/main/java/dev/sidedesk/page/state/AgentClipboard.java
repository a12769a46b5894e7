package dev.sidedesk.page.state;

/** The one clipboard of an owner's agents, on both engines. It is never the person's. */
public final class AgentClipboard {
  private String text = "";
  private String html = "";

  public synchronized void set(String newText, String newHtml) {
    text = newText;
    html = newHtml;
  }

  public synchronized String text() {
    return text;
  }

  /** Empty where the text has no markup. */
  public synchronized String html() {
    return html;
  }
}
