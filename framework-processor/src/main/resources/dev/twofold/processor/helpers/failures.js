// Throws the JDK's exception with our own words, where the JDK's vary between its releases.
function $fail(className, description) {
  return $throw(className, description, true);
}

function $illegalArgument(description) {
  return $fail("java.lang.IllegalArgumentException", description);
}

function $arithmeticFailure(description) {
  return $fail("java.lang.ArithmeticException", description);
}

function $badNumber(text) {
  return $fail("java.lang.NumberFormatException", `Not a number of the required kind: "${text}"`);
}

function $divisionByZero() {
  return $throw("java.lang.ArithmeticException", "/ by zero");
}
