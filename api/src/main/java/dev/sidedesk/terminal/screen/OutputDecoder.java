package dev.sidedesk.terminal.screen;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.techsenger.jeditermfx.core.TerminalDataStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/**
 * A program's bytes as characters. The decoder keeps its state, so a character may span two reads.
 */
final class OutputDecoder implements TerminalDataStream {
  private final CharsetDecoder decoder =
      UTF_8
          .newDecoder()
          .onMalformedInput(CodingErrorAction.REPLACE)
          .onUnmappableCharacter(CodingErrorAction.REPLACE);
  private final Emulator.OtherEnd program;
  private ByteBuffer undecoded = ByteBuffer.allocate(0);
  char[] chars = new char[256];
  int at;
  int end;

  /** Whether the emulator stands between two sequences. */
  boolean resting;

  OutputDecoder(Emulator.OtherEnd program) {
    this.program = program;
  }

  @Override
  public char getChar() throws IOException {
    while (at == end) {
      byte[] bytes = program.more(resting && !undecoded.hasRemaining());
      if (bytes == null) throw new EOF();
      ByteBuffer in =
          undecoded.hasRemaining()
              ? ByteBuffer.allocate(undecoded.remaining() + bytes.length)
                  .put(undecoded)
                  .put(bytes)
                  .flip()
              : ByteBuffer.wrap(bytes);
      if (chars.length < in.remaining()) chars = new char[in.remaining()];
      java.nio.CharBuffer out = java.nio.CharBuffer.wrap(chars);
      decoder.decode(in, out, false);
      undecoded = in;
      at = 0;
      end = out.position();
    }
    resting = false;
    return chars[at++];
  }

  /** Puts back the character that was just taken. */
  @Override
  public void pushChar(char c) {
    chars[--at] = c;
  }

  @Override
  public boolean isEmpty() {
    return at == end;
  }

  @Override
  public String readNonControlCharacters(int most) {
    throw new UnsupportedOperationException("the emulator prints text itself");
  }

  @Override
  public void pushBackBuffer(char[] bytes, int length) {
    throw new UnsupportedOperationException("the emulator reads control sequences itself");
  }
}
