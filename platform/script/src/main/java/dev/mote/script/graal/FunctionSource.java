package dev.mote.script.graal;

import com.oracle.js.parser.ErrorManager;
import com.oracle.js.parser.Parser;
import com.oracle.js.parser.ParserException;
import com.oracle.js.parser.ScriptEnvironment;
import com.oracle.js.parser.Source;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ObjectNode;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import org.jspecify.annotations.Nullable;

/** The syntax tree of a script's function, and where its text starts. */
public record FunctionSource(FunctionNode tree, String sourceName, int firstLine) {
  private static final ScriptEnvironment SYNTAX =
      ScriptEnvironment.builder().ecmaScriptVersion(ScriptEnvironment.ES_STAGING).build();

  /** Parses a function's text, or gives null if it has none that stands alone. */
  static @Nullable FunctionSource parse(JSFunctionObject function) {
    JSFunctionData data = function.getFunctionData();
    SourceSection section;
    try {
      section = data.isBuiltin() ? null : function.getSourceLocation();
    } catch (UnsupportedMessageException _) {
      return null;
    }
    if (section == null || !section.isAvailable() || section.getSource().isInternal()) {
      return null;
    }
    String text = section.getCharacters().toString();
    Expression parsed = expression("(" + text + "\n)", data.isStrict());
    if (!(parsed instanceof FunctionNode)
        && expression("({" + text + "\n})", data.isStrict()) instanceof ObjectNode object
        && object.getElements().size() == 1) {
      parsed = object.getElements().getFirst().getValue();
    }
    return parsed instanceof FunctionNode tree
        ? new FunctionSource(tree, section.getSource().getName(), section.getStartLine())
        : null;
  }

  private static @Nullable Expression expression(String text, boolean strict) {
    try {
      Source source = Source.sourceFor("callback", text);
      Parser parser = new Parser(SYNTAX, source, new ErrorManager.ThrowErrorManager(), strict);
      return parser.parse().getBody().getLastStatement() instanceof ExpressionStatement statement
          ? statement.getExpression()
          : null;
    } catch (ParserException _) {
      return null;
    }
  }

  /** The {@code file:line} of a node of the tree. */
  public String place(Node node) {
    return sourceName + ":" + (firstLine + tree.getSource().getLine(node.getStart()) - 1);
  }
}
