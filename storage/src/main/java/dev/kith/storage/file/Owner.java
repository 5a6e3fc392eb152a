package dev.kith.storage.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The process that created a temporary directory, as encoded in the directory's name.
 *
 * @param lockScope a hash that is equal only for processes that see each other's file locks
 * @param startMillis distinguishes processes with the same pid
 */
record Owner(String lockScope, long pid, long startMillis) {
  private static final Pattern ENCODED =
      Pattern.compile("([0-9a-f]{16})-([0-9]{1,18})-([0-9]{1,18})-[0-9a-f]{16}$");
  private static final ProcessHandle CURRENT_PROCESS = ProcessHandle.current();
  private static final long CURRENT_START_MILLIS = getStartMillis(CURRENT_PROCESS);
  private static final String HOST_ID = readHostId();

  static Owner ofCurrentProcess(Path directory) throws IOException {
    // Containers share a boot id, but two mounts of one NFS export may each have their own locks.
    // Such mounts differ in their device number.
    Object device =
        directory.getFileSystem().supportedFileAttributeViews().contains("unix")
            ? Files.getAttribute(directory, "unix:dev")
            : "";
    return new Owner(
        new Checksum().add(HOST_ID + "/" + device).hex(),
        CURRENT_PROCESS.pid(),
        CURRENT_START_MILLIS);
  }

  static Optional<Owner> parse(String fileName) {
    Matcher match = ENCODED.matcher(fileName);
    return match.find()
        ? Optional.of(
            new Owner(
                match.group(1), Long.parseLong(match.group(2)), Long.parseLong(match.group(3))))
        : Optional.empty();
  }

  String encode() {
    return lockScope + "-" + pid + "-" + startMillis;
  }

  /** False also for a process in another pid namespace. A zombie has no command. */
  boolean isVisiblyRunning() {
    return ProcessHandle.of(pid)
        .filter(process -> getStartMillis(process) == startMillis)
        .flatMap(process -> process.info().command())
        .isPresent();
  }

  private static long getStartMillis(ProcessHandle process) {
    return process.info().startInstant().orElse(Instant.EPOCH).toEpochMilli();
  }

  /** The kernel's boot id on Linux, and the host name elsewhere. */
  private static String readHostId() {
    try {
      return System.getProperty("os.name").equals("Linux")
          ? Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
          : readHostName();
    } catch (IOException _) {
      // Matches no other process, so only lease expiry applies.
      return UUID.randomUUID().toString();
    }
  }

  /** {@code InetAddress.getLocalHost} could send a DNS query. */
  private static String readHostName() throws IOException {
    try (InputStream output = new ProcessBuilder("hostname").start().getInputStream()) {
      String name = new String(output.readAllBytes(), UTF_8);
      if (name.isBlank()) {
        throw new IOException("hostname printed no name");
      }
      return name;
    }
  }
}
