package dev.kith.cli;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options. */
final class Values {
  private Values() {}

  /**
   * Gives the parser's commands their converters for paths, numbers and every enum that they take.
   */
  static void register(CommandLine parser) {
    parser.registerConverter(Path.class, Values::path);
    registerNumber(parser, Integer::valueOf, "a whole number", int.class, Integer.class);
    registerNumber(parser, Long::valueOf, "a whole number", long.class, Long.class);
    registerNumber(parser, Double::valueOf, "a number", double.class, Double.class);
    for (CommandLine command : parser.getSubcommands().values()) {
      for (OptionSpec option : command.getCommandSpec().options()) {
        if (option.auxiliaryTypes()[0].isEnum()) {
          registerEnum(command, option.auxiliaryTypes()[0]);
        }
      }
    }
  }

  static boolean isStandardStream(Path path) {
    return path.toString().equals("-");
  }

  /** An empty path is the current folder to Java, and an unset variable in a script. */
  private static Path path(String text) {
    if (text.isEmpty()) {
      throw new TypeConversionException("the path is empty");
    }
    return Path.of(text);
  }

  private static <T> void registerNumber(
      CommandLine parser, Function<String, T> parse, String kind, Class<T> plain, Class<T> boxed) {
    ITypeConverter<T> converter =
        text -> {
          try {
            return parse.apply(text);
          } catch (NumberFormatException e) {
            throw new TypeConversionException(
                "'" + text + "' is not " + kind + ", or is out of range");
          }
        };
    parser.registerConverter(plain, converter).registerConverter(boxed, converter);
  }

  private static <T> void registerEnum(CommandLine command, Class<T> type) {
    T[] constants = type.getEnumConstants();
    List<String> names = Arrays.stream(constants).map(c -> Text.name((Enum<?>) c)).toList();
    command.registerConverter(
        type,
        text -> {
          int index = names.indexOf(text.toLowerCase(Locale.ROOT));
          if (index < 0) {
            throw new TypeConversionException(
                "'"
                    + text
                    + "' is not one of "
                    + String.join(", ", names)
                    + "."
                    + Spelling.suggest(text, names));
          }
          return constants[index];
        });
  }

  /** A path that cannot be standard input or output. */
  static final class Folder implements ITypeConverter<Path> {
    @Override
    public Path convert(String text) {
      if (text.equals("-")) {
        throw new TypeConversionException("it must be a folder, not standard input or output");
      }
      return path(text);
    }
  }

  /** A whole number that may end in k, M or B; null for any other text. */
  static @Nullable Long count(String text) {
    String number =
        text.toLowerCase(Locale.ROOT)
            .replace("_", "")
            .replaceFirst("k$", "e3")
            .replaceFirst("m$", "e6")
            .replaceFirst("[bg]$", "e9");
    try {
      return new BigDecimal(number).longValueExact();
    } catch (NumberFormatException | ArithmeticException _) {
      return null;
    }
  }

  static final class Count implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      Long count = count(text);
      if (count == null) {
        throw new TypeConversionException(
            "'" + text + "' is not a count such as 50000, 50k, 10M or 1.1B");
      }
      return count;
    }
  }
}
