package dev.sidedesk.desk;

import dev.sidedesk.tab.Tab;
import java.util.concurrent.CompletableFuture;

/**
 * What an agent asked the person when it handed them a tab. The answer is their words, empty for a
 * plain Done.
 */
public record Question(Tab tab, String words, CompletableFuture<String> answer) {}
