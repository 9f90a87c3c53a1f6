package dev.twofold.examples.bank;

import java.math.BigDecimal;

/** Money was paid into an account. The amount is read from its digits, never through a double. */
public record MoneyDeposited(BigDecimal amount) {}
