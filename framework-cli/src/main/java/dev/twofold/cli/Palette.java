package dev.twofold.cli;

import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Help.Ansi.Style;

/** Colours text on a terminal. {@code NO_COLOR} turns that off, and {@code CLICOLOR_FORCE} on. */
final class Palette {
  private static final boolean IS_ON = Ansi.AUTO.enabled();

  private Palette() {}

  static String good(String text) {
    return paint(Style.fg_green, text);
  }

  static String bad(String text) {
    return paint(Style.fg_red, text);
  }

  static String doubtful(String text) {
    return paint(Style.fg_yellow, text);
  }

  static String strong(String text) {
    return paint(Style.bold, text);
  }

  static String faint(String text) {
    return paint(Style.faint, text);
  }

  private static String paint(Style style, String text) {
    return IS_ON ? style.on() + text + Style.reset.on() : text;
  }
}
