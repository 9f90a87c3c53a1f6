package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The methods that have been lowered. One that takes or gives a collection is lowered again for
 * each call, so that analysis does not mix up what its callers pass.
 */
final class Instances {
  private final Lowering lowering;
  private final Map<List<Object>, Method> methods = new HashMap<>();

  Instances(Lowering lowering) {
    this.lowering = lowering;
  }

  /**
   * @param key what, beside the call, tells one instance from another
   */
  @Nullable Method find(List<Object> key, Invocation call) {
    return methods.get(withCall(key, call));
  }

  void add(List<Object> key, Invocation call, Method method) {
    methods.put(withCall(key, call), method);
    lowering.program.copies().put(key, method);
  }

  private List<Object> withCall(List<Object> key, Invocation call) {
    boolean passesCollections =
        call.resultType().isContainer()
            || IntStream.range(0, call.arguments().size())
                .mapToObj(call::parameterType)
                .anyMatch(Type::isContainer);
    return passesCollections ? List.of(key, lowering.here().path().getLeaf()) : key;
  }
}
