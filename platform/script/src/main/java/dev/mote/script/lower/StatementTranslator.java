package dev.mote.script.lower;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.BlockStatement;
import com.oracle.js.parser.ir.BreakNode;
import com.oracle.js.parser.ir.CaseNode;
import com.oracle.js.parser.ir.ContinueNode;
import com.oracle.js.parser.ir.EmptyNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.IfNode;
import com.oracle.js.parser.ir.LabelNode;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.Statement;
import com.oracle.js.parser.ir.SwitchNode;
import com.oracle.js.parser.ir.Symbol;
import com.oracle.js.parser.ir.ThrowNode;
import com.oracle.js.parser.ir.TryNode;
import com.oracle.js.parser.ir.VarNode;
import com.oracle.js.parser.ir.WhileNode;
import dev.mote.api.Rule;
import dev.mote.script.lower.ControlFlow.DeadEnd;
import dev.mote.script.lower.symbolic.JumpTarget;
import dev.mote.script.lower.symbolic.LocalScope;
import dev.mote.script.lower.symbolic.LocalSlot;
import dev.mote.script.lower.symbolic.SourceLocation;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Closure;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.SymbolicBool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Translates statements. Each yields undefined, or ends its path by throwing {@link DeadEnd}. */
record StatementTranslator(Translation translation) {
  /**
   * Where break and continue statements go, by label; the empty label is the bare keyword.
   *
   * @param labels those that lead the statement in hand, for a loop to claim
   */
  record Exits(
      Map<String, JumpTarget> breaks, Map<String, JumpTarget> continues, List<String> labels) {
    static final Exits NONE = new Exits(Map.of(), Map.of(), List.of());

    Exits labelled(String label, JumpTarget end) {
      List<String> more = new ArrayList<>(labels);
      more.add(label);
      return new Exits(with(breaks, List.of(label), end), continues, more);
    }

    Exits breaking(JumpTarget end) {
      return new Exits(with(breaks, List.of(""), end), continues, labels);
    }

    Exits continuing(JumpTarget next) {
      return new Exits(breaks, with(with(continues, labels, next), List.of(""), next), List.of());
    }

    private static Map<String, JumpTarget> with(
        Map<String, JumpTarget> old, List<String> keys, JumpTarget to) {
      Map<String, JumpTarget> targets = new HashMap<>(old);
      keys.forEach(key -> targets.put(key, to));
      return targets;
    }
  }

  /** Makes a block's variables. */
  void declare(Block block, LocalScope locals) {
    ControlFlow flow = translation.flow;
    for (Symbol symbol : block.getSymbols()) {
      Symbolic initial = symbol.isBlockScoped() ? Nothing.UNSET : Nothing.UNDEFINED;
      LocalSlot shadowed = locals.find(symbol.getName());
      if (symbol.isVarRedeclaredHere() && shadowed != null) {
        initial = flow.get(shadowed); // A var starts with the value of the parameter of its name.
      }
      if (symbol.isHoistedBlockFunctionDeclaration() && shadowed != null) {
        shadowed.setRole(LocalSlot.Role.HOISTED);
      }
      LocalSlot.Role role = symbol.isConst() ? LocalSlot.Role.CONSTANT : LocalSlot.Role.VARIABLE;
      LocalSlot slot = new LocalSlot(symbol.isFunctionSelf() ? LocalSlot.Role.OWN_NAME : role);
      locals.slots().put(symbol.getName(), slot);
      flow.set(slot, initial);
    }
  }

  Symbolic run(List<Statement> statements, LocalScope locals, Exits exits) {
    for (Statement statement : statements) {
      translation.at(statement, locals, () -> dispatch(statement, locals, exits));
    }
    return Nothing.UNDEFINED;
  }

  private Symbolic run(@Nullable Block block, LocalScope outer, Exits exits) {
    if (block == null) {
      return Nothing.UNDEFINED;
    }
    LocalScope locals = outer.inner();
    declare(block, locals);
    return run(block.getStatements(), locals, exits);
  }

  private Symbolic dispatch(Statement statement, LocalScope locals, Exits exits) {
    ControlFlow flow = translation.flow;
    ExpressionTranslator expressions = translation.expressions;
    return switch (statement) {
      case ExpressionStatement plain -> expressions.evaluate(plain.getExpression(), locals);
      case VarNode variable -> initialise(variable, locals);
      case BlockStatement block -> run(block.getBlock(), locals, exits);
      case EmptyNode _ -> Nothing.UNDEFINED;
      case IfNode branch ->
          flow.branch(
              expressions.test(branch.getTest(), locals),
              () -> run(branch.getPass(), locals, exits),
              () -> run(branch.getFail(), locals, exits));
      case ReturnNode exit -> {
        Expression value = exit.getExpression();
        throw flow.jump(
            locals.call().end(),
            value == null ? Nothing.UNDEFINED : expressions.evaluate(value, locals));
      }
      case BreakNode exit -> throw jump(exits.breaks(), exit.getLabelName());
      case ContinueNode exit -> throw jump(exits.continues(), exit.getLabelName());
      case LabelNode label ->
          flow.block(
              end -> run(label.getBody(), locals, exits.labelled(label.getLabelName(), end)));
      case SwitchNode choice -> flow.block(end -> choose(choice, locals, exits.breaking(end)));
      case ForNode loop when loop.isForOf() -> forOf(loop, locals, exits);
      case ForNode loop when loop.isForInOrOf() -> throw translation.refuse("it uses for-in");
      case LoopNode loop -> loop(loop, locals, exits);
      case ThrowNode _ -> throw flow.fail(Rule.Scripted.THROWS);
      case TryNode _ -> throw translation.refuse("it uses try");
      default -> throw translation.refuse("it uses " + statement.tokenType().getNameOrType());
    };
  }

