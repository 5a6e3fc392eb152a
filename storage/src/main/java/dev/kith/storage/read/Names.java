package dev.kith.storage.read;

import dev.kith.storage.api.Role;
import dev.kith.storage.cell.Spellings;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The usual names of columns, in the spellings of the programs that export them. */
public final class Names {
  /** Names of the two ends, best first, each also with a prefix or suffix such as id or node. */
  private static final List<String> ENDS =
      List.of(
          "source target",
          "src dst",
          "src dest",
          "src tgt",
          "src trg",
          "source destination",
          "source sink",
          "from to",
          "sender receiver",
          "sender recipient",
          "caller callee",
          "follower followee",
          "follower followed",
          "follower following",
          "payer payee",
          "giver receiver",
          "origin destination",
          "ego alter",
          "user friend",
          "person friend",
          "id friend",
          "user contact");

  private static final String THING =
      "(?:node|vertex|user|person|member|account|customer|student|employee|uid|id|name)";
  private static final Pattern END = Pattern.compile(THING + "?(.+?)" + THING + "{0,2}");
  private static final Pattern NUMBERED = Pattern.compile("(" + THING + "{1,2})([012ab])(?:id)?");
  private static final List<String> IDS =
      List.of(
          "id",
          "nodeid",
          "personid",
          "userid",
          "uid",
          "vertexid",
          "memberid",
          "accountid",
          "customerid",
          "employeeid",
          "node",
          "person",
          "user",
          "vertex",
          "member",
          "ego",
          "username");
  private static final Map<Role, List<String>> USUAL =
      Map.of(
          Role.TYPE,
          List.of(
              "type",
              "label",
              "class",
              "relationship",
              "relation",
              "relationshiptype",
              "relationtype",
              "edgetype",
              "tietype",
              "category",
              "kind"),
          Role.GROUP,
          List.of("group", "groupid", "gid", "chatid", "chat", "roomid", "chatroom", "id"),
          Role.NAME,
          List.of("groupname", "chatname", "name", "title"),
          Role.SUBTYPE,
          List.of("subtype", "sublabel", "subclass", "subcategory"),
          Role.REPORTER,
          List.of("reporter", "reporterid", "reportedby", "respondent"),
          Role.TIME,
          List.of(
              "time",
              "timestamp",
              "datetime",
              "date",
              "ts",
              "dt",
              "unixtime",
              "epoch",
              "when",
              "timeset"),
          Role.KIND,
          List.of(
              "kind",
              "interaction",
              "action",
              "interactiontype",
              "eventtype",
              "actiontype",
              "event"),
          Role.AMOUNT,
          List.of("amount", "amt", "value", "duration", "weight"),
          Role.COUNT,
          List.of("count", "weight", "amount", "value"));

  private static final Pattern NEO4J_ID = Pattern.compile("^.*:((?:START_|END_)?ID)(\\(.*\\))?$");
  private static final Pattern NEO4J_TYPE = Pattern.compile("^(.+):\\w+(\\[])?$");
  private static final Pattern TABLE_PREFIX = Pattern.compile("^\\w+\\.(?=\\p{L})");
  private static final Pattern CAMEL_CASE = Pattern.compile("(\\p{Ll})(\\p{Lu})");
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** Nouns for a person, as the last word of a column name. */
  private static final String PERSON_NOUNS =
      "(user|person|member|account|customer|student|employee|node|uid|partner|spouse|husband|wife"
          + "|parent|mother|father|child|sibling|brother|sister|guardian|relative|friend|bestfriend"
          + "|buddy|contact|neighbou?r|roommate|colleague|manager|boss|supervisor|lead|mentor"
          + "|advis[eo]r|coach|teacher|tutor|assistant|owner|admin|creator|author|referrer|inviter"
          + "|introducer|recruiter|sponsor|reporter|sender|recipient|follower|followee)";

  private static final Pattern PERSON_REFERENCE =
      Pattern.compile(
          "(?!(is|has|n|num|number|count|total) )(.* )?("
              + PERSON_NOUNS
              + "( ?(ids?|no|nr|number|key|ref))?|"
              + PERSON_NOUNS
              + "s ?ids?|\\w+ by( id)?|(reports|married) to( id)?)( ?\\d+)?");
  private static final Pattern PEOPLE_LIST =
      Pattern.compile("(.* )?(" + PERSON_NOUNS + "s|children)");

  /** Identifiers of things, whose small numbers coincide with the ids of people by chance. */
  private static final Pattern OTHER_ENTITY =
      Pattern.compile(
          "(.* )?(house(hold)?|family|dep(artmen)?t|division|team|group|chat|office|site|building"
              + "|room|company|employer|org(ani[sz]ation)?|school|class|course|city|town|region"
              + "|state|country|zip|location|store|branch|product|plan|category|type|status|role"
              + "|job|gender|language|cluster|community|segment|device|campaign|project|edge|row"
              + "|pair|request) (id|key)");

  private Names() {}

  /** A name in lower case without punctuation, a table's prefix, or a Neo4j type. */
  static String key(String name) {
    return words(name).replace(" ", "");
  }

  private static String words(String name) {
    String bare = NEO4J_ID.matcher(Spellings.tidy(name)).replaceFirst("$1");
    bare = NEO4J_TYPE.matcher(bare).replaceFirst("$1");
    bare = TABLE_PREFIX.matcher(bare).replaceFirst("");
    bare = CAMEL_CASE.matcher(bare).replaceAll("$1 $2");
    return PUNCTUATION.matcher(Spellings.fold(bare)).replaceAll(" ").strip();
  }

