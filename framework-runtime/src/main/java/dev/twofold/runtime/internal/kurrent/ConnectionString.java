package dev.twofold.runtime.internal.kurrent;

import dev.twofold.runtime.model.TwofoldException;
import io.kurrent.dbclient.Endpoint;
import io.kurrent.dbclient.KurrentDBClientSettings;
import io.kurrent.dbclient.KurrentDBConnectionString;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A connection string in its parts. The client's parser gets only those that it reads well: it
 * refuses a list of nodes with a port above 32767, and takes part of a password for a host or a
 * setting, which it then quotes.
 */
final class ConnectionString {
  private static final int DEFAULT_PORT = 2113;
  private static final String NODE = "[\\w.-]+(?::\\d{1,5})?";
  private static final Pattern PARTS =
      Pattern.compile(
          "(?<scheme>[\\w+]+://)(?<user>(?:[^/?#@]*@)?)(?<nodes>%1$s(?:,%1$s)*)/?(?<query>(?:\\?(?:\\w*(?:=[^&#]*)?(?:&|$))*)?)"
              .formatted(NODE));

  private final String scheme;
  private final String user;
  private final List<String> nodes;
  private final String query;

  private ConnectionString(String scheme, String user, List<String> nodes, String query) {
    this.scheme = scheme;
    this.user = user;
    this.nodes = nodes;
    this.query = query;
  }

  static ConnectionString parse(String text) {
    Matcher parts = PARTS.matcher(text.strip());
    if (!parts.matches()) {
      throw invalid("");
    }
    ConnectionString parsed =
        new ConnectionString(
            parts.group("scheme"),
            parts.group("user"),
            Stream.of(parts.group("nodes").split(",", -1))
                .map(node -> node.contains(":") ? node : node + ":" + DEFAULT_PORT)
                .toList(),
            parts.group("query"));
    try {
      KurrentDBConnectionString.parseOrThrow(parsed.scheme + "node" + parsed.query);
    } catch (RuntimeException e) {
      throw invalid(": " + e.getMessage());
    }
    return parsed;
  }

  /** Returns whether the client finds the leader by itself. */
  boolean usesGossip() {
    return settings().isDnsDiscover() || nodes.size() > 1;
  }

  ConnectionString at(String node) {
    return new ConnectionString(scheme, user, List.of(node), query);
  }

  ConnectionString preferringLeader() {
    return new ConnectionString(
        scheme, user, nodes, query.replaceAll("(?i)([?&]nodePreference=)\\w+", "$1leader"));
  }

  KurrentDBClientSettings settings() {
    KurrentDBClientSettings settings;
    try {
      String placeholders = String.join(",", Collections.nCopies(nodes.size(), "node"));
      settings = KurrentDBConnectionString.parseOrThrow(scheme + user + placeholders + query);
    } catch (RuntimeException e) {
      // Its message quotes the password.
      throw invalid("");
    }
    for (int i = 0; i < nodes.size(); i++) {
      String[] node = nodes.get(i).split(":", -1);
      settings.getHosts()[i] = new Endpoint(node[0], Integer.parseInt(node[1]));
    }
    return settings;
  }

  private static TwofoldException invalid(String detail) {
    return new TwofoldException(
        "The KurrentDB connection string is not valid"
            + detail
            + ". It looks like kurrentdb://USER:PASSWORD@HOST:2113?tls=true, with special characters in the password percent-encoded.");
  }

  /** Returns the nodes alone. */
  @Override
  public String toString() {
    return String.join(",", nodes);
  }
}
