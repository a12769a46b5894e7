package dev.sidedesk.page.edit;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.page.net.DevTraffic;
import dev.sidedesk.page.net.Exchange;
import java.util.List;
import java.util.stream.LongStream;

/** Code can arrive and yet not run, or throw before it has drawn anything. */
record EditErrors(PageEvidence page, DevTraffic dev, List<Edit> edits) {
  /** An exception any later after the code's arrival is that of something done in the page. */
  private static final long RUN_MILLIS = 1500;

  void check() {
    if (edits.stream().allMatch(edit -> edit.file().is(EditedFile.Kind.STYLE))) return;
    long changed = edits.stream().mapToLong(Edit::changed).max().orElse(0);
    boolean hot = page.documentTime() < changed;
    for (DevTraffic.Thrown thrown : dev.thrown()) {
      boolean named =
          edits.stream().anyMatch(edit -> thrown.stack().contains("/" + edit.file().baseName()));
      // A page that throws the same at every load does so whatever was edited.
      boolean isNew = dev.originTime() < changed && thrown.first() >= changed;
      // What the last document threw as it was left, such as an import that was broken off, is no
      // fault.
      if (thrown.last() >= dev.arrivalTime()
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
            LongStream.of(page.documentTime()),
            page.loads().stream().filter(Exchange::isRoutine).mapToLong(Exchange::time))
        .anyMatch(arrival -> arrival >= changed && arrival <= time && time - arrival < RUN_MILLIS);
  }
}
