package dev.mote.app.sweep;

import dev.mote.api.MoteException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Every {@code count}th run, so that slow ones are spread over the shards. Shard 0 is the last, so
 * a job array may count from 0 or from 1.
 */
public record Shard(int number, int count) {
  private static final Pattern FORM = Pattern.compile("(\\d{1,9})/([1-9]\\d{0,8})");

  public static Shard parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (parts.matches()) {
      Shard shard = new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
      if (shard.number <= shard.count) {
        return shard;
      }
    }
    throw new MoteException("--shard " + text + ": write I/N with I no more than N, such as 2/8");
  }

  boolean holds(int run) {
    return (run + 1) % count == number % count;
  }
}
