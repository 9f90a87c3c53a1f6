package dev.twofold.spring;

import dev.twofold.annotations.Target;
import dev.twofold.runtime.ReadModel;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.ServiceLoader;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.ResolvableType;
import org.springframework.core.type.AnnotationMetadata;

/** Declares a {@code ReadModel<S>} for each projection, so that it is injected by its type. */
final class ReadModelBeans implements ImportBeanDefinitionRegistrar {
  private final BeanFactory beans;
  private final ClassLoader loader;

  ReadModelBeans(BeanFactory beans, ClassLoader loader) {
    this.beans = beans;
    this.loader = loader;
  }

  @Override
  public void registerBeanDefinitions(AnnotationMetadata source, BeanDefinitionRegistry registry) {
    for (ProjectionDefinition<?> projection :
        ServiceLoader.load(ProjectionDefinition.class, loader)) {
      if (projection.targets().contains(Target.JVM)) {
        Class<?> type = projection.stateType();
        RootBeanDefinition bean = new RootBeanDefinition();
        bean.setTargetType(ResolvableType.forClassWithGenerics(ReadModel.class, type));
        bean.setInstanceSupplier(() -> beans.getBean(Twofold.class).readModel(type));
        registry.registerBeanDefinition("readModel." + type.getName(), bean);
      }
    }
  }
}
