package dev.twofold.benchmarks;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.xml.XmlEscapers;
import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts new rows into the manual's tables, and draws its chart from the rows that have a target. */
final class PerformancePage {
  private static final Pattern WITH_TARGET =
      Pattern.compile(
          "\\| (.+) \\| .+ \\| (.+) \\| .+ \\| ([\\d.]+)x \\| ([\\d.]+)x(, missed)? \\|");
  private static final int ROW_HEIGHT = 36;
  private static final int TOP = 60;

  private PerformancePage() {}

  static void update(Path docs, List<String> rows) throws IOException {
    Path page = docs.resolve("performance.md");
    List<String> lines = new ArrayList<>(Files.readAllLines(page));
    for (String row : rows) {
      int line = Iterables.indexOf(lines, known -> subject(known).equals(subject(row)));
      if (line < 0) {
        throw new IOException(page + " has no line for this row: " + row);
      }
      lines.set(line, row);
    }
    Files.write(page, lines);
    Files.writeString(docs.resolve("performance.svg"), chart(lines));
  }

  /** Returns a row's path and baseline. */
  private static List<String> subject(String row) {
    List<String> cells = Splitter.on('|').trimResults().splitToList(row);
    return cells.size() > 3 ? List.of(cells.get(1), cells.get(3)) : List.of();
  }

  private static String chart(List<String> lines) {
    List<Matcher> rows = lines.stream().map(WITH_TARGET::matcher).filter(Matcher::matches).toList();
    int height = TOP + rows.size() * ROW_HEIGHT + 10;
    StringBuilder svg = new StringBuilder();
    svg.append(
        format(
            """
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 940 %1$d" font-family="sans-serif" font-size="13">
            <rect width="940" height="%1$d" fill="#fff"/>
            <text x="10" y="22" font-weight="bold">Twofold's speed as a multiple of the baseline's. A black mark is the target.</text>
            """,
            height));
    for (String tick : List.of("0.1", "1", "10", "100")) {
      svg.append(
          format(
              """
              <path d="M%1$d 52V%2$d" stroke="#ccc"/><text x="%1$d" y="46" text-anchor="middle" fill="#555">%3$sx</text>
              """,
              x(tick), height - 10, tick));
    }
    for (int i = 0; i < rows.size(); i++) {
      svg.append(bar(rows.get(i), TOP + i * ROW_HEIGHT));
    }
    return svg.append("</svg>\n").toString();
  }

  private static String bar(Matcher row, int y) {
    int end = x(row.group(3));
    return format(
        """
        <g transform="translate(0 %d)"><text x="10" y="12">%s</text><text x="10" y="26" font-size="11" fill="#555">%s</text>
        <path d="M%d 14H%d" stroke="%s" stroke-width="18"/><path d="M%d 1v26" stroke="#000" stroke-width="2"/><text x="930" y="19" text-anchor="end">%sx</text></g>
        """,
        y,
        label(row.group(1)),
        label(row.group(2)),
        x("1"),
        end,
        row.group(5) == null ? "#2b7bba" : "#d9822b",
        x(row.group(4)),
        row.group(3));
  }

  private static int x(String ratio) {
    return 580 + (int) Math.round(140 * Math.log10(Double.parseDouble(ratio)));
  }

  private static String label(String cell) {
    return XmlEscapers.xmlContentEscaper().escape(cell.replace("`", ""));
  }

  @FormatMethod
  private static String format(String template, Object... values) {
    return String.format(Locale.ROOT, template, values);
  }
}
