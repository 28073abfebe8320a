#include "programs.hpp"

#include <fmt/core.h>

#include "app/runner/program_models.hpp"
#include "core/base/files.hpp"

namespace cohort {
namespace {

class Writer {
 public:
  explicit Writer(uint64_t seed) : random_(seed) {}

 protected:
  std::string pick(std::initializer_list<const char*> choices) {
    return choices.begin()[random_.below(choices.size())];
  }
  std::string number(size_t bound) { return std::to_string(random_.below(bound)); }

  /// Fills each of the pattern's $-letters, from left to right, so that a seed gives one program under any compiler.
  std::string expand(const std::string& pattern, const std::function<std::string(char)>& fill) {
    std::string text;
    for (size_t i = 0; i < pattern.size(); ++i) pattern[i] == '$' ? text += fill(pattern[++i]) : text += pattern[i];
    return text;
  }

  Random random_;
};

class WideWriter : Writer {
 public:
  using Writer::Writer;

  std::string program(size_t inputs) {
    std::string text = write(R"(
int printf(const char*, ...); void *memset(void*, int, __SIZE_TYPE__), *memmove(void*, const void*, __SIZE_TYPE__);
enum colour { RED = -2, GREEN, BLUE = 70000 };
struct pair { $T a; $T b[2]; int narrow : 5; unsigned wide : 11; _Bool flag : 1; };
union both { unsigned whole; unsigned char bytes[4]; short halves[2]; };
$T g0 = $K, g1, g2 = $K; $T g3 = $K; $T g4; enum colour shade = BLUE; int *ip = 0, numbers[4] = {1, [2] = $K};
struct pair pairs[2] = {{$K, {$K}}, {.narrow = -3, .wide = 2000}}, *pp = pairs + 1; union both u = {$K};
$T grid[2][3]; const char *word = "c\377t";
static $T twice($T x, $T y) { static int calls; calls++; if (x > y) return x - y; return x * 2 + calls; }
static long long up(long long x) { return x + g1; }
static long long down(long long x) { return x ^ $K; }
static long long (*steps[2])(long long) = {up, down};
static struct pair swapped(struct pair p) { struct pair q = p; q.b[0] = p.b[1]; q.b[1] = p.b[0]; q.a++; return q; }
static void bump(int *p, int by) { *p += by; }
static unsigned long long sum(const struct pair *p) { return p->a * 3ULL + p->b[0] * 5ULL + p->b[1] * 7ULL + p->narrow * 11 + p->wide + p->flag; }
int main(void) { $T l0 = $K; $T l1 = $K; int own = 5; ip = &own;
)",
                             0);
    for (size_t i = 0; i < inputs; ++i) text += write("$V = ($T)__VERIFIER_nondet_ulonglong();\n", 0);
    for (int i = 0; i < 14; ++i) text += write("$S\n", 3);
    text += "unsigned long long h = 0;\n";
    for (const char* part : {"g0",         "g1",         "g2",         "g3",         "g4",         "l0",
                             "l1",         "own",        "shade",      "u.whole",    "sum(pairs)", "sum(&pairs[1])",
                             "numbers[0]", "numbers[1]", "numbers[2]", "numbers[3]", "grid[0][1]", "grid[1][0]",
                             "grid[1][2]", "pp - pairs"})
      text += fmt::format("h = (h << 5) + (h >> 3) + ({});\n", part);
    return text + "printf(\"%llu\", h); if (h == __VERIFIER_nondet_ulonglong()) reach_error(); return 0; }\n";
  }

 private:
  std::string write(const std::string& pattern, int depth) {
    return expand(pattern, [&](char letter) {
      switch (letter) {
        case 'T':
          return pick({"char", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long",
                       "unsigned long", "long long", "unsigned long long", "_Bool"});
        case 'K':
          return pick({"0", "1", "-1", "7", "255", "-128", "32768", "2147483647", "0x80000000", "-5L", "3u", "'a'",
                       "GREEN", "0xfedcba9876543210", "sizeof(long)", "sizeof(struct pair)"});
        case 'V': return pick({"g0", "g1", "g2", "g3", "g4", "l0", "l1", "own"});
        case 'O': return pick({"+", "-", "*", "&", "|", "^"});
        case 'C': return pick({"<", "<=", ">", ">=", "==", "!=", "&&", "||"});
        case 'L': return place(depth);
        case 'E': return expression(depth - 1);
        case 'S': return statement(depth - 1);
        default: return std::to_string(names_);
      }
    });
  }

  std::string place(int depth) {
    return write(pick({"$V", "$V", "$V", "(*ip)", "pp->a", "pp->narrow", "pairs[$E & 1].wide", "pp->b[$E & 1]",
                       "pairs[0].flag", "numbers[$E & 3]", "grid[$E & 1][(unsigned)$E % 3]", "u.bytes[$E & 3]",
                       "u.halves[1]", "u.whole", "((unsigned char*)numbers)[$E & 15]"}),
                 std::min(depth, 1));
  }

