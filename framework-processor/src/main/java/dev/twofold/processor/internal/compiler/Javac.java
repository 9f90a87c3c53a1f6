package dev.twofold.processor.internal.compiler;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import dev.twofold.processor.internal.model.BodyFacts;
import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.model.StateLayout;
import dev.twofold.processor.internal.output.Findings;
import dev.twofold.processor.internal.script.Translation;
import dev.twofold.processor.internal.script.Translator;
import dev.twofold.processor.internal.script.tree.ShapeWalk;
import dev.twofold.processor.internal.shape.Members;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Shape;
import dev.twofold.processor.internal.shape.Shapes;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** The door to javac's trees. */
public final class Javac {
  private static final int MAX_WRAPPERS = 8;

  private final ProcessingEnvironment environment;
  private final JavacTask task;
  private final Trees trees;

  private Javac(ProcessingEnvironment environment, JavacTask task) {
    this.environment = environment;
    this.task = task;
    this.trees = Trees.instance(task);
  }

  /** Returns the compiler, if it is javac, however a build tool has wrapped it. */
  public static Optional<Javac> of(ProcessingEnvironment environment) {
    Object current = environment;
    for (int i = 0; i < MAX_WRAPPERS && current != null; i++) {
      if (current.getClass().getName().startsWith("com.sun.tools.javac.")) {
        return Optional.of(
            new Javac(environment, JavacTask.instance((ProcessingEnvironment) current)));
      }
      current = wrapped(current);
    }
    return Optional.empty();
  }

  /** Gradle keeps the real environment in a field, and IntelliJ in a field of a proxy's handler. */
  private static @Nullable Object wrapped(Object wrapper) {
    Object holder =
        Proxy.isProxyClass(wrapper.getClass()) ? Proxy.getInvocationHandler(wrapper) : wrapper;
    for (Class<?> type = holder.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        try {
          if (field.trySetAccessible()
              && field.get(holder) instanceof ProcessingEnvironment inner) {
            return inner;
          }
        } catch (IllegalAccessException e) {
          throw new LinkageError(e.getMessage(), e);
        }
      }
    }
    return null;
  }

  /** Returns the trees. */
  public Trees trees() {
    return trees;
  }

  /**
   * Runs an action once, after the last round and before the compiler analyses its first class.
   *
   * <p>Then every source exists and none has been lowered yet, so any body can be typed on demand.
   * Typing bodies during a round makes the compiler type them again later.
   */
  public void whenBodiesCanBeTyped(Runnable action) {
    task.addTaskListener(
        new TaskListener() {
          private boolean hasRun;

          @Override
          public void started(TaskEvent event) {
            runIf(event.getKind() == TaskEvent.Kind.ANALYZE);
          }

          // With -proc:only, nothing is analysed.
          @Override
          public void finished(TaskEvent event) {
            runIf(event.getKind() == TaskEvent.Kind.COMPILATION);
          }

          private void runIf(boolean isTime) {
            if (isTime && !hasRun) {
              hasRun = true;
              action.run();
            }
          }
        });
  }

  /** Reads a projection's bodies, once they can be typed. */
  public Findings analyse(ProjectionModel model, Shapes shapes, Set<TypeElement> sourceTypes) {
    Logic logic = Logic.of(model, shapes.visitedTypes(), sourceTypes, trees, environment);
    if (model.targetsScript()) {
      Translation translation = Translator.translate(model, trees, environment, shapes);
      return new Findings(
          translation.script(),
          translation.facts(),
          logic.fingerprint(),
          false,
          LinkUses.in(logic.code(), trees),
          Literals.in(logic.code()),
          logic.compiledClasses(),
          translation.problems());
    }
    CollectionKinds kinds = new CollectionKinds(environment.getTypeUtils(), logic.createdTypes());
    JsonUses uses = JsonUses.in(logic.code(), trees, shapes);
    StateLayout layout = StateLayout.of(model);
    boolean forgets =
        layout.objects().stream().anyMatch(this::hasUnstoredVariable)
            || layout.objects().stream()
                .flatMap(it -> ShapeWalk.below(it).stream())
                .anyMatch(it -> it instanceof Shape.Polymorphic choices && choices.hasTagField());
    BodyFacts facts = new BodyFacts(null, kinds.of(layout), Set.of(), forgets, uses.emits(), false);
    return new Findings(
        null,
        facts,
        logic.fingerprint(),
        kinds.anySorted(),
        LinkUses.in(logic.code(), trees),
        Literals.in(logic.code()),
        Map.of(),
        uses.problems());
  }

  /**
   * Unless it is reset after each event, such a field makes results depend on when reloads come.
   */
  private boolean hasUnstoredVariable(ObjectShape shape) {
    return Members.classes(shape.element()).stream()
        .flatMap(type -> ElementFilter.fieldsIn(type.getEnclosedElements()).stream())
        .filter(field -> !Members.isStatic(field))
        .filter(field -> shape.properties().stream().noneMatch(it -> field.equals(it.field())))
        .anyMatch(field ->
            shape.isRecord()
                || !field.getModifiers().contains(Modifier.FINAL)
                || isCollection(field.asType()));
  }

  private boolean isCollection(TypeMirror type) {
    return environment.getTypeUtils().asElement(type) instanceof TypeElement element
        && Members.supertypes(element).stream()
            .map(Object::toString)
            .anyMatch(Set.of("java.util.Collection", "java.util.Map")::contains);
  }
}
