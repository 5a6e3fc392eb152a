package dev.kith.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Writes the man page and the shell completion of the packages, from the commands' own help. */
final class Manual {
  private static final int WIDTH = 72;

  private Manual() {}

  static void main(String[] args) throws IOException {
    Path share = Path.of(args[0]);
    OutputStream nowhere = OutputStream.nullOutputStream();
    CommandLine kith = Main.parser(new Terminal(nowhere, nowhere, false, WIDTH));
    write(share.resolve("bash-completion/completions/kith"), AutoComplete.bash("kith", kith));
    write(share.resolve("man/man1/kith.1"), manPage(kith));
  }

  private static String manPage(CommandLine kith) {
    StringBuilder page = new StringBuilder(".TH KITH 1\n.SH NAME\n");
    page.append("kith \\- tell what every tie in a social graph is\n");
    page.append(section("SYNOPSIS", HelpPage.of(kith, WIDTH)));
    kith.getSubcommands()
        .forEach(
            (name, command) -> page.append(section("kith " + name, HelpPage.of(command, WIDTH))));
    return page
        + section("ENVIRONMENT", "KITH_JAVA_OPTS holds flags for the JVM, such as -Xmx8g.\n");
  }

  /** The text keeps its own layout, and no line of it can be taken for a request. */
  private static String section(String title, String text) {
    String literal = text.replace("\\", "\\e").replace("-", "\\-").replaceAll("(?m)^", "\\\\&");
    return ".SH \"" + title + "\"\n.nf\n" + literal + ".fi\n";
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.resolveSibling(""));
    Files.writeString(file, text);
  }
}