  std::string expression(int depth) {
    if (depth <= 0) return write(pick({"$V", "$V", "($K)"}), 0);
    return write(pick({"($L)", "($L)", "($E $O $E)", "($E $O $E)", "($E $C $E)", "(-$E)", "(~$E)", "(!$E)", "(($T)$E)",
                       "($E ? $E : $E)", "($E / (($E & 15) + 1))", "($E % (($E & 15) - 17))", "($E << ($E & 31))",
                       "($E >> ($E & 31))", "($E, $E)", "word[$E & 3]", "steps[$E & 1]($E)", "(ip == &own)",
                       "swapped(*pp).b[1]"}),
                 depth);
  }

  std::string statement(int depth) {
    if (depth <= 0 || random_.oneIn(2))
      return write(pick({"$L = $E;",
                         "$L = $E;",
                         "$L $O= $E;",
                         "$L++;",
                         "--$L;",
                         "$L >>= $E & 7;",
                         "$L /= ($E & 7) + 1;",
                         "{ long long t = numbers[1]--; $L = t; }",
                         "{ long long t = twice($E, $E); $L = t; }",
                         "bump(ip, $E);",
                         "memset(numbers + ($E & 1), $E, 7);",
                         "memmove(&u.bytes[$E & 1], ip, 3);",
                         "memmove((char*)numbers + 1, numbers, 9);",
                         "ip = numbers + ($E & 3);",
                         "pp = &pairs[$E & 1];",
                         "pairs[$E & 1] = swapped(*pp);",
                         "*pp = (struct pair){.b = {$E}};",
                         "shade = $E ? RED : GREEN;",
                         "g0 = (pp->narrow = $E);",
                         "$E && (g1 += 3);"}),
                   3);
    const std::string name = std::to_string(++names_);
    std::string pattern =
        pick({"if ($E) { $S } else { $S }", "for (int i# = 0; i# < 3; i#++) { $S if ($E) continue; $S if ($E) break; }",
              "{ int n# = 2; do { $S } while (--n#); }", "{ int n# = 0; again#: $S if (n#++ < 2 && $E) goto again#; }",
              "{ if ($E) goto skip#; $S skip#:; }",
              "switch ($E & 7) { case 0: $S case 1: $S break; default: $S case 4 ... 6: $S }"});
    for (size_t at = 0; (at = pattern.find('#')) != std::string::npos;) pattern.replace(at, 1, name);
    return write(pattern, depth);
  }

  size_t names_ = 0;
};

class SmallWriter : Writer {
 public:
  using Writer::Writer;

  std::string program(bool ends) {
    return write(
        std::string("unsigned char a, b = $K, c;\nvoid f(void) {\n$S\n}\nint main(void) {\n$S\n") +
            (ends ? "for (int i = 0; i < 2; i++)" : "while ($B)") +
            " {\n$S\nif ($C) f();\n$S\nif ($C && $C) reach_error();\n}\nf();\nif ($C && $C) reach_error();\n}\n",
        2);
  }

 private:
  std::string write(const std::string& pattern, int depth) {
    return expand(pattern, [&](char letter) {
      if (letter == 'K') return number(4);
      if (letter == 'V') return pick({"a", "b", "c"});
      if (letter == 'B') return std::string("__VERIFIER_nondet_bool()");
      if (letter == 'C') return write(pick({"$V == $K", "$V == $K", "$V < $V", "$V != $V", "$V + $V == 5"}), 0);
      if (depth <= 0)
        return write(pick({"$V = $K;", "$V = ($V + 1) & 7;", "$V = $V;", "$V = ($V ^ $V) & 7;", "$V = $B;"}), 0);
      return write(pick({"$S\n$S", "if ($C) {\n$S\n} else {\n$S\n}", "if ($B) {\n$S\n}", "if ($C || $C) {\n$S\n}",
                         "while (a < $K) a++;\n$S", "__VERIFIER_assume($C || $B);\n$S"}),
                   depth - 1);
    });
  }
};

}  // namespace

std::string withPrelude(const std::string& text) {
  return "int __VERIFIER_nondet_int(void); _Bool __VERIFIER_nondet_bool(void); unsigned long long "
         "__VERIFIER_nondet_ulonglong(void); void __VERIFIER_assume(int); void reach_error(void); " +
         text;
}

std::vector<cfa::Automaton> automataOf(const std::vector<std::string>& programs, DataModel model) {
  const TemporaryFolder folder;
  std::string text;
  for (size_t i = 0; i < programs.size(); ++i)
    text += fmt::format("#if WHICH == {}\n{}\n#endif\n", i, withPrelude(programs[i]));
  writeFile(folder.file("all.c"), text);
  Project project = projectOfSources({folder.file("all.c")});
  project.dataModel = model;
  project.setParameter({"WHICH", ParameterKind::Macro, valueRange(0, static_cast<int64_t>(programs.size()) - 1, 1)});
  ProgramModels models(project, nullptr, {});
  std::vector<cfa::Automaton> automata;
  for (const ProgramModels::Parsed& parsed : models.parse(enumerateVariants(project), {}))
    automata.push_back(parsed.make());
  return automata;
}

std::string randomWideProgram(uint64_t seed, size_t inputs) { return WideWriter(seed).program(inputs); }
std::string randomSmallProgram(uint64_t seed, bool ends) { return SmallWriter(seed).program(ends); }

}  // namespace cohort
