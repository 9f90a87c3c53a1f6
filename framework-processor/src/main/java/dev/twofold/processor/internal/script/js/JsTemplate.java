package dev.twofold.processor.internal.script.js;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * JavaScript with numbered holes. Each operand is evaluated once and in order, wherever it goes.
 */
public final class JsTemplate {
  private static final Pattern HOLE = Pattern.compile("\\{(\\d+)}");
  private static final Pattern BRANCH = Pattern.compile(" \\? |\\?\\?|\\?\\.|&&|\\|\\||=>");
  private static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*\"|[(\\[{`)\\]}]|[^\"(\\[{`)\\]} ]+");
  private static final Pattern OPENS =
      Pattern.compile("(?s)(|.*(\\(|\\[|\\$\\{|, |: |\\? |[^=!<>]= ))");
  private static final Pattern CLOSES = Pattern.compile("(?s)(|([),\\]}]| : | }).*)");

  private static final LoadingCache<String, JsTemplate> KNOWN =
      CacheBuilder.newBuilder().maximumSize(4096).build(CacheLoader.from(JsTemplate::new));

  private final String text;
  private final List<Hole> holes;
  private final Precedence precedence;
  private final int firstBranch;

  private record Hole(int operand, int start, int end, Precedence needed) {}

  private JsTemplate(String text) {
    this.text = text;
    holes =
        HOLE.matcher(text)
            .results()
            .map(it -> new Hole(Integer.parseInt(it.group(1)), it.start(), it.end(), neededAt(it)))
            .toList();
    precedence = precedence();
    Matcher branch = BRANCH.matcher(text);
    firstBranch = branch.find() ? branch.start() : text.length();
  }

  public static JsTemplate of(String text) {
    return KNOWN.getUnchecked(text);
  }

  /**
   * Puts operands into the holes.
   *
   * @param temporary gives a new variable, for an operand that must be computed ahead
   */
  public Js fill(List<Js> operands, Supplier<Js> temporary) {
    if (operands.isEmpty()) {
      return Js.effect(text, precedence);
    }
    List<Js> steps = new ArrayList<>();
    List<Js> values = new ArrayList<>(operands);
    if (!keepsOrder(operands)) {
      for (int i = 0; i < operands.size(); i++) {
        if (!operands.get(i).isStableAmong(operands)) {
          Js value = uses(i) == 0 ? operands.get(i) : temporary.get();
          steps.add(uses(i) == 0 ? value : Js.assignment(value, operands.get(i)));
          values.set(i, value);
        }
      }
    }
    steps.add(substitute(values));
    return Js.sequence(steps);
  }

  private Js substitute(List<Js> values) {
    if (holes.size() == 1 && holes.getFirst().end() - holes.getFirst().start() == text.length()) {
      return values.get(holes.getFirst().operand());
    }
    StringBuilder filled = new StringBuilder();
    int from = 0;
    for (Hole hole : holes) {
      filled.append(text, from, hole.start()).append(values.get(hole.operand()).at(hole.needed()));
      from = hole.end();
    }
    return Js.effect(filled.append(text.substring(from)).toString(), precedence);
  }

  private Precedence neededAt(MatchResult hole) {
    String before = text.substring(0, hole.start());
    String after = text.substring(hole.end());
    if (after.matches("(?s)(\\?\\.|[.\\[(]).*")) {
      return Precedence.MEMBER;
    }
    boolean isAlone =
        OPENS.matcher(before).matches()
            && !before.endsWith("?? ")
            && CLOSES.matcher(after).matches();
    return isAlone ? Precedence.ASSIGNMENT : Precedence.UNARY;
  }

  /** Returns whether plain substitution evaluates the operands as Java would. */
  private boolean keepsOrder(List<Js> operands) {
    boolean hasEffects = operands.stream().anyMatch(it -> it.cost() == Js.Cost.EFFECT);
    if (hasEffects && text.contains(".length")) {
      // The engine evaluates what stands before ".length" twice if it is a string.
      return false;
    }
    int previous = -1;
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i).isStableAmong(operands) || (!hasEffects && uses(i) > 0)) {
        continue;
      }
      int position = text.indexOf("{" + i + "}");
      if (uses(i) != 1 || position < previous || position > firstBranch) {
        return false;
      }
      previous = position;
    }
    return true;
  }

  private long uses(int operand) {
    return holes.stream().filter(hole -> hole.operand() == operand).count();
  }

  /** Finds the loosest operator outside all brackets. Templates put spaces around operators. */
  private Precedence precedence() {
    if (text.startsWith("`") && text.endsWith("`") && !text.contains("` ")) {
      return Precedence.MEMBER;
    }
    Precedence loosest = text.matches("(?s)[!\\d-].*") ? Precedence.UNARY : Precedence.MEMBER;
    int depth = 0;
    for (String token : TOKEN.matcher(text).results().map(MatchResult::group).toList()) {
      if (token.equals("`") || (token.startsWith("/") && token.length() > 1)) {
        // Brackets inside a template or a pattern cannot be counted.
        return Precedence.ASSIGNMENT;
      }
      depth += "([{".contains(token) ? 1 : ")]}".contains(token) ? -1 : 0;
      if (depth == 0 && Precedence.of(token).compareTo(loosest) < 0) {
        loosest = Precedence.of(token);
      }
    }
    return loosest;
  }
}
