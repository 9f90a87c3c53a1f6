package dev.twofold.processor.internal.script.frontend;

import static java.util.Objects.requireNonNull;

import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Field;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import dev.twofold.processor.internal.shape.Construction;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;

/** Writes the function that reads one record or class from an event. */
final class ObjectReader {
  private final Lowering lowering;
  private final ObjectShape shape;
  private final Type type;
  private final Expr json;

  ObjectReader(Lowering lowering, ObjectShape shape, Expr json) {
    this.lowering = lowering;
    this.shape = shape;
    this.type = Type.of(shape.type());
    this.json = json;
  }

  Stmt body() {
    boolean hasSetterLogic =
        shape.properties().stream()
                .anyMatch(it ->
                    it.setter() != null
                        && !Objects.equals(lowering.methods.assignedField(it.setter()), it.field()))
            || shape.properties().stream()
                .anyMatch(it -> it.field() == null && it.setter() != null);
    if (hasSetterLogic) {
      readAll();
    }
    Expr created = create();
    Variable self = Variable.neverNull("self", type);
    List<Stmt> statements = new ArrayList<>(List.of(new Stmt.Declare(self, created)));
    for (Property property : shape.properties()) {
      if (isRead(property) && !shape.construction().takes(property)) {
        Variable member = new Variable(property.name(), Type.OPAQUE);
        Expr isPresent = Expr.Intrinsic.of(Type.BOOLEAN, "{0} !== undefined", member.read());
        Expr value = lowering.readers.property(property, member.read());
        statements.add(new Stmt.Declare(member, EventReaders.member(json, property.lookupNames())));
        statements.add(
            new Stmt.If(isPresent, new Stmt.Evaluate(assign(self.read(), property, value)), null));
      }
    }
    statements.add(new Stmt.Return(self.read()));
    return statements.size() == 2 ? new Stmt.Return(created) : new Stmt.Block(statements);
  }

  private Expr assign(Expr self, Property property, Expr value) {
    ExecutableElement setter = property.setter();
    VariableElement field = property.field();
    if (setter != null
        && (field == null || !field.equals(lowering.methods.assignedField(setter)))) {
      return lowering.calls.call(self, setter, List.of(value));
    }
    return new Expr.Assign(lowering.fields.target(self, requireNonNull(field)), value);
  }

  private Expr create() {
    ExecutableElement creator = requireNonNull(shape.construction().creator());
    List<Construction.Argument> parameters = shape.construction().arguments();
    List<Expr> zeros =
        parameters.stream().<Expr>map(it -> Expr.Literal.defaultOf(Type.of(it.type()))).toList();
    if (lowering.methods.source(creator) == null && !lowering.classFiles.has(creator)) {
      List<Expr.FieldValue> values = new ArrayList<>();
      for (Construction.Argument argument : parameters) {
        Property property = argument.property();
        if (property != null && property.field() == null) {
          throw new Refusal(Message.NO_BODY, Members.describe(creator));
        } else if (property != null && isRead(property)) {
          values.add(
              new Expr.FieldValue(
                  lowering.fields.of(requireNonNull(property.field())), value(property)));
        }
      }
      return withoutUnread(lowering.constructors.object(type, values));
    }
    List<Field> stored =
        Members.isStatic(creator)
            ? null
            : lowering.constructors.storedFields(
                lowering.calls.resolveCreation(type, creator, zeros));
    if (stored == null) {
      readAll();
    }
    List<Expr> arguments = new ArrayList<>(zeros);
    for (int i = 0; i < parameters.size(); i++) {
      Property property = parameters.get(i).property();
      if (property != null
          && stored != null
          && lowering.program.readFields().contains(stored.get(i).id())) {
        lowering.program.readFields().add(property.slot());
      }
      if (property != null && isRead(property)) {
        arguments.set(i, value(property));
      }
    }
    return withoutUnread(lowering.calls.call(null, creator, arguments, type));
  }

  private Expr withoutUnread(Expr created) {
    return created instanceof Expr.NewObject object
        ? new Expr.NewObject(
            type,
            object.fields().stream()
                .filter(it ->
                    !(it.value() instanceof Expr.Literal)
                        || lowering.program.readFields().contains(it.field().id()))
                .toList())
        : created;
  }

  private Expr value(Property property) {
    return lowering.readers.propertyOf(json, property);
  }

  private boolean isRead(Property property) {
    return lowering.program.readFields().contains(property.slot());
  }

  /** A constructor or a setter with logic of its own may look at anything. */
  private void readAll() {
    shape.properties().forEach(it -> lowering.program.readFields().add(it.slot()));
  }
}
