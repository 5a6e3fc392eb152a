package dev.kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.storage.api.ResourceException;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;

/**
 * Standard input and output on channels. Unlike with Java's own streams, closing them wakes a
 * thread that waits on a pipe, and a failed write says whether the pipe was closed or the disk
 * full.
 */
final class StandardStreams implements Closeable {
  private final FileChannel in = new FileInputStream(FileDescriptor.in).getChannel();
  private final FileChannel out = new FileOutputStream(FileDescriptor.out).getChannel();

  private StandardStreams() {}

  static StandardStreams install() {
    StandardStreams streams = new StandardStreams();
    System.setIn(Channels.newInputStream(streams.in));
    System.setOut(new PrintStream(new Loud(Channels.newOutputStream(streams.out)), false, UTF_8));
    return streams;
  }

  @Override
  public void close() throws IOException {
    in.close();
    out.close();
  }

  /** Fails with an unchecked exception, which a {@link PrintStream} does not swallow. */
  private static final class Loud extends OutputStream {
    private final OutputStream out;

    Loud(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        out.write(bytes, offset, length);
      } catch (IOException e) {
        throw new ResourceException("Cannot write to standard output: " + e.getMessage() + ".", e);
      }
    }
  }
}
