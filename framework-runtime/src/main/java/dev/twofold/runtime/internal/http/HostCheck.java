package dev.twofold.runtime.internal.http;

import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Refuses names that the operator did not give. A web site can point its own name at this address,
 * and a browser would then let it read the answers.
 */
final class HostCheck {
  private static final Pattern PORT = Pattern.compile(":\\d*$");
  private static final Pattern ADDRESS =
      Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\da-f:.]+]");

  private final Set<String> names = new HashSet<>(List.of("localhost", "127.0.0.1", "[::1]"));
  private final boolean anyAddress;

  HostCheck(InetSocketAddress bound, List<String> further) {
    anyAddress = !bound.getAddress().isLoopbackAddress();
    names.add(name(bound.getHostString()));
    further.forEach(host -> names.add(name(host)));
  }

  boolean allows(@Nullable List<String> headers) {
    if (headers == null || headers.size() != 1) {
      return false;
    }
    String name = name(headers.getFirst());
    return names.contains(name) || (anyAddress && ADDRESS.matcher(name).matches());
  }

  private static String name(String host) {
    return PORT.matcher(host.toLowerCase(Locale.ROOT)).replaceFirst("");
  }
}
