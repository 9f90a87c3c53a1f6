package cases;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.FromStream;
import dev.twofold.annotations.When;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

@FromStream("workshop_log")
public class LogbookPartMentions {
  private static final Pattern PART_NUMBER = Pattern.compile("P[0-9]{3}-[A-Z]{2}");
  private static final List<String> WORRYING_WORDS = List.of("leak", "smoke", "crack");

  record Entry(String text) {}

  record EntryWritten(Entry entry) {}

  private int entries;
  private int mentions;
  private int urgent;

  @When
  void on(EntryWritten event, Context context) {
    String text = Objects.requireNonNullElse(event.entry().text(), "");
    Set<String> parts = new LinkedHashSet<>();
    Matcher matcher = PART_NUMBER.matcher(text);
    while (matcher.find()) {
      parts.add(matcher.group());
    }
    parts.forEach(part -> context.linkTo("part-" + part));
    if (parts.isEmpty()) {
      context.linkTo("log_unfiled");
    }
    entries++;
    mentions += parts.size();
    if (WORRYING_WORDS.stream().anyMatch(text.toLowerCase(Locale.ROOT)::contains)) {
      urgent++;
    }
  }
}
