package dev.twofold.cli;

/** A group of options that a command's config file gives defaults to. */
interface Configurable {
  /** Is called once, before the command does its work. */
  void configure(ConfigFile config, Task command);
}
