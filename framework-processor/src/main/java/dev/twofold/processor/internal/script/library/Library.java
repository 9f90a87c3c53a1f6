package dev.twofold.processor.internal.script.library;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The table of JDK members that scripts support. {@code library/README.md} gives its syntax. */
public final class Library {
  private static final Pattern SECTION = Pattern.compile("\\[([\\w.$| ]+)](.*)");
  private static final Pattern LAST_FLAG = Pattern.compile(" @(\\w+)(?:=([\\w,]+))?$");
  private static final Library INSTANCE = new Library();

  private final List<Row> rows = new ArrayList<>();
  private final ListMultimap<String, Row> rowsByMember = ArrayListMultimap.create();

  private Library() {
    Resources.linesOfEachFile("library").forEach(this::read);
  }

  public static Library get() {
    return INSTANCE;
  }

  /** Returns every row, in the order of the files. */
  public List<Row> rows() {
    return List.copyOf(rows);
  }

  /** Returns the overloads of a member, given its class's canonical or binary name. */
  public List<Row> rows(String owner, String name) {
    return rowsByMember.get(owner.replace('$', '.') + "#" + name);
  }

  private void read(List<String> lines) {
    List<String> owners = List.of();
    Map<String, String> sectionFlags = new HashMap<>();
    for (String line : lines) {
      Matcher section = SECTION.matcher(line);
      if (section.matches()) {
        owners = Splitter.on(" | ").splitToList(section.group(1).replace('$', '.'));
        sectionFlags.clear();
        takeFlags(section.group(2), sectionFlags);
      } else if (!line.isBlank() && !line.startsWith("#")) {
        owners.forEach(owner -> readRow(owner, line, new HashMap<>(sectionFlags)));
      }
    }
  }

  private void readRow(String owner, String line, Map<String, String> flags) {
    int equals = line.indexOf(" = ");
    String template = takeFlags(line.substring(equals + 3).strip(), flags);
    for (String key : Splitter.on(" | ").split(line.substring(0, equals))) {
      int open = key.indexOf('(');
      List<String> parameters =
          open < 0
              ? null
              : Splitter.on(',')
                  .trimResults()
                  .omitEmptyStrings()
                  .splitToList(key.substring(open + 1, key.length() - 1));
      String name = open < 0 ? key : key.substring(0, open);
      Row row = new Row(owner, name, parameters, template, Map.copyOf(flags));
      rows.add(row);
      rowsByMember.put(owner + "#" + name, row);
    }
  }

  private static String takeFlags(String text, Map<String, String> flags) {
    Matcher flag = LAST_FLAG.matcher(text);
    if (!flag.find()) {
      return text;
    }
    flags.put(flag.group(1), flag.group(2) == null ? "" : flag.group(2));
    return takeFlags(text.substring(0, flag.start()), flags);
  }
}
