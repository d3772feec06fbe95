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
import dev.mote.script.lower.Flow.DeadEnd;
import dev.mote.script.lower.Flow.Target;
import dev.mote.script.lower.Term.Closure;
import dev.mote.script.lower.Term.Nothing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows statements. Each yields undefined, or ends its path by throwing {@link DeadEnd}. */
final class Statements {
  /**
   * Where break and continue statements go, by label; the empty label is the bare keyword.
   *
   * @param labels those that lead the statement in hand, for a loop to claim
   */
  record Exits(Map<String, Target> breaks, Map<String, Target> continues, List<String> labels) {
    static final Exits NONE = new Exits(Map.of(), Map.of(), List.of());

    Exits labelled(String label, Target end) {
      List<String> more = new ArrayList<>(labels);
      more.add(label);
      return new Exits(with(breaks, List.of(label), end), continues, more);
    }

    Exits breaking(Target end) {
      return new Exits(with(breaks, List.of(""), end), continues, labels);
    }

    Exits continuing(Target next) {
      return new Exits(breaks, with(with(continues, labels, next), List.of(""), next), List.of());
    }

    private static Map<String, Target> with(Map<String, Target> old, List<String> keys, Target to) {
      Map<String, Target> targets = new HashMap<>(old);
      keys.forEach(key -> targets.put(key, to));
      return targets;
    }
  }

  private final Translation translation;

  Statements(Translation translation) {
    this.translation = translation;
  }

  /** Makes a block's variables. */
  void declare(Block block, Locals locals) {
    Flow flow = translation.flow();
    for (Symbol symbol : block.getSymbols()) {
      Term initial = symbol.isBlockScoped() ? Nothing.UNSET : Nothing.UNDEFINED;
      Cell shadowed = locals.find(symbol.getName());
      if (symbol.isVarRedeclaredHere() && shadowed != null) {
        initial = flow.get(shadowed); // A var starts with the value of the parameter of its name.
      }
      if (symbol.isHoistedBlockFunctionDeclaration() && shadowed != null) {
        shadowed.setRole(Cell.Role.HOISTED);
      }
      Cell.Role role = symbol.isConst() ? Cell.Role.CONSTANT : Cell.Role.VARIABLE;
      Cell cell = new Cell(symbol.isFunctionSelf() ? Cell.Role.OWN_NAME : role);
      locals.cells().put(symbol.getName(), cell);
      flow.set(cell, initial);
    }
  }

  Term run(List<Statement> statements, Locals locals, Exits exits) {
    for (Statement statement : statements) {
      translation.at(statement, locals, () -> dispatch(statement, locals, exits));
    }
    return Nothing.UNDEFINED;
  }

  private Term run(@Nullable Block block, Locals outer, Exits exits) {
    if (block == null) {
      return Nothing.UNDEFINED;
    }
    Locals locals = outer.inner();
    declare(block, locals);
    return run(block.getStatements(), locals, exits);
  }

  private Term dispatch(Statement statement, Locals locals, Exits exits) {
    Flow flow = translation.flow();
    Expressions expressions = translation.expressions();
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
      case ThrowNode _ -> throw flow.fail("the callback throws");
      case TryNode _ -> throw translation.refuse("it uses try");
      default -> throw translation.refuse("it uses " + statement.tokenType().getNameOrType());
    };
  }

  private DeadEnd jump(Map<String, Target> targets, @Nullable String label) {
    Target target = Objects.requireNonNull(targets.get(label == null ? "" : label));
    return translation.flow().jump(target, Nothing.UNDEFINED);
  }

  private Term initialise(VarNode variable, Locals locals) {
    if (variable.hasInit() || (variable.isBlockScoped() && !variable.isDestructuring())) {
      Term value =
          variable.hasInit()
              ? translation.expressions().evaluate(variable.getInit(), locals)
              : Nothing.UNDEFINED;
      translation.assignments().bind(variable.getName(), value, locals, true);
    }
    return Nothing.UNDEFINED;
  }

  private Term choose(SwitchNode node, Locals locals, Exits exits) {
    Term value = translation.expressions().evaluate(node.getExpression(), locals);
    return clauses(node, value, new ArrayList<>(), locals, exits);
  }

  /** Nests a block for each clause, the first innermost, so that each falls through to the next. */
  private Term clauses(
      SwitchNode node, Term value, List<Target> starts, Locals locals, Exits exits) {
    Flow flow = translation.flow();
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
        Term label = translation.expressions().evaluate(test, locals);
        Truth matches = (Truth) translation.operators().binary(TokenType.EQ_STRICT, value, label);
        flow.jumpIf(matches, starts.get(i), Nothing.UNDEFINED);
      }
    }
    throw node.hasDefaultCase()
        ? flow.jump(starts.get(cases.indexOf(node.getDefaultCase())), Nothing.UNDEFINED)
        : jump(exits.breaks(), null);
  }

  private Term loop(LoopNode loop, Locals locals, Exits exits) {
    Flow flow = translation.flow();
    Expressions expressions = translation.expressions();
    if (loop instanceof ForNode counted && counted.getInit() != null) {
      expressions.evaluate(counted.getInit(), locals);
    }
    // The parser gives each for loop a block of its own, which holds just the loop's variables.
    Map<String, Cell> own = loop instanceof ForNode ? locals.cells() : Map.of();
    if (own.values().stream().anyMatch(cell -> flow.get(cell) instanceof Closure)) {
      throw translation.refuse("it declares a function in the head of a for loop");
    }
    boolean testLast = loop instanceof WhileNode plain && plain.isDoWhile();
    return flow.block(end -> {
      Loops.Turn turn =
          proceed -> {
            Locals fresh = copy(own, locals);
            if (!testLast && loop.getTest() != null) {
              proceed.accept(expressions.test(loop.getTest(), fresh));
            }
            body(loop, fresh, exits.breaking(end));
            fresh
                .cells()
                .forEach((name, cell) ->
                    flow.set(Objects.requireNonNull(own.get(name)), flow.get(cell)));
            if (testLast) {
              proceed.accept(expressions.test(loop.getTest(), locals));
            } else if (loop instanceof ForNode counted && counted.getModify() != null) {
              expressions.evaluate(counted.getModify(), locals);
            }
          };
      throw translation.loops().repeat(end, turn);
    });
  }

  private Term forOf(ForNode loop, Locals locals, Exits exits) {
    Expression source = loop.getModify().getExpression();
    String name = Site.name(source);
    Sequences sequences = translation.sequences();
    Term list = translation.expressions().evaluate(source, locals);
    return translation
        .flow()
        .block(end -> {
          Sequences.Visitor turn =
              (element, _) -> {
                Locals fresh = copy(locals.cells(), locals);
                translation
                    .assignments()
                    .bind(loop.getInit(), element, fresh, !fresh.cells().isEmpty());
                body(loop, fresh, exits.breaking(end));
              };
          return sequences.withArray(
              list,
              name,
              array -> {
                throw sequences.forEach(array, name, end, turn);
              });
        });
  }

  private void body(LoopNode loop, Locals locals, Exits exits) {
    translation.flow().block(next -> run(loop.getBody(), locals, exits.continuing(next)));
  }

  /** Each turn has its own copy of the loop's variables, which its closures keep. */
  private Locals copy(Map<String, Cell> variables, Locals locals) {
    Locals fresh = locals.inner();
    variables.forEach((name, cell) -> {
      Cell copy = new Cell(cell.role());
      fresh.cells().put(name, copy);
      translation.flow().set(copy, translation.flow().get(cell));
    });
    return fresh;
  }
}