  /** The columns that name people, or null if they do not have usual names. */
  static int @Nullable [] people(List<String> names, Shape shape) {
    List<String> keys = names.stream().map(name -> name.length() > 64 ? "" : key(name)).toList();
    if (shape.keys == 1) {
      // Beside a group's members, a bare id is more likely the group's.
      int id = first(keys, shape == Shape.GROUPS ? IDS.subList(1, IDS.size()) : IDS);
      return id < 0 ? null : new int[] {id};
    }
    List<String> stems = keys.stream().map(Names::stem).toList();
    for (String ends : ENDS) {
      int[] found =
          both(stems, ends.substring(0, ends.indexOf(' ')), ends.substring(ends.indexOf(' ') + 1));
      if (found != null) {
        return found;
      }
    }
    int[] neo4j = both(keys, "startid", "endid");
    return neo4j != null ? neo4j : numbered(keys);
  }

  private static String stem(String key) {
    if (key.matches("(user|person)(id|name)?")) {
      return key.startsWith("user") ? "user" : "person";
    }
    Matcher end = END.matcher(key);
    return end.matches() ? end.group(1) : key;
  }

  private static int @Nullable [] both(List<String> keys, String source, String target) {
    return keys.contains(source) && keys.contains(target)
        ? new int[] {keys.indexOf(source), keys.indexOf(target)}
        : null;
  }

  /** Such as node_1 and node_2, or user_a and user_b. */
  private static int @Nullable [] numbered(List<String> keys) {
    int[] found =
        IntStream.range(0, keys.size())
            .filter(i -> NUMBERED.matcher(keys.get(i)).matches())
            .toArray();
    if (found.length != 2) {
      return null;
    }
    return keys.get(found[0]).compareTo(keys.get(found[1])) <= 0
        ? found
        : new int[] {found[1], found[0]};
  }

  /** The column with the most usual name for a role, or -1. */
  static int usual(List<String> keys, Role role) {
    return first(keys, USUAL.getOrDefault(role, List.of()));
  }

  private static int first(List<String> keys, List<String> wanted) {
    return wanted.stream()
        .mapToInt(keys::indexOf)
        .filter(index -> index >= 0)
        .findFirst()
        .orElse(-1);
  }

  /** Whether this is one of the usual names for a role. */
  public static boolean isUsual(String name, Role role) {
    return usual(List.of(key(name)), role) == 0;
  }

  /** Whether this is a usual name for a column of people. */
  static boolean isPerson(String name) {
    return IDS.contains(key(name));
  }

  /** Whether this plainly names the source where the role is the target, or the reverse. */
  static boolean isOtherEnd(String name, Role role) {
    return (role == Role.TARGET && key(name).matches("source|src|from"))
        || (role == Role.SOURCE && key(name).matches("target|dst|to"));
  }

  /** Whether a column with this name holds something other than a person. */
  static boolean isNoPerson(String name) {
    return USUAL.keySet().stream()
            .filter(role -> role != Role.GROUP && role != Role.NAME)
            .anyMatch(role -> isUsual(name, role))
        || key(name).matches("index|row|rowid|edgeid|no|year|quarter|month|week|period");
  }

  /** Whether this names the row numbers that pandas and R write first. */
  public static boolean isRowNumber(String name) {
    return name.isEmpty() || name.matches("Unnamed: \\d+|__index_level_\\d+__|index");
  }

  /** Whether this names an id, a key or a code, whose size means nothing. */
  public static boolean isIdentifier(String name) {
    return words(name).matches("(.* )?(id|uid|uuid|key)|rowid|userid|edgeid");
  }

  /** Whether a column with this name holds ids of people, as partner_id and invited_by do. */
  public static boolean refersToPeople(String name) {
    return PERSON_REFERENCE.matcher(words(name)).matches();
  }

  /** The same for a plural such as friends, which may also name a count. */
  public static boolean mayListPeople(String name) {
    return PEOPLE_LIST.matcher(words(name)).matches();
  }

  /**
   * Whether this refers to people, or is an identifier that is not known to be of anything else.
   */
  public static boolean mayReferToPeople(String name) {
    String words = words(name);
    return refersToPeople(name)
        || (words.matches(".+ (ids?|uid|key)") && !OTHER_ENTITY.matcher(words).matches());
  }

  /** Whether this is a likely header for a list of ids, beyond the usual names. */
  static boolean describesIds(String name) {
    return isIdentifier(name)
        || words(name)
            .matches(
                "(.* )?(ids|users|people|names?|e ?mails?|address|phone|handle|login|excluded?|opt(ed)? ?outs?)");
  }

  /** Whether this names an endpoint by number, as user1 and node_2 do. */
  static boolean isNumberedEndpoint(String name) {
    return NUMBERED.matcher(key(name)).matches();
  }

  /**
   * Whether this might name a time, as created_at does, or else a length of time, as talk_time
   * does.
   */
  public static boolean suggestsTime(String name) {
    return words(name)
        .matches("(.* )?(at|on|ts|since|created|updated|start|end|day)|.*(time|date|stamp).*");
  }

  /** Whether this might name an amount, as amount_usd does. */
  public static boolean suggestsAmount(String name) {
    return words(name).matches("(.* )?(amount|amt|value|sum|total|price|duration|seconds)( .*)?");
  }

  /**
   * Whether an attribute with this name is a point in time, whose order matters more than its last
   * digits.
   */
  public static boolean isMoment(String name) {
    return suggestsTime(name)
        || words(name).matches("(.* )?(dob|born|joined|registered|signup|seen|login)|.*birth.*");
  }
}
