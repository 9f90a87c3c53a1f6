package dev.twofold.runtime.internal.http;

/** An answer to a request. */
record Reply(int status, String mediaType, String body) {
  static Reply json(Object body) {
    return new Reply(200, "application/json", body.toString());
  }

  static Reply text(int status, String body) {
    return new Reply(status, "text/plain", body);
  }
}
