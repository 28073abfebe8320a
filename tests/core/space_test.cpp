#include "core/base/files.hpp"
#include "core/plan/alike.hpp"
#include "core/plan/neighbourhood.hpp"
#include "tests/support/errors.hpp"

namespace cohort {
namespace {

Project load(const std::string& rest) {
  const TemporaryFolder folder;
  writeFile(folder.file("a.sv"), "");
  writeFile(folder.file("cohort.json"), "\xEF\xBB\xBF{\"model\": {\"sources\": [\"a.sv\"]}, // note\r\n" + rest + "}");
  return loadProject(folder.file("cohort.json"));
}

TEST(Project, EnumeratesEveryKindOfValue) {
  const Project project = load(R"-("parameters": {"W": {"from": 1, "to": 5, "step": 2}, "MODE": ["fast", "8'hff"],
      "ECC": {"define": [null, 1]}}, "constraints": ["W > 1 && (MODE == \"fast\" ? ECC == null : MODE == 255 && ECC)"])-");
  std::vector<std::string> names;
  for (const Variant& variant : enumerateVariants(project)) names.push_back(describe(project, variant));
  EXPECT_EQ(names, (std::vector<std::string>{"W=3,MODE=\"fast\",ECC=null", "W=3,MODE=8'hff,ECC=1",
                                             "W=5,MODE=\"fast\",ECC=null", "W=5,MODE=8'hff,ECC=1"}));
  EXPECT_EQ(matchingVariants(project, enumerateVariants(project), "MODE=fast,W=5").size(), 1U);
}

TEST(Project, ConstraintsPruneWhileEnumerating) {
  const std::string wide = R"({"from": 1, "to": 1000})";
  const std::string parameters = R"("parameters": {"A": )" + wide + R"(, "B": )" + wide + R"(, "C": )" + wide + "}";
  EXPECT_EQ(enumerateVariants(load(parameters + R"(, "constraints": ["A == 7", "B == A", "C < 4"])")).size(), 3U);
  EXPECT_TRUE(mentions(refusalOf([&] { enumerateVariants(load(parameters)); }), "more than a million"));
}

TEST(Project, NamesLineAndCauseOfMistakes) {
  const auto refusal = [](const std::string& rest) { return refusalOf([&] { load(rest); }); };
  EXPECT_TRUE(
      mentions(refusal(R"("constraint": [])"), "cohort.json:2: unknown key 'constraint'; did you mean 'constraints'?"));
  EXPECT_TRUE(mentions(refusal("\"parameters\": {\"DEPTH\": [1]},\n\"constraints\": [\"DEPHT > 1\"]"),
                       ":3: in 'DEPHT > 1': 'DEPHT' is not a parameter"));
  EXPECT_TRUE(mentions(refusal(R"("parameters": {"A": [1], "A": [2]})"), "appears twice"));
  EXPECT_TRUE(mentions(refusal(R"("parameters": {"A": [1.5]})"), ":2: 1.5 is not an integer"));
  EXPECT_TRUE(mentions(refusal("\n\n\"name\" 1"), "cohort.json:4: syntax error"));
  EXPECT_TRUE(
      mentions(refusal(R"-("parameters": {"A": {"verilog": ["1)) x(); top #(.A(2"]}})-"), "not a Verilog constant"));
}

TEST(Expression, FollowsThePrecedenceOfC) {
  for (const char* text :
       {"1 + 2 * 3 == 7", "1 << 2 + 1 == 8", "!0 && -1 < 0", "(7 & 3 ^ 1 | 8) == 10", "10 - 3 - 2 == 5", "1 || 1 / 0"})
    EXPECT_TRUE(Expression(text, {}).holds({})) << text;
  EXPECT_TRUE(mentions(refusalOf([] { return Expression("1 / 0", {}).holds({}); }), "division by zero"));
  EXPECT_TRUE(mentions(refusalOf([] { return Expression(std::string(100000, '('), {}); }), "nested too deeply"));
}

TEST(Alike, BranchesOnlyOnWhatStillMatters) {
  const Project project = load(R"("parameters": {"ON": [0, 1], "LEVEL": [1, 2, 3]})");
  const auto deciding = [](const Variant& variant, const std::vector<size_t>& open) {
    return open[0] == 0 || variant[0]->number ? std::optional(open[0]) : std::nullopt;
  };
  EXPECT_EQ(classesOfAlike(enumerateVariants(project), {0, 1, 2, 3, 4, 5}, {0, 1}, deciding),
            (std::vector<std::vector<size_t>>{{0, 1, 2}, {3}, {4}, {5}}));
}

TEST(Neighbourhood, ConsecutiveVariantsDifferInOneParameter) {
  const Project project = load(R"("parameters": {"A": [1, 2, 3], "B": [1, 2], "C": [1, 2, 3]})");
  const std::vector<Variant> variants = enumerateVariants(project);
  const Neighbourhood neighbourhood(project, variants);
  for (size_t i = 1; i < variants.size(); ++i) {
    int differing = 0;
    for (size_t p = 0; p < 3; ++p)
      differing += variants[neighbourhood.order()[i]][p] != variants[neighbourhood.order()[i - 1]][p];
    EXPECT_EQ(differing, 1);
  }
  EXPECT_EQ(neighbourhood.nearest(0, 3, [](size_t) { return true; }), (std::vector<size_t>{1, 3, 6}));
}

}  // namespace
}  // namespace cohort