  private DeadEnd jump(Map<String, JumpTarget> targets, @Nullable String label) {
    JumpTarget target = Objects.requireNonNull(targets.get(label == null ? "" : label));
    return translation.flow.jump(target, Nothing.UNDEFINED);
  }

  private Symbolic initialise(VarNode variable, LocalScope locals) {
    if (variable.hasInit() || (variable.isBlockScoped() && !variable.isDestructuring())) {
      Symbolic value =
          variable.hasInit()
              ? translation.expressions.evaluate(variable.getInit(), locals)
              : Nothing.UNDEFINED;
      translation.assignments.bind(variable.getName(), value, locals, true);
    }
    return Nothing.UNDEFINED;
  }

  private Symbolic choose(SwitchNode node, LocalScope locals, Exits exits) {
    Symbolic value = translation.expressions.evaluate(node.getExpression(), locals);
    return clauses(node, value, new ArrayList<>(), locals, exits);
  }

  /** Nests a block for each clause, the first innermost, so that each falls through to the next. */
  private Symbolic clauses(
      SwitchNode node, Symbolic value, List<JumpTarget> starts, LocalScope locals, Exits exits) {
    ControlFlow flow = translation.flow;
    List<CaseNode> cases = node.getCases();
    if (starts.size() < cases.size()) {
      CaseNode clause = cases.get(cases.size() - 1 - starts.size());
      flow.block(start -> {
        starts.addFirst(start);
        return clauses(node, value, starts, locals, exits);
      });
      return run(clause.getStatements(), locals, exits);
    }
    for (int i = 0; i < cases.size(); i++) {
      Expression test = cases.get(i).getTest();
      if (test != null) {
        Symbolic label = translation.expressions.evaluate(test, locals);
        SymbolicBool matches =
            (SymbolicBool) translation.operators.binary(TokenType.EQ_STRICT, value, label);
        flow.jumpIf(matches, starts.get(i), Nothing.UNDEFINED);
      }
    }
    throw node.hasDefaultCase()
        ? flow.jump(starts.get(cases.indexOf(node.getDefaultCase())), Nothing.UNDEFINED)
        : jump(exits.breaks(), null);
  }

  private Symbolic loop(LoopNode loop, LocalScope locals, Exits exits) {
    ControlFlow flow = translation.flow;
    ExpressionTranslator expressions = translation.expressions;
    if (loop instanceof ForNode counted && counted.getInit() != null) {
      expressions.evaluate(counted.getInit(), locals);
    }
    // The parser gives each for loop a block of its own, which holds just the loop's variables.
    Map<String, LocalSlot> own = loop instanceof ForNode ? locals.slots() : Map.of();
    if (own.values().stream().anyMatch(slot -> flow.get(slot) instanceof Closure)) {
      throw translation.refuse("it declares a function in the head of a for loop");
    }
    boolean testLast = loop instanceof WhileNode plain && plain.isDoWhile();
    return flow.block(end -> {
      LoopTranslator.Turn turn =
          proceed -> {
            LocalScope fresh = copy(own, locals);
            if (!testLast && loop.getTest() != null) {
              proceed.accept(expressions.test(loop.getTest(), fresh));
            }
            body(loop, fresh, exits.breaking(end));
            fresh
                .slots()
                .forEach((name, slot) ->
                    flow.set(Objects.requireNonNull(own.get(name)), flow.get(slot)));
            if (testLast) {
              proceed.accept(expressions.test(loop.getTest(), locals));
            } else if (loop instanceof ForNode counted && counted.getModify() != null) {
              expressions.evaluate(counted.getModify(), locals);
            }
          };
      throw translation.loops.repeat(end, turn);
    });
  }

  private Symbolic forOf(ForNode loop, LocalScope locals, Exits exits) {
    Expression source = loop.getModify().getExpression();
    String name = SourceLocation.name(source);
    ArrayTranslator arrays = translation.arrays;
    Symbolic list = translation.expressions.evaluate(source, locals);
    return translation.flow.block(end -> {
      ArrayTranslator.Visitor turn =
          (element, _) -> {
            LocalScope fresh = copy(locals.slots(), locals);
            translation.assignments.bind(loop.getInit(), element, fresh, !fresh.slots().isEmpty());
            body(loop, fresh, exits.breaking(end));
          };
      return arrays.withArray(
          list,
          name,
          array -> {
            throw arrays.forEach(array, name, end, turn);
          });
    });
  }

  private void body(LoopNode loop, LocalScope locals, Exits exits) {
    translation.flow.block(next -> run(loop.getBody(), locals, exits.continuing(next)));
  }

  /** Each turn has its own copy of the loop's variables, which its closures keep. */
  private LocalScope copy(Map<String, LocalSlot> variables, LocalScope locals) {
    LocalScope fresh = locals.inner();
    variables.forEach((name, slot) -> {
      LocalSlot copy = new LocalSlot(slot.role());
      fresh.slots().put(name, copy);
      translation.flow.set(copy, translation.flow.get(slot));
    });
    return fresh;
  }
}
