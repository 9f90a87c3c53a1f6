package dev.twofold.examples.bank;

import java.math.BigDecimal;

/** Money was taken out of an account. */
public record MoneyWithdrawn(BigDecimal amount) {}
