package dev.mote.app;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What mote.d.ts declares, read by the layout of that file. */
record Declarations(String text) {
  /** A property or a method. */
  record Member(String name, boolean required, boolean hasHelp, String rest) {}

  private static final String HELP = "(/\\*\\* .+ \\*/\\s+)?";

  static Declarations read() throws IOException {
    return new Declarations(
        Files.readString(Session.CHECKOUT.resolve("platform/app/src/main/dist/mote.d.ts")));
  }

  /** The globals, with one item for each overload. */
  List<Member> globals() {
    return members(HELP + "declare (?:function|const) (\\w+)()([^;]+);", text).toList();
  }

  /** The members of the named types in a type expression, with those that they inherit. */
  List<Member> members(String type) {
    return find("\\b[A-Z]\\w+", type).flatMap(name -> ofType(name.group())).toList();
  }

  /** The members of every parameter called {@code options} in a signature. */
  List<Member> options(String signature) {
    return find("options\\??: ([^,)]+)", signature)
        .flatMap(parameter -> members(parameter.group(1)).stream())
        .toList();
  }

  static Set<String> names(List<Member> members) {
    return members.stream().map(Member::name).collect(Collectors.toSet());
  }

  private Stream<Member> ofType(String name) {
    Stream<Member> aliased =
        find("type " + name + " = (.+);", text).flatMap(alias -> members(alias.group(1)).stream());
    Stream<Member> declared =
        find("(?s)interface " + name + "\\b([^{]*)\\{(.*?)\n  }", text)
            .flatMap(body -> Stream.concat(members(body.group(1)).stream(), own(body.group(2))));
    return Stream.concat(aliased, declared);
  }

  /** A key whose type is undefined only bars that key from one side of a union. */
  private static Stream<Member> own(String body) {
    return members("(?m)^ {4}" + HELP + "(?:readonly |get )?'?([\\w-]+)'?(\\??)([:(].+);", body)
        .filter(member -> !member.rest().equals(": undefined"));
  }

  private static Stream<Member> members(String pattern, String text) {
    return find(pattern, text)
        .map(m -> new Member(m.group(2), m.group(3).isEmpty(), m.group(1) != null, m.group(4)));
  }

  private static Stream<MatchResult> find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results();
  }
}
