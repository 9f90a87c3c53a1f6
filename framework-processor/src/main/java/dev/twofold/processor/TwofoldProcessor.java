package dev.twofold.processor;

import com.google.auto.service.AutoService;
import dev.twofold.annotations.When;
import dev.twofold.processor.internal.Preloading;
import dev.twofold.processor.internal.compiler.Javac;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.diagnostic.Problem;
import dev.twofold.processor.internal.diagnostic.Reporter;
import dev.twofold.processor.internal.jvm.DefinitionWriter;
import dev.twofold.processor.internal.model.BodyFacts;
import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.output.Findings;
import dev.twofold.processor.internal.output.Manifest;
import dev.twofold.processor.internal.output.Outputs;
import dev.twofold.processor.internal.read.ProjectionReader;
import dev.twofold.processor.internal.read.Reading;
import dev.twofold.processor.internal.shape.Annotations;
import dev.twofold.processor.internal.shape.Members;
import dev.twofold.processor.internal.shape.Shapes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Generates each projection's JVM handler and script.
 *
 * <p>In an ordinary round, a projection's signatures are read into a model and, if they are sound,
 * its Java class is written. One that names a type which is still to be generated waits for a later
 * round. Method bodies have types only after the last round, so then each model is read afresh, its
 * bodies are translated, all its problems are reported together, and its resources are written.
 */
@AutoService(Processor.class)
public final class TwofoldProcessor extends AbstractProcessor {
  // Elements do not outlive their round, so types are remembered by name.
  private final Set<String> sourceTypeNames = new LinkedHashSet<>();
  private final Set<String> generated = new HashSet<>();
  private boolean isFirstRound = true;
  private @Nullable Tools tools;

  private record Tools(
      @Nullable Javac javac,
      Reporter reporter,
      Outputs outputs,
      Manifest manifest,
      boolean hadStaleEntries) {}

  /** Creates the processor. */
  public TwofoldProcessor() {}

