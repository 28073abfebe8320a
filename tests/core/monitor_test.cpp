// Monitors against a direct evaluator of the semantics (IEEE 1800, annex F), on random formulas and endless words.
#include "core/temporal/monitor.hpp"

#include <fmt/core.h>

#include <bitset>
#include <map>

#include "core/temporal/ltl.hpp"
#include "core/temporal/sva.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/random_circuits.hpp"

namespace cohort {
namespace {

using Op = Formula::Op;

/// Each letter has a bit for a, b, c and d.
struct Lasso {
  std::vector<unsigned> letters;
  size_t loop = 0;

  [[nodiscard]] size_t period() const { return letters.size() - loop; }
  [[nodiscard]] bool has(const Tokens& operand, size_t step) const {
    if (step >= letters.size()) step = loop + (step - loop) % period();
    return operand[0] == "1" || (letters[step] >> (operand[0].text[0] - 'a') & 1);
  }
};

class Evaluator {
 public:
  static constexpr size_t positions = 128;
  /// From here on the word has the letter that satisfies everything, by which the standard defines weak sequences.
  static constexpr size_t horizon = 64;
  using Ends = std::bitset<positions>;  // just past each match

  Evaluator(const Claim& claim, const Lasso& word) : claim_(claim), word_(word) {}

  bool holds(const Formula& f, size_t at, bool strongSequences = false) {
    // Past operators have settled after a few rounds.
    while (at >= word_.loop + 6 * word_.period()) at -= word_.period();
    const auto part = [&](size_t i, size_t step) { return holds(f.parts[i], step, strongSequences); };
    const size_t far = word_.loop + 7 * word_.period();
    const auto firstWhere = [&](size_t i, bool value) {
      size_t step = at;
      while (step < far && part(i, step) != value) ++step;
      return step;
    };
    const auto lastWhere = [&](size_t i, bool value) {
      auto step = static_cast<int>(at);
      while (step >= 0 && part(i, step) != value) --step;
      return step;
    };
    const auto matches = [&](const Formula& sequence, bool strong) {
      return ((strong ? ends(sequence, at) & ~(~Ends() << horizon) : ends(sequence, at)) >> (at + 1)).any();
    };
    if (f.isSequence() && !f.isCondition()) return matches(f, strongSequences);
    switch (f.op) {
      case Op::Not: return !part(0, at);
      case Op::And: return part(0, at) && part(1, at);
      case Op::Or: return part(0, at) || part(1, at);
      case Op::Strong: return matches(f.parts[0], true);
      case Op::Weak: return matches(f.parts[0], false);
      case Op::Next: return part(0, at + 1);
      case Op::Always: return firstWhere(0, false) == far;
      case Op::Eventually: return firstWhere(0, true) < far;
      case Op::Until: return firstWhere(1, true) < far && firstWhere(1, true) <= firstWhere(0, false);
      case Op::WeakUntil: return firstWhere(1, true) <= firstWhere(0, false);
      case Op::Release: return firstWhere(1, false) == far || firstWhere(0, true) < firstWhere(1, false);
      case Op::Yesterday: return at > 0 && part(0, at - 1);
      case Op::WeakYesterday: return at == 0 || part(0, at - 1);
      case Op::Once: return lastWhere(0, true) >= 0;
      case Op::Historically: return lastWhere(0, false) < 0;
      case Op::Since: return lastWhere(1, true) >= 0 && lastWhere(1, true) >= lastWhere(0, false);
      case Op::Implies:
        for (size_t end = at + 1; end < horizon; ++end)
          if (ends(f.parts[0], at)[end] && !part(1, end - 1)) return false;
        return true;
      default: return word_.has(claim_.operands[f.operand], at);
    }
  }

  Ends ends(const Formula& f, size_t at) {
    if (const auto known = ends_.find({&f, at}); known != ends_.end()) return known->second;
    return ends_[{&f, at}] = computeEnds(f, at);
  }

