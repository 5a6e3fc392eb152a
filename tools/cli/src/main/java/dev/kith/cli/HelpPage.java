package dev.kith.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.kith.cli.Section.Heading;
import java.lang.reflect.Member;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** What {@code --help} shows: picocli's page, with the options in {@link Section}s. */
final class HelpPage {
  private HelpPage() {}

  static String of(CommandLine command, int columns) {
    command.setSeparator(" ");
    command.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, HelpPage::options);
    command
        .getCommandSpec()
        .usageMessage()
        .width(Math.clamp(columns, 70, 110))
        .longOptionsMaxWidth(23)
        .sortOptions(false)
        .descriptionHeading("%n")
        .commandListHeading("%nCommands:%n")
        .footerHeading("%nExamples:%n");
    return command.getUsageMessage(Help.Ansi.OFF);
  }

  private static String options(Help help) {
    Map<Heading, List<OptionSpec>> sections =
        help.commandSpec().options().stream()
            .collect(groupingBy(HelpPage::headingOf, TreeMap::new, toList()));
    StringBuilder page = new StringBuilder();
    sections.forEach((heading, options) -> {
      String name = heading.name();
      String title = name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
      page.append('\n').append(title).append(":\n").append(help.optionListExcludingGroups(options));
    });
    return page.toString();
  }

  static Heading headingOf(OptionSpec option) {
    Section section =
        ((Member) option.userObject()).getDeclaringClass().getAnnotation(Section.class);
    return section == null ? Heading.OPTIONS : section.value();
  }
}
