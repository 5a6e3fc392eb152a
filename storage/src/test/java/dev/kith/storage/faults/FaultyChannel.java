package dev.kith.storage.faults;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/** A real channel whose writes and syncs are steps of a {@link FaultyDisk}. */
final class FaultyChannel extends FileChannel {
  private final FileChannel real;
  private final FaultyDisk disk;
  private final Path path;

  FaultyChannel(FileChannel real, FaultyDisk disk, Path path) {
    this.real = real;
    this.disk = disk;
    this.path = path;
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    disk.step(true);
    return real.write(bytes);
  }

  @Override
  public int write(ByteBuffer bytes, long position) throws IOException {
    disk.step(true);
    return real.write(bytes, position);
  }

  @Override
  public long write(ByteBuffer[] bytes, int offset, int length) throws IOException {
    disk.step(true);
    return real.write(bytes, offset, length);
  }

  @Override
  public void force(boolean metadata) throws IOException {
    disk.step(true);
    disk.synced(disk.node(path), path);
  }

  @Override
  public FileChannel truncate(long size) throws IOException {
    disk.step(false);
    real.truncate(size);
    return this;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    long remaining = disk.getReadLimit() - real.position();
    requireReadable(real.position() + 1);
    int count = real.read(into.slice().limit((int) Math.min(remaining, into.remaining())));
    into.position(into.position() + Math.max(count, 0));
    return count;
  }

  private void requireReadable(long end) throws IOException {
    if (end > disk.getReadLimit()) {
      throw new IOException("Input/output error");
    }
  }

  @Override
  public int read(ByteBuffer into, long position) throws IOException {
    return real.read(into, position);
  }

  @Override
  public long read(ByteBuffer[] into, int offset, int length) throws IOException {
    return real.read(into, offset, length);
  }

  @Override
  public long position() throws IOException {
    return real.position();
  }

  @Override
  public FileChannel position(long position) throws IOException {
    real.position(position);
    return this;
  }

  @Override
  public long size() throws IOException {
    return real.size();
  }

  @Override
  public MemorySegment map(MapMode mode, long offset, long size, Arena arena) throws IOException {
    return real.map(mode, offset, size, arena);
  }

  @Override
  public MappedByteBuffer map(MapMode mode, long position, long size) throws IOException {
    requireReadable(position + size);
    return real.map(mode, position, size);
  }

  @Override
  public FileLock lock(long position, long size, boolean shared) throws IOException {
    return real.lock(position, size, shared);
  }

  @Override
  public FileLock tryLock(long position, long size, boolean shared) throws IOException {
    return real.tryLock(position, size, shared);
  }

  @Override
  public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
    return real.transferTo(position, count, target);
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long position, long count)
      throws IOException {
    disk.step(true);
    return real.transferFrom(source, position, count);
  }

  @Override
  protected void implCloseChannel() throws IOException {
    real.close();
  }
}