 private:
  static Ends only(size_t end) { return Ends(1) << end; }
  [[nodiscard]] size_t bound(uint32_t index) const {
    return index == Formula::unbounded ? positions : std::stoul(claim_.bounds[index][0].text);
  }
  static Ends then(const Ends& starts, const std::function<Ends(size_t)>& next) {
    Ends all;
    for (size_t at = 0; at < positions; ++at)
      if (starts[at]) all |= next(at);
    return all;
  }
  Ends repeated(const Formula& f, size_t at, const std::function<Ends(size_t)>& once) const {
    Ends all;
    Ends current = only(at);
    for (size_t count = 0; count <= bound(f.high) && current.any(); ++count, current = then(current, once)) {
      if (count < bound(f.low)) continue;
      current &= ~all;
      all |= current;
    }
    return all;
  }

  Ends computeEnds(const Formula& f, size_t at) {
    const auto first = [&](size_t step) { return ends(f.parts[0], step); };
    const auto last = [&](size_t step) { return ends(f.parts.back(), step); };
    if (f.isCondition()) return at >= horizon || holds(f, at) ? only(at + 1) : Ends();
    if (f.op == Op::Or) return first(at) | last(at);
    if (f.op == Op::And)
      return then(first(at), [&](size_t a) { return then(last(at), [&](size_t b) { return only(std::max(a, b)); }); });
    if (f.op == Op::Repeat) return repeated(f, at, first);
    if (f.op == Op::Goto) {
      return repeated(f, at, [&](size_t step) {
        while (first(step).none() && step < horizon) ++step;
        return step < horizon ? only(step + 1) : ~Ends() << (step + 1);
      });
    }
    if (f.op == Op::Throughout) {
      size_t stop = at;
      while (stop < positions && first(stop).any()) ++stop;
      return last(at) & ~(~Ends() << (stop + 1));
    }
    if (f.parts.size() == 1) return then(repeated(f, at, [](size_t step) { return only(step + 1); }), last);
    return then(first(at), [&](size_t end) {
      Ends all = bound(f.low) == 0 && end > at ? last(end - 1) & ~only(end - 1) : Ends();
      for (size_t gap = std::max<size_t>(bound(f.low), 1); gap <= bound(f.high) && end + gap <= positions; ++gap)
        all |= last(end + gap - 1);
      return all;
    });
  }

  const Claim& claim_;
  const Lasso& word_;
  std::map<std::pair<const Formula*, size_t>, Ends> ends_;
};

class Generator {
 public:
  explicit Generator(uint64_t seed) : random_(seed) {}

  Lasso word() {
    Lasso word{std::vector<unsigned>(1 + random_.below(5))};
    for (unsigned& letter : word.letters) letter = random_.below(8) | random_.below(8) * random_.oneIn(2);
    word.loop = random_.below(word.letters.size());
    return word;
  }
  /// Q, P, L and C stand for a sequence, an SVA property, an LTL formula and a past formula; % for a range.
  std::string expand(char symbol, int depth) {
    static const std::map<char, std::vector<std::string_view>> rules{
        {'B', {"a", "b", "c"}},
        {'%', {"1", "2", "0:1", "0:2", "1:2", "1:3", "0:$", "1:$", "2:$", "0"}},
        {'Q',
         {"(Q ##[%] Q)", "(Q ##1 Q)", "(##[%] Q)", "(Q[*%])", "(B[->%])", "(Q and Q)", "(Q or Q)", "(B throughout Q)",
          "B"}},
        {'P',
         {"Q", "(Q |-> P)", "(Q |=> P)", "(not P)", "(P and P)", "(P or P)", "(P until P)", "(P s_until P)",
          "(s_eventually P)", "(always P)", "strong(Q)", "(B until_with P)"}},
        {'L',
         {"(!L)", "(L && L)", "(L || L)", "(L -> L)", "(L <-> L)", "(G L)", "(F L)", "(X L)", "(L U L)", "(L W L)",
          "(L R L)", "C"}},
        {'C', {"(Y C)", "(Z C)", "(O C)", "(H C)", "(C S C)", "(C -> C)"}}};
    const auto& choices = rules.at(depth <= 0 && symbol != '%' ? 'B' : symbol);
    std::string text;
    for (const char c : choices[random_.below(choices.size())])
      text += rules.contains(c) ? expand(c, depth - 1 - static_cast<int>(random_.oneIn(4))) : std::string(1, c);
    return text;
  }

