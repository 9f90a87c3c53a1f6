package dev.twofold.runtime.codec;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.twofold.annotations.Json;
import dev.twofold.runtime.spi.Decoder;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decoders for {@link Json#as}, whose classes no signature names. Each is built once. */
@SuppressWarnings("NullAway") // It cannot follow a type argument that may be null.
final class ClassDecoders {
  private static final ClassValue<Decoder<?>> DECODERS =
      new ClassValue<>() {
        @Override
        protected Decoder<?> computeValue(Class<?> type) {
          return new ClassDecoders().decoder(TypeFactory.defaultInstance().constructType(type));
        }
      };

  private static final Map<Class<?>, Decoder<?>> PRIMITIVES =
      Map.of(
          boolean.class, Read::booleanValue,
          byte.class, Read::byteValue,
          short.class, Read::shortValue,
          int.class, Read::intValue,
          long.class, Read::longValue,
          float.class, Read::floatValue,
          double.class, Read::doubleValue,
          char.class, Read::charValue);

  private final Map<JavaType, BeanDecoder> beans = new HashMap<>();

  private ClassDecoders() {}

  static Decoder<?> of(Class<?> type) {
    return DECODERS.get(type);
  }

  Decoder<?> decoder(JavaType type) {
    Class<?> raw = type.getRawClass();
    Decoder<?> primitive = PRIMITIVES.get(raw);
    Scalar<Object> scalar = Scalars.find(raw);
    if (primitive != null) {
      return primitive;
    } else if (scalar != null) {
      return scalar::read;
    } else if (raw == Json.class) {
      return JsonValue::readField;
    } else if (raw == Optional.class) {
      Decoder<?> value = decoder(type.containedTypeOrUnknown(0));
      return json -> Optional.ofNullable(value.read(json));
    } else if (type.isArrayType()) {
      Decoder<?> element = decoder(type.getContentType());
      return json -> Read.array(json, raw.getComponentType(), element);
    } else if (type.isCollectionLikeType()) {
      Decoder<?> element = decoder(type.getContentType());
      Supplier<Collection<@Nullable Object>> empty = empty(raw, type.getContentType());
      return json -> Read.collection(json, empty.get(), element::read);
    } else if (type.isMapLikeType()) {
      Function<String, Object> key = key(type.getKeyType());
      Decoder<?> value = decoder(type.getContentType());
      Supplier<Map<Object, @Nullable Object>> empty = empty(raw, type.getKeyType());
      return json -> Read.map(json, empty.get(), key, value::read);
    }
    return choice(type);
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  private static <C> Supplier<C> empty(Class<?> declared, JavaType key) {
    if (declared == EnumSet.class) {
      return () -> (C) EnumSet.noneOf((Class) key.getRawClass());
    }
    if (declared == EnumMap.class) {
      return () -> (C) new EnumMap(key.getRawClass());
    }
    return (Supplier<C>) Implementations.of(declared, declared == Set.class ? "HASH" : null);
  }

  private Function<String, Object> key(JavaType type) {
    Scalar<Object> scalar = Scalars.find(type.getRawClass());
    if (scalar != null) {
      return scalar::parse;
    }
    BeanDecoder record = bean(type);
    return text -> Objects.requireNonNull(Read.key(text, record::readKey));
  }

  private Decoder<?> choice(JavaType type) {
    Optional<String> property = Jackson.tagProperty(type.getRawClass());
    Set<Class<?>> classes = Jackson.subtypes(type.getRawClass(), new LinkedHashSet<>());
    if (property.isEmpty() || (classes.size() == 1 && type.isConcrete())) {
      return bean(type);
    }
    Map<String, BeanDecoder> byTag = new LinkedHashMap<>();
    for (Class<?> subtype : classes) {
      if (!Modifier.isAbstract(subtype.getModifiers())) {
        BeanDecoder bean =
            bean(TypeFactory.defaultInstance().constructSpecializedType(type, subtype));
        Jackson.tags(subtype).forEach(tag -> byTag.put(tag, bean));
      }
    }
    return json -> {
      if (Read.isNull(json)) {
        return null;
      }
      JsonValue object = JsonValue.read(json);
      BeanDecoder bean = byTag.get(object.tag(property.get()));
      if (bean == null) {
        throw object.unknownTag(property.get(), byTag.keySet().toArray(String[]::new));
      }
      return bean.read(object.parser());
    };
  }

  BeanDecoder bean(JavaType type) {
    if (!type.isConcrete() || Bean.isPlatform(type.getRawClass())) {
      throw new IllegalArgumentException(type.toCanonical() + " cannot be read from JSON");
    }
    BeanDecoder bean = beans.get(type);
    if (bean == null) {
      bean = new BeanDecoder(type);
      beans.put(type, bean);
      bean.link(this);
    }
    return bean;
  }
}
