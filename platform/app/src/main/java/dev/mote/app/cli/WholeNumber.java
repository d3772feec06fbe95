package dev.mote.app.cli;

import java.math.BigDecimal;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option's whole number, which may be written as in a script: 1e6. */
abstract class WholeNumber implements ITypeConverter<Long> {
  /** Scripts see these numbers as doubles, which are exact up to here. */
  private static final long LARGEST_EXACT = 1L << 53;

  private final long least;
  private final long most;

  private WholeNumber(long least, long most) {
    this.least = least;
    this.most = most;
  }

  @Override
  public Long convert(String text) {
    long value;
    try {
      value = new BigDecimal(text).longValueExact();
    } catch (NumberFormatException | ArithmeticException _) {
      throw refusal(text);
    }
    if (value < least || value > most) {
      throw refusal(text);
    }
    return value;
  }

  private TypeConversionException refusal(String text) {
    String span =
        (least == -LARGEST_EXACT ? "-2^53" : least)
            + " to "
            + (most == LARGEST_EXACT ? "2^53" : most);
    return new TypeConversionException("'" + text + "' is not a whole number from " + span);
  }

  static final class Any extends WholeNumber {
    Any() {
      super(-LARGEST_EXACT, LARGEST_EXACT);
    }
  }

  static final class Count extends WholeNumber {
    Count() {
      super(0, LARGEST_EXACT);
    }
  }

  static final class Positive extends WholeNumber {
    Positive() {
      super(1, LARGEST_EXACT);
    }
  }

  static final class Port extends WholeNumber {
    Port() {
      super(1, 65_535);
    }
  }

  static final class Threads extends WholeNumber {
    Threads() {
      super(1, 1024);
    }
  }
}
