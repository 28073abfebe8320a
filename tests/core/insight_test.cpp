#include <gtest/gtest.h>

#include "core/formats/waveform.hpp"
#include "core/insight/choice.hpp"
#include "core/insight/comparison.hpp"
#include "core/insight/rules.hpp"
#include "core/insight/slices.hpp"

namespace cohort {
namespace {

/// A space whose verdicts are given by expressions.
struct Family {
  Project project{"p"};
  std::vector<Variant> variants;
  std::vector<Outcome> outcomes;

  explicit Family(const std::vector<std::string>& parameters, const std::string& constraint = "true") {
    for (const std::string& text : parameters) {
      Parameter parameter = parseParameterOption(text);
      parameter.kind = ParameterKind::Macro;
      project.setParameter(std::move(parameter));
    }
    project.constraints.emplace_back(constraint, project.parameterNames());
    variants = enumerateVariants(project);
    outcomes.resize(variants.size());
  }
  [[nodiscard]] std::vector<bool> selectedBy(const std::string& text) const {
    const Expression expression(text, project.parameterNames());
    std::vector<bool> selected;
    for (const Variant& variant : variants) selected.push_back(expression.holds(variant));
    return selected;
  }
  Family& add(const std::string& name, const std::string& failsWhen, const std::string& unknownWhen = "false") {
    const std::vector<bool> fails = selectedBy(failsWhen);
    const std::vector<bool> unknown = selectedBy(unknownWhen);
    for (size_t i = 0; i < variants.size(); ++i)
      outcomes[i].results.push_back({name, unknown[i] ? Verdict::Unknown : fails[i] ? Verdict::Fails : Verdict::Holds});
    return *this;
  }
  [[nodiscard]] Matrix matrix() const { return {project, variants, outcomes}; }
  [[nodiscard]] std::string ruleFor(const std::string& text) const {
    return RuleFinder(matrix()).ruleFor(selectedBy(text)).text();
  }
};

TEST(Rules, SelectExactlyTheFailingVariantsOfRandomSpaces) {
  const std::vector<std::string> domains{"0,1",      "1,0",         "-2..3",         "8,2,4", "fast,small,\"a b\"",
                                         "null,1,2", "8'h0f,8'hff", "p::A,p::B,p::C"};
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    std::vector<std::string> parameters;
    for (size_t p = 0, count = 1 + random.below(4); p < count; ++p)
      parameters.push_back("P" + std::to_string(p) + "=" + domains[random.below(domains.size())]);
    Family family(parameters);
    std::erase_if(family.variants, [&](const Variant&) { return random.oneIn(4); });
    family.outcomes.resize(family.variants.size());
    std::vector<bool> fails;
    std::vector<bool> unknown;
    for (Outcome& outcome : family.outcomes) {
      unknown.push_back(random.oneIn(10));
      fails.push_back(!unknown.back() && random.below(8) <= seed % 8);
      outcome.results.push_back({"p", unknown.back() ? Verdict::Unknown
                                      : fails.back() ? Verdict::Fails
                                                     : Verdict::Holds});
    }
    if (fails.empty()) continue;
    const Matrix matrix = family.matrix();
    const Explanation rules = RuleFinder(matrix).explain(0);
    const Rule& rule = rules[static_cast<size_t>(Topic::Fails)];
    ASSERT_EQ(family.selectedBy(rule.text()), fails) << seed << ": " << rule.text();
    ASSERT_EQ(family.selectedBy(rules[static_cast<size_t>(Topic::Unknown)].text()), unknown) << seed;
    for (size_t i = 0; i < rule.terms.size(); ++i) {
      Rule shorter = rule;
      shorter.terms.erase(shorter.terms.begin() + static_cast<ptrdiff_t>(i));
      EXPECT_NE(family.selectedBy(shorter.text()), fails) << seed << ": a needless term in " << rule.text();
    }
  }
}

TEST(Rules, HaveTheFewestTermsForEveryFunctionOfThreeFlags) {
  // Breadth-first over unions of the 27 cubes gives the true minimum.
  std::vector<unsigned> cubes;
  for (unsigned cared = 0; cared < 8; ++cared)
    for (unsigned value = 0; value < 8; ++value) {
      unsigned points = 0;
      for (unsigned point = 0; point < 8; ++point) points |= static_cast<unsigned>((point & cared) == value) << point;
      cubes.push_back(points);
    }
  std::vector<size_t> fewest(256, 99);
  fewest[0] = 0;
  for (unsigned function = 0; function < 256; ++function)
    for (const unsigned cube : cubes) fewest[function | cube] = std::min(fewest[function | cube], fewest[function] + 1);
  const Family family({"A=0,1", "B=0,1", "C=0,1"});
  const Matrix matrix = family.matrix();
  RuleFinder finder(matrix);
  for (unsigned function = 0; function < 256; ++function) {
    std::vector<bool> selected(8);
    for (unsigned point = 0; point < 8; ++point) selected[point] = function >> point & 1;
    EXPECT_EQ(finder.ruleFor(selected).terms.size(), fewest[function]) << function;
  }
}

TEST(Rules, ReadAsAPersonWouldWriteThem) {
  const Family family({"BUFFER=0..3", "PROTOCOL=0..2", "FILTER=0,1", "MODE=fast,small,safe"});
  for (const char* rule :
       {"BUFFER == 2 && PROTOCOL >= 1 && !FILTER", "MODE != \"safe\"", "true", "false", "BUFFER != 1 && FILTER"})
    EXPECT_EQ(family.ruleFor(rule), rule);
  EXPECT_EQ(Family({"W=1..20"}).ruleFor("W > 4 && W < 9"), "W >= 5 && W <= 8");
  EXPECT_EQ(Family({"LOSS=0,1", "DELAY=0,1"}, "!LOSS || DELAY").ruleFor("LOSS && DELAY"), "LOSS");
}

TEST(Choice, FindsNeighboursConflictsAndTheFront) {
  Family family({"W=1..4", "FAST=0,1"});
  family.add("small", "W > 2").add("wide", "W < 3").add("quick", "!FAST").add("open", "false", "W == 1");
  family.project.costs.push_back({"area", {"W + 10 * FAST", family.project.parameterNames()}});
  const Matrix matrix = family.matrix();
  const Indices all = firstIndices(8);
  EXPECT_EQ(differenceOf(matrix, 7, nearestPassing(matrix, 0, 7, 1).at(0)), "W=2");
  EXPECT_EQ(variantsMeeting(matrix, {0, 2, 3}, all), Indices{3});
  EXPECT_EQ(smallestConflict(matrix, {0, 1, 2, 3}, all), (Indices{0, 1}));
  EXPECT_TRUE(smallestConflict(matrix, {3}, {0, 1}).empty()) << "unknown is no conflict";
  std::vector<std::pair<int64_t, uint32_t>> front;
  for (const TradeOff& point : tradeOffs(matrix, countMet(matrix, {0, 1, 2, 3}), all, defaultCost(family.project)))
    if (point.onFront) front.emplace_back(point.cost, point.met);
  EXPECT_EQ(front, (std::vector<std::pair<int64_t, uint32_t>>{{1, 1}, {2, 2}, {12, 3}}));
}

TEST(Slices, FilterFoldAndCompare) {
  Family family({"W=1..4", "FAST=0,1"});
  const Family before = [] {
    Family earlier({"W=1..4", "FAST=0,1"});
    earlier.add("a", "W > 3").add("b", "W > 2");
    return earlier;
  }();
  family.add("a", "W > 2").add("b", "W > 2").add("c", "false");
  const Matrix matrix = family.matrix();
  const Filtered filtered = applyFilter(matrix, {{0, 3}, {1}}, standingsOf(matrix, {0, 1, 2}));
  EXPECT_EQ(filtered.variants, (Indices{1, 7}));
  EXPECT_EQ(filtered.total.passing, 1U);
  EXPECT_EQ(filtered.shares[0][1].passing, 1U) << "a value that is filtered out still counts what it would leave";
  EXPECT_EQ(filtered.shares[1][0].variants, 2U);

  const Folding folded = fold(matrix, {0, 1, 2}, firstIndices(8), {});
  EXPECT_EQ(folded.rows, (std::vector<Indices>{{0, 1}, {2}}));
  EXPECT_EQ(folded.columns, (std::vector<Indices>{{0, 1, 2, 3}, {4, 5, 6, 7}}));
  EXPECT_EQ(fold(matrix, {0}, firstIndices(8), {.groupBy = 1}).columns,
            (std::vector<Indices>{{0, 2}, {4, 6}, {1, 3}, {5, 7}}));

  const std::vector<Shift> shifts = compareMatrices(before.matrix(), matrix, firstIndices(8));
  ASSERT_EQ(shifts.size(), 2U);
  EXPECT_TRUE(shifts[0].isRegression());
  EXPECT_EQ(shifts[0].variants, (Indices{4, 5}));
  EXPECT_EQ(shifts[1].before, Mark::Absent);
}

TEST(Waves, ValuesReadInEveryRadix) {
  EXPECT_EQ(inRadix("11110", Radix::Auto), "30");
  EXPECT_EQ(inRadix("11110", Radix::Signed), "-2");
  EXPECT_EQ(inRadix("11110", Radix::Hex), "0x1e");
  EXPECT_EQ(inRadix("1" + std::string(64, '0'), Radix::Unsigned), "0x10000000000000000");
  EXPECT_TRUE(sameValue("0011", "11"));
}

}  // namespace
}  // namespace cohort
