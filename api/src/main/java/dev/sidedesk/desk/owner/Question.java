package dev.sidedesk.desk.owner;

import dev.sidedesk.tab.Tab;
import java.util.concurrent.CompletableFuture;

/**
 * What an agent asked the person when it handed them a tab. The answer is their words, empty for a
 * plain Done. An {@code approval} is answered with {@link #ALLOW} or anything else.
 */
public record Question(Tab tab, String words, boolean approval, CompletableFuture<String> answer) {
  public static final String ALLOW = "allow";
}
