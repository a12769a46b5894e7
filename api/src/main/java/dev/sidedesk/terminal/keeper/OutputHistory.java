package dev.sidedesk.terminal.keeper;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The end of a program's output, for a desk that comes later. A checkpoint is the desk's own
 * account of the screen at one point, so that output which was dropped does not take modes with it.
 */
final class OutputHistory {
  private static final int MOST_BYTES = 1 << 20;

  @SuppressWarnings("ArrayRecordComponent")
  private record Marker(long offset, Wire.Opcode type, long size, byte[] bytes) {}

  private final List<Marker> marks = new ArrayList<>();
  private byte[] ring = new byte[4096];
  private long end;
  private long firstSize;

  OutputHistory(long size) {
    firstSize = size;
  }

  private long start() {
    return Math.max(0, end - ring.length);
  }

  void output(byte[] bytes) {
    if (end + bytes.length > ring.length && ring.length < MOST_BYTES)
      ring = Arrays.copyOf(ring, (int) Math.min(MOST_BYTES, 2 * (end + bytes.length)));
    int at = (int) (end % ring.length);
    int first = Math.min(bytes.length, ring.length - at);
    System.arraycopy(bytes, 0, ring, at, first);
    System.arraycopy(bytes, first, ring, 0, bytes.length - first);
    end += bytes.length;
    trim();
  }

  private void trim() {
    while (!marks.isEmpty() && (marks.getFirst().offset() < start() || marks.size() > 2000)) {
      Marker dropped = marks.removeFirst();
      if (dropped.type() == Wire.Opcode.RESIZE) firstSize = dropped.size();
    }
  }

  void resize(long size) {
    add(new Marker(end, Wire.Opcode.RESIZE, size, new byte[0]));
  }

  void checkpoint(long offset, byte[] screen) {
    if (offset <= end) add(new Marker(offset, Wire.Opcode.CHECKPOINT, 0, screen));
  }

  private void add(Marker mark) {
    int at = marks.size();
    while (at > 0 && marks.get(at - 1).offset() > mark.offset()) at--;
    marks.add(at, mark);
    trim();
  }

  /**
   * Sends all of it from the earliest point that makes sense, and then word that the rest is live.
   */
  void play(Wire wire) throws IOException {
    Marker from =
        start() == 0
            ? null
            : marks.stream()
                .filter(mark -> mark.type() == Wire.Opcode.CHECKPOINT)
                .findFirst()
                .orElse(null);
    long at = from == null ? start() : from.offset();
    wire.write(Wire.Opcode.RESIZE, firstSize);
    for (Marker mark : marks) {
      at = send(wire, at, mark.offset());
      if (mark.type() == Wire.Opcode.RESIZE) wire.write(Wire.Opcode.RESIZE, mark.size());
      else if (mark.equals(from)) wire.write(Wire.Opcode.OUTPUT, 0, mark.bytes());
    }
    send(wire, at, end);
    wire.write(Wire.Opcode.LIVE, end);
  }

  private long send(Wire wire, long from, long to) throws IOException {
    long at = from;
    while (at < to) {
      int index = (int) (at % ring.length);
      int length = (int) Math.min(to - at, ring.length - index);
      wire.write(Wire.Opcode.OUTPUT, 0, Arrays.copyOfRange(ring, index, index + length));
      at += length;
    }
    return at;
  }
}
