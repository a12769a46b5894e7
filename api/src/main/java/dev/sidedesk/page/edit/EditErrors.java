package dev.sidedesk.page.edit;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.page.net.DevTraffic;
import dev.sidedesk.page.net.Exchange;
import java.util.List;
import java.util.stream.LongStream;

/** Code can arrive and yet not run, or throw before it has drawn anything. */
record EditErrors(Evidence evidence, DevTraffic dev, List<EditedFile> files) {
  /** An exception any later after the code's arrival is that of something done in the page. */
  private static final long RUN_MILLIS = 1500;

  void check() {
    long changed = files.stream().mapToLong(EditedFile::changed).max().orElse(0);
    if (evidence.events("console", Math.max(evidence.documentTime(), changed)).stream()
        .anyMatch(
            line -> line.text().matches("(?s)Uncaught SyntaxError.*|\\[vite] Failed to reload.*")))
      throw new Failure(ErrorCode.NOT_LIVE, "The page got the new code, and could not run it.");
    if (files.stream().allMatch(EditedFile::isStyle)) return;
    boolean hot = evidence.documentTime() < changed;
    for (DevTraffic.Thrown thrown : dev.thrown()) {
      boolean named =
          files.stream().anyMatch(file -> thrown.stack().contains("/" + file.baseName()));
      // A page that throws the same at every load does so whatever was edited.
      boolean isNew = dev.originTime() < changed && thrown.first() >= changed;
      if (thrown.last() >= evidence.documentTime()
          && followsCode(thrown.last(), changed)
          && (hot || named || isNew))
        throw new Failure(
            ErrorCode.NOT_LIVE,
            "The page got the new code and threw, so it may not show the edit. "
                + thrown.text()
                + (hot && !named
                    ? "\nIf the code is right, reload: an earlier error can break hot updates."
                    : ""));
    }
  }

  private boolean followsCode(long time, long changed) {
    return LongStream.concat(
            LongStream.of(evidence.documentTime()),
            evidence.code().stream().mapToLong(Exchange::time))
        .anyMatch(arrival -> arrival >= changed && arrival <= time && time - arrival < RUN_MILLIS);
  }
}
