package dev.mote.api.plugin;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.api.Require;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * One option of a {@link Behaviour}: its name, type, default and help. Immutable. With no default
 * it is required, unless it is made {@link #optional}.
 *
 * @param <T> the type in which the behaviour reads it
 */
public final class Option<T> {
  private final String name;
  private final String type;
  private final String help;
  private final BiFunction<String, Object, T> reader;
  private final @Nullable Object fallback;
  private final boolean required;

  private Option(
      String name,
      String type,
      String help,
      BiFunction<String, Object, T> reader,
      @Nullable Object fallback,
      boolean required) {
    this.name = name;
    this.type = type;
    this.help = help;
    this.reader = reader;
    this.fallback = fallback;
    this.required = required;
  }

  /**
   * An option of a type of your own.
   *
   * @param type how help describes it, such as "a number for each type"
   * @param reader takes the option's name and the value given, and converts or refuses it
   */
  public static <T> Option<T> of(
      String name, String type, String help, BiFunction<String, Object, T> reader) {
    return new Option<>(name, type, help, reader, null, true);
  }

  /** A finite number. */
  public static Option<Double> number(String name, String help) {
    return number(name, help, Require::finite);
  }

  /** A number that passes a check, such as {@link Require#positive}. */
  public static Option<Double> number(
      String name, String help, ToDoubleBiFunction<String, Double> check) {
    return of(
        name, "number", help, (what, value) -> check.applyAsDouble(what, asNumber(what, value)));
  }

  /** A number, or a function that gives it anew whenever it is read, which suits a slider. */
  public static Option<DoubleSupplier> liveNumber(
      String name, String help, ToDoubleBiFunction<String, Double> check) {
    return of(
        name,
        "number or function",
        help,
        (what, value) -> {
          if (value instanceof Callable function) {
            return () -> check.applyAsDouble(what, asNumber(what, function.call(List.of())));
          }
          double fixed = check.applyAsDouble(what, asNumber(what, value));
          return () -> fixed;
        });
  }

  /** A whole number that is not below 0. */
  public static Option<Long> count(String name, String help) {
    return of(
        name, "whole number", help, (what, value) -> Require.count(what, asNumber(what, value)));
  }

  /** An array of finite numbers. */
  public static Option<List<Double>> numbers(String name, String help) {
    return of(
        name,
        "array of numbers",
        help,
        (what, value) -> {
          List<?> items =
              value instanceof double[] array
                  ? DoubleStream.of(array).boxed().toList()
                  : as(List.class, what, "an array of numbers", value);
          String each = "each element of " + what;
          return items.stream().map(item -> Require.finite(each, asNumber(each, item))).toList();
        });
  }

  /** True or false. */
  public static Option<Boolean> flag(String name, String help) {
    return of(
        name,
        "true or false",
        help,
        (what, value) -> as(Boolean.class, what, "true or false", value));
  }

  /** Any string. */
  public static Option<String> text(String name, String help) {
    return of(name, "string", help, (what, value) -> as(String.class, what, "a string", value));
  }

  /** One of some words. */
  public static Option<String> choice(String name, String help, String... words) {
    List<String> known = List.of(words);
    return of(
        name,
        "'" + String.join("', '", known) + "'",
        help,
        (what, value) -> {
          String word = as(String.class, what, "a string", value);
          if (!known.contains(word)) {
            throw Names.unknown(what, word, known);
          }
          return word;
        });
  }

  /** For the reader of a type of your own: the value as a number, or else a refusal. */
  public static double asNumber(String what, @Nullable Object value) {
    return as(Number.class, what, "a number", value).doubleValue();
  }

  private static <V> V as(Class<V> type, String what, String expected, @Nullable Object value) {
    if (!type.isInstance(value)) {
      throw new MoteException(what + " must be " + expected + ", not " + describe(value));
    }
    return type.cast(Objects.requireNonNull(value));
  }

  /** A value as a script would write it. */
  private static String describe(@Nullable Object value) {
    return switch (value) {
      case null -> "undefined";
      case Number number -> Require.text(number.doubleValue());
      case String text -> "'" + text + "'";
      case List<?> items -> items.stream().map(Option::describe).toList().toString();
      case double[] array -> describe(DoubleStream.of(array).boxed().toList());
      case Map<?, ?> _ -> "an object";
      case Callable _ -> "a function";
      default -> value.toString();
    };
  }

  /** The same option with a default, which is given as a script would give it. */
  public Option<T> withDefault(Object value) {
    T _ = read(value);
    return new Option<>(name, type, help, reader, value, false);
  }

  /**
   * The same option, which may be left out though it has no default. Read it with {@link
   * Options#find}.
   */
  public Option<T> optional() {
    return new Option<>(name, type, help, reader, fallback, false);
  }

  public String name() {
    return name;
  }

  /** Its type, in words. */
  public String type() {
    return type;
  }

  public String help() {
    return help;
  }

  public boolean required() {
    return required;
  }

  /** Its default as a script would write it, if it has one. */
  public Optional<String> defaultText() {
    return Optional.ofNullable(fallback).map(Option::describe);
  }

  @Nullable Object fallback() {
    return fallback;
  }

  T read(Object value) {
    return reader.apply(name, value);
  }
}
