package dev.mote.script.graal;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.NodeFactory;
import com.oracle.truffle.js.nodes.access.JSConstantNode;
import com.oracle.truffle.js.nodes.control.EmptyNode;
import com.oracle.truffle.js.nodes.unary.JSUnaryNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Set;
import org.graalvm.polyglot.Context;

/**
 * Works around a fault of GraalJS, which gives 0 for {@code [10 * i, 0.5][0]} the second time.
 *
 * <p>If an arithmetic or assignment node has met only integers and is asked for a double, its
 * generated {@code executeDouble} replaces operands with 0. Other parents ask a child for a double
 * only after that child has given one, but an array literal asks all its elements once any of them
 * has. So this factory hides each element's {@code executeDouble} from the literal. It can go when
 * {@code ArithmeticTest} passes without it.
 */
final class ArrayLiteralFix extends NodeFactory {
  private ArrayLiteralFix() {}

  /** Applies to all code that the context parses from now on, that of {@code eval} included. */
  static void install(Context context) {
    context.initialize(Sandbox.LANGUAGE);
    context.enter();
    try {
      Field factory = JSContext.class.getDeclaredField("nodeFactory");
      factory.setAccessible(true);
      factory.set(JSRealm.get(null).getContext(), new ArrayLiteralFix());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("mote does not work with this version of GraalJS", e);
    } finally {
      context.leave();
    }
  }

  @Override
  public JavaScriptNode createArrayLiteral(JSContext context, JavaScriptNode[] elements) {
    return super.createArrayLiteral(
        context, Arrays.stream(elements).map(ArrayLiteralFix::wrap).toArray(JavaScriptNode[]::new));
  }

  /** The literal knows constants and holes by their classes. */
  private static JavaScriptNode wrap(JavaScriptNode element) {
    return element instanceof JSConstantNode || element instanceof EmptyNode
        ? element
        : new Boxed(element);
  }

  /** It is a unary operator, since GraalJS knows how to resume a {@code yield} inside those. */
  private static final class Boxed extends JSUnaryNode {
    Boxed(JavaScriptNode element) {
      super(element);
    }

    @Override
    public Object execute(VirtualFrame frame) {
      return getOperand().execute(frame);
    }

    @Override
    protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> materializedTags) {
      return new Boxed(cloneUninitialized(getOperand(), materializedTags));
    }
  }
}