 private:
  Random random_;
};

struct Judgement {
  std::optional<uint32_t> reachedAt;
  bool hasFairRun = false;
};

/// Explores every guess of the monitor on one word. Nothing if that would take too long.
std::optional<Judgement> judge(const Claim& claim, Role role, const Lasso& word) {
  Circuit circuit;
  Word position(word.letters.size());
  for (size_t i = 0; i < position.size(); ++i) position[i] = circuit.addLatch("", i ? Init::Zero : Init::One);
  for (size_t i = 0; i < position.size(); ++i)
    circuit.setNext(position[i],
                    circuit.makeOr(i ? position[i - 1] : falseLit, i == word.loop ? position.back() : falseLit));
  const auto valueOf = [&](const Tokens& operand) {
    Lit value = falseLit;
    for (size_t i = 0; i < position.size() && !operand.empty(); ++i)
      if (word.has(operand, i)) value = circuit.makeOr(value, position[i]);
    return value;
  };
  MonitorInputs inputs{.disabled = valueOf(claim.disable)};
  for (const Tokens& operand : claim.operands) inputs.operands.push_back(valueOf(operand));
  for (const Tokens& bound : claim.bounds) inputs.bounds.push_back(std::stoi(bound[0].text));
  addMonitor(circuit, claim, role, inputs, "p");
  if (circuit.latches.size() > 22 || circuit.inputs.size() > 6) return std::nullopt;
  Word watched{role == Role::Assume ? falseLit : circuit.properties[0].target};
  for (const Assumption& fair : circuit.fairness) watched.push_back(fair.lit);
  if (role != Role::Assume)
    watched.push_back(circuit.properties[0].kind == PropertyKind::Live ? circuit.properties[0].recurring[0] : falseLit);
  const StateGraph graph(circuit, watched);
  return Judgement{graph.earliest(0), graph.hasFairCycle(1)};
}

Claim sva(const std::string& text) { return parseSva(tokenize(text, {}), {}, {}, {"a.sv", 3}); }
Claim ltl(const std::string& text) { return parseLtl(tokenize(text, {}), {"a.json", 3}); }

TEST(Monitors, AssertionsAndAssumptionsAgreeWithTheSemantics) {
  std::map<std::string, size_t> seen;
  for (uint64_t seed = 0; seed < 6000; ++seed) {
    Generator generator(seed);
    const std::string text = generator.expand(seed % 3 ? 'P' : 'L', 3);
    const Claim claim = seed % 3 ? sva(text) : ltl(text);
    const Lasso word = generator.word();
    Evaluator evaluator(claim, word);
    bool expected = true;
    for (size_t at = 0; at < (claim.startsOnce ? 1 : word.letters.size()); ++at)
      expected &= evaluator.holds(claim.formula, at);
    const auto asserted = judge(claim, Role::Assert, word);
    const auto assumed = judge(claim, Role::Assume, word);
    if (!asserted || !assumed) continue;
    ASSERT_EQ(!asserted->reachedAt && !asserted->hasFairRun, expected) << text << ", seed " << seed;
    ASSERT_EQ(assumed->hasFairRun, expected) << text << ", seed " << seed;
    ++seen[expected ? "holds" : asserted->reachedAt ? "fails" : "fails for ever"];
  }
  for (const char* kind : {"holds", "fails", "fails for ever"}) EXPECT_GT(seen[kind], 200U) << kind;
}

TEST(Monitors, CoversAndBoundedFailuresComeInTheRightStepUnlessDisabled) {
  size_t covered = 0;
  for (uint64_t seed = 0; seed < 2000; ++seed) {
    Generator generator(seed);
    const std::string text = generator.expand('Q', 3);
    Lasso word = generator.word();
    word.letters[seed % word.letters.size()] |= seed % 2 * 8;
    const Claim cover = sva("disable iff (d) " + text);
    Evaluator evaluator(cover, word);
    std::optional<uint32_t> earliest;
    for (size_t at = 0; at < word.letters.size(); ++at)
      for (size_t end = at; end < 40 && !word.has(cover.disable, end); ++end)
        if (evaluator.ends(cover.formula, at)[end + 1]) earliest = std::min<uint32_t>(earliest.value_or(end), end);
    const auto met = judge(cover, Role::Cover, word);
    const auto broken = judge(sva("disable iff (d) not strong(" + text + ")"), Role::Assert, word);
    if (!met || !broken) continue;
    ASSERT_EQ(met->reachedAt, earliest) << text << ", seed " << seed;
    ASSERT_EQ(broken->reachedAt, earliest) << text << ", seed " << seed;
    covered += earliest.has_value();
  }
  EXPECT_GT(covered, 500U);
}

TEST(Monitors, ARecurringDisableCancelsEveryEndlessAttempt) {
  const Claim claim = sva("disable iff (d) a |-> s_eventually b");
  EXPECT_FALSE(judge(claim, Role::Assert, {{1, 1, 1, 8}, 0})->hasFairRun);
  EXPECT_TRUE(judge(claim, Role::Assert, {{1, 8, 1, 0}, 3})->hasFairRun);
}

TEST(Monitors, SafetyFormulasStaySafetyAndCommonOnesNeedNoGuess) {
  const auto shapeOf = [](const Claim& claim) {
    Circuit circuit;
    MonitorInputs inputs;
    for (const Tokens& operand : claim.operands)
      inputs.operands.push_back(operand[0] == "1" ? trueLit : circuit.addInput(""));
    for (const Tokens& bound : claim.bounds) inputs.bounds.push_back(std::stoi(bound[0].text));
    const size_t operands = circuit.inputs.size();
    addMonitor(circuit, claim, Role::Assert, inputs, "p");
    return fmt::format("{} {} {}", circuit.properties[0].kind == PropertyKind::Live ? "live" : "safe",
                       circuit.latches.size(), circuit.inputs.size() - operands);
  };
  EXPECT_EQ(shapeOf(sva("a |-> b")), "safe 0 0");
  EXPECT_EQ(shapeOf(sva("a |=> b")), "safe 1 0");
  EXPECT_EQ(shapeOf(sva("a |-> ##[1:300] b")), "safe 300 0");
  EXPECT_EQ(shapeOf(sva("a |-> b[->1] ##1 c")), "safe 2 0");
  EXPECT_EQ(shapeOf(ltl("G (a -> X (b W c))")), "safe 1 0");
  EXPECT_EQ(shapeOf(ltl("G (a -> F b)")), "live 2 1");
  EXPECT_TRUE(mentions(refusalOf([&] { shapeOf(sva("a[*99999]")); }), "between 0 and 10000"));
  EXPECT_TRUE(mentions(refusalOf([&] { shapeOf(sva("a ##[3:2] b")); }), "is empty"));
}

TEST(TemporalSyntax, LettersAreOperatorsOnlyWhereANameCannotStand) {
  const Claim claim = ltl("GF count == W - 1 && (S[0] U x & mask)");
  ASSERT_EQ(claim.operands.size(), 3U);
  EXPECT_EQ(textOf(claim.operands[0]), "count==W-1");
  EXPECT_EQ(textOf(claim.operands[1]), "S[0]");
  EXPECT_EQ(textOf(claim.operands[2]), "x&mask");
  EXPECT_EQ(claim.formula.parts[1].op, Op::Until);
}

TEST(TemporalSyntax, WhatIsNotModelledIsRefusedByLine) {
  for (const char* text :
       {"a intersect b", "first_match(a ##1 b)", "a[=2]", "a #-# b", "(a |=> b) ##1 c", "!(a ##1 b)", "a ##", "a |->",
        "@(posedge c) a ##1 @(posedge d) b", "a |-> disable iff (r) b", "(a, x = 1) ##1 b", "@(c) a", "a[*]]"})
    EXPECT_TRUE(mentions(refusalOf([&] { sva(text); }), "a.sv:3: ")) << text;
  for (const char* text : {"", "G (a", "O F a", "a -> ", "(F a) + 1", "a; endmodule"})
    EXPECT_TRUE(mentions(refusalOf([&] { ltl(text); }), "a.json:3: ")) << text;
}

}  // namespace
}  // namespace cohort