  /** A build that deletes a projection may compile no annotation of ours, yet must unlist it. */
  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of(
        isInitialized() && tools().hadStaleEntries() ? "*" : When.class.getPackageName() + ".*");
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings(
      "DoNotClaimAnnotations") // Unclaimed, they fail a build with -Xlint:all -Werror.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    remember(round.getRootElements());
    generate();
    isFirstRound = false;
    Javac javac = tools().javac();
    if (round.processingOver() && javac != null) {
      javac.whenBodiesCanBeTyped(this::finish);
    } else if (round.processingOver()) {
      finish();
    }
    return !tools().hadStaleEntries();
  }

  private Set<TypeElement> sourceTypes() {
    return sourceTypeNames.stream()
        .map(processingEnv.getElementUtils()::getTypeElement)
        .filter(Objects::nonNull)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static List<TypeElement> projections(Set<TypeElement> types) {
    return types.stream().filter(ProjectionReader::isProjection).toList();
  }

  private void remember(Collection<? extends Element> elements) {
    for (TypeElement type : ElementFilter.typesIn(elements)) {
      String name = type.getQualifiedName().toString();
      sourceTypeNames.add(name);
      if (ProjectionReader.isProjection(type)
          && processingEnv.getElementUtils().getTypeElement(name) == null) {
        tools()
            .reporter()
            .report(
                Problem.at(
                    type,
                    Message.BAD_PROJECTION_TYPE,
                    type.getSimpleName(),
                    "in a compact source file, where no other class can name it"));
      }
      remember(type.getEnclosedElements());
    }
  }

  private void generate() {
    Set<TypeElement> sourceTypes = sourceTypes();
    List<TypeElement> waiting =
        projections(sourceTypes).stream().filter(it -> !generated.contains(it.toString())).toList();
    if (waiting.isEmpty() || !hasRuntime()) {
      return;
    }
    if (isFirstRound) {
      Preloading.start();
    }
    List<ProjectionModel> models =
        waiting.stream().flatMap(it -> soundModel(it, sourceTypes).stream()).toList();
    models.forEach(model -> generated.add(model.type().toString()));
    tools().outputs().writeSources(models);
  }

  private Optional<ProjectionModel> soundModel(
      TypeElement projection, Set<TypeElement> sourceTypes) {
    Shapes shapes = new Shapes(processingEnv, sourceTypes);
    Reading reading = ProjectionReader.read(processingEnv, shapes, projection);
    // Lombok may run after this processor, but always asks for another round.
    boolean awaitsLombok =
        isFirstRound && shapes.visitedTypes().stream().anyMatch(TwofoldProcessor::usesLombok);
    boolean isSound = reading.problems().isEmpty() && !reading.isUnresolved() && !awaitsLombok;
    return Optional.ofNullable(isSound ? reading.model() : null);
  }

  private void finish() {
    Set<TypeElement> sourceTypes = sourceTypes();
    List<TypeElement> projections = projections(sourceTypes);
    Tools tools = tools();
    List<Problem> problems = new ArrayList<>();
    for (TypeElement type : sourceTypes) {
      if (ProjectionReader.lacksSource(type)
          && projections.stream().noneMatch(child -> Members.supertypes(child).contains(type))) {
        problems.add(Problem.at(type, Message.NO_SOURCE, type.getSimpleName()));
      }
    }
    if (!projections.isEmpty() && !hasRuntime()) {
      problems.add(Problem.at(projections.getFirst(), Message.NO_RUNTIME));
    }
    projections.forEach(tools.manifest()::forget);
    projections.forEach(projection -> problems.addAll(finish(projection, sourceTypes)));
    problems.forEach(tools.reporter()::report);
    if (areWarnings(problems) && (!projections.isEmpty() || tools.hadStaleEntries())) {
      tools.manifest().write(tools.outputs());
    }
  }

  private List<Problem> finish(TypeElement projection, Set<TypeElement> sourceTypes) {
    Shapes shapes = new Shapes(processingEnv, sourceTypes);
    Reading reading = ProjectionReader.read(processingEnv, shapes, projection);
    ProjectionModel model = reading.model();
    if (reading.isUnresolved()) {
      // The compiler reports the missing name itself.
      return List.of();
    }
    List<Problem> problems = new ArrayList<>(reading.problems());
    if (model == null) {
      return List.copyOf(problems);
    }
    Javac javac = tools().javac();
    Findings findings =
        javac != null ? javac.analyse(model, shapes, sourceTypes) : withoutBodies(model);
    problems.addAll(findings.problems());
    problems.addAll(tools().manifest().add(model, findings));
    if (areWarnings(problems) && generated.contains(projection.toString())) {
      tools().outputs().writeResources(model, findings);
    }
    return List.copyOf(problems);
  }

  private static Findings withoutBodies(ProjectionModel model) {
    List<Problem> warnings =
        model.targetsScript()
            ? List.of(Problem.at(model.type(), Message.SCRIPT_SKIPPED, model.name()))
            : List.of();
    return new Findings(null, BodyFacts.UNKNOWN, null, true, false, Set.of(), Map.of(), warnings);
  }

  private static boolean areWarnings(List<Problem> problems) {
    return problems.stream().allMatch(problem -> problem.message().isWarning());
  }

  private static boolean usesLombok(TypeElement type) {
    return Stream.concat(Stream.of(type), type.getEnclosedElements().stream())
        .flatMap(element -> element.getAnnotationMirrors().stream())
        .anyMatch(annotation -> Annotations.name(annotation).startsWith("lombok."));
  }

  private boolean hasRuntime() {
    return processingEnv.getElementUtils().getTypeElement(DefinitionWriter.SERVICE) != null;
  }

  private Tools tools() {
    if (tools == null) {
      boolean hasTrees = ModuleLayer.boot().findModule("jdk.compiler").isPresent();
      Javac javac = hasTrees ? Javac.of(processingEnv).orElse(null) : null;
      Reporter reporter =
          new Reporter(processingEnv.getMessager(), javac == null ? null : javac.trees());
      Manifest manifest = new Manifest(processingEnv);
      tools =
          new Tools(
              javac,
              reporter,
              new Outputs(processingEnv, reporter),
              manifest,
              manifest.dropStale());
    }
    return tools;
  }
}
