package dev.sidedesk.page.net;

import java.io.ByteArrayOutputStream;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An answer's whole body, kept as it passes while there is room, or fetched from the engine that
 * has it.
 */
final class KeptContent {
  private static final int MOST_BYTES = 2 << 20;

  private @Nullable ByteArrayOutputStream kept;
  private @Nullable AtomicLong room;
  private volatile @Nullable Supplier<Optional<byte[]>> source;

  /** {@code shared} counts the bytes that a tab may still keep. */
  synchronized void keep(AtomicLong shared) {
    room = shared;
    kept = new ByteArrayOutputStream(0);
  }

  void setSource(Supplier<Optional<byte[]>> engine) {
    source = engine;
  }

  synchronized void add(byte[] bytes, int length) {
    if (kept == null || room == null) return;
    kept.write(bytes, 0, length);
    if (room.addAndGet(-length) < 0 || kept.size() > MOST_BYTES) room.addAndGet(drop());
  }

  /** Returns the bytes that are freed. */
  synchronized long drop() {
    int size = kept == null ? 0 : kept.size();
    kept = null;
    return size;
  }

  Optional<byte[]> bytes() {
    synchronized (this) {
      if (kept != null && (kept.size() > 0 || source == null))
        return Optional.of(kept.toByteArray());
    }
    return source instanceof Supplier<Optional<byte[]>> engine ? engine.get() : Optional.empty();
  }
}
