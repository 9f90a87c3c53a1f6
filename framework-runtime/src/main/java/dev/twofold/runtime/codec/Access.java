package dev.twofold.runtime.codec;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.util.function.Supplier;
import org.objenesis.ObjenesisStd;
import org.objenesis.instantiator.ObjectInstantiator;

/**
 * Gives generated code handles on the members that it cannot name. Every reference in a method
 * handle's type is {@code Object}, since a member's types may be private too.
 */
public final class Access {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  private Access() {}

  /** Returns the class of this binary name, from the loader of {@code neighbour}. */
  public static Class<?> type(Class<?> neighbour, String name) {
    return linked(() -> Class.forName(name, false, neighbour.getClassLoader()));
  }

  /** Returns a handle that reads a field, and writes it unless it is final. */
  public static VarHandle variable(Class<?> owner, String name) {
    Field field = opened(field(owner, name));
    Access.class.getModule().addReads(owner.getModule());
    return linked(() -> MethodHandles.privateLookupIn(owner, LOOKUP).unreflectVarHandle(field));
  }

  /** Returns a handle that reads a field. */
  public static MethodHandle getter(Class<?> owner, String name) {
    return erased(() -> LOOKUP.unreflectGetter(opened(field(owner, name))));
  }

  /** Returns a handle that writes a field, also a final one. */
  public static MethodHandle setter(Class<?> owner, String name) {
    return erased(() -> LOOKUP.unreflectSetter(opened(field(owner, name))));
  }

  /** Returns a handle that calls a method. */
  public static MethodHandle method(Class<?> owner, String name, Class<?>... parameters) {
    return erased(() -> LOOKUP.unreflect(opened(owner.getDeclaredMethod(name, parameters))));
  }

  /** Returns a handle that calls a constructor. */
  public static MethodHandle constructor(Class<?> owner, Class<?>... parameters) {
    return erased(
        () -> LOOKUP.unreflectConstructor(opened(owner.getDeclaredConstructor(parameters))));
  }

  /** Returns what makes objects of a class without running a constructor. */
  public static Supplier<Object> allocator(Class<?> type) {
    ObjectInstantiator<?> instantiator = new ObjenesisStd(false).getInstantiatorOf(type);
    return instantiator::newInstance;
  }

  /** Throws what a user's method threw, checked or not, as a direct call would. */
  public static RuntimeException rethrow(Throwable thrown) {
    return Access.<RuntimeException>unchecked(thrown);
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> RuntimeException unchecked(Throwable thrown) throws T {
    throw (T) thrown;
  }

  static Field field(Class<?> owner, String name) {
    return linked(() -> owner.getDeclaredField(name));
  }

  private static <T extends java.lang.reflect.AccessibleObject> T opened(T member) {
    member.setAccessible(true);
    return member;
  }

  private static MethodHandle erased(Link<MethodHandle> link) {
    MethodHandle handle = linked(link).asFixedArity();
    return handle.asType(handle.type().erase());
  }

  private static <T> T linked(Link<T> link) {
    try {
      return link.find();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("A class has changed since its projection was compiled: " + e, e);
    }
  }

  private interface Link<T> {
    T find() throws ReflectiveOperationException;
  }
}
