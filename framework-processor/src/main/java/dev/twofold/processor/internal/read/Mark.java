package dev.twofold.processor.internal.read;

import dev.twofold.annotations.FilterBy;
import dev.twofold.annotations.Init;
import dev.twofold.annotations.PartitionBy;
import dev.twofold.annotations.TransformBy;
import dev.twofold.annotations.Upcast;
import dev.twofold.annotations.When;
import dev.twofold.annotations.WhenAny;
import dev.twofold.annotations.WhenCreated;
import dev.twofold.annotations.WhenDeleted;
import dev.twofold.annotations.WhenReset;
import dev.twofold.processor.internal.shape.Annotations;
import java.lang.annotation.Annotation;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;

/** The annotations that give a method its job. */
enum Mark {
  WHEN(When.class),
  WHEN_ANY(WhenAny.class),
  WHEN_CREATED(WhenCreated.class),
  WHEN_DELETED(WhenDeleted.class),
  WHEN_RESET(WhenReset.class),
  UPCAST(Upcast.class),
  PARTITION_BY(PartitionBy.class),
  INIT(Init.class),
  TRANSFORM_BY(TransformBy.class),
  FILTER_BY(FilterBy.class);

  private final Class<? extends Annotation> annotation;

  Mark(Class<? extends Annotation> annotation) {
    this.annotation = annotation;
  }

  Optional<AnnotationMirror> on(Element element) {
    return Annotations.find(element, annotation.getName());
  }

  @Override
  public String toString() {
    return "@" + annotation.getSimpleName();
  }
}
