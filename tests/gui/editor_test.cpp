#include "app/report/project_form.hpp"
#include "core/base/hash.hpp"
#include "tests/support/errors.hpp"

namespace cohort {
namespace {

constexpr const char* path = SOURCE_ROOT "/examples/fifo/edited.json";
constexpr const char* commented = R"(// c1 "head" {
{
  "model": {"sources": ["fifo.sv"], /* c2 */ "top": "fifo"},
  "parameters": {
    // c3, on depth
    "DEPTH": [2, /* c4 ] */ 4], // c5
    "WIDTH": {"from": 1, "to": 8, "step": 7},
    "MODE": ["a//b", "x\"y"] // c6
  },
  "constraints": [
    "DEPTH > 1", // c7
    "DEPTH < 99" // c8
  ],
  "expect_failures": {"data_*": "true"}
}
)";

TEST(ProjectEdits, ChangeOnlyWhatDiffers) {
  const ProjectForm before = formOfFile(path, commented);
  EXPECT_EQ(withChanges(commented, before, before), commented);
  ProjectForm after = before;
  after.parameters[0].values = "2..6";
  after.parameters.pop_back();
  after.parameters.push_back({"ECC", ParameterKind::Macro, "null, 1"});
  after.constraints = {"DEPTH < 99", "ECC != 1 || WIDTH == 8"};
  after.reset = "!rst_n";
  EXPECT_EQ(withChanges(commented, before, after), R"(// c1 "head" {
{
  "model": {"sources": ["fifo.sv"], /* c2 */ "top": "fifo", "reset": "!rst_n"},
  "parameters": {
    // c3, on depth
    "DEPTH": /* c4 ] */ {"from": 2, "to": 6}, // c5
    "WIDTH": {"from": 1, "to": 8, "step": 7},
     // c6
    "ECC": {"define": [null, 1]}
  },
  "constraints": [
    // c7
    "DEPTH < 99", // c8
    "ECC != 1 || WIDTH == 8"
  ],
  "expect_failures": {"data_*": "true"}
}
)");
}

TEST(ProjectEdits, RandomOnesKeepEveryCommentAndReadBack) {
  const std::vector<std::string> values{"1, 2", "0..4", "\"fast\", \"a b\"", "8'h0f", "p::A, p::B", "-1"};
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const bool oneLine = seed % 2;
    std::string text = oneLine ? R"({"model":{"sources":["fifo.sv"]}/* c1 */})" : commented;
    for (int round = 0; round < 6; ++round) {
      const ProjectForm before = formOfFile(path, text);
      ProjectForm after = before;
      std::erase_if(after.parameters, [&](const auto&) { return random.oneIn(3); });
      for (ProjectForm::Row& row : after.parameters)
        if (random.oneIn(3)) row.values = values[random.below(values.size())];
      if (random.oneIn(2))
        after.parameters.push_back(
            {"P" + std::to_string(round), ParameterKind::Module, values[random.below(values.size())]});
      after.constraints.resize(random.below(4));
      for (std::string& constraint : after.constraints) constraint = std::to_string(random.below(4));
      after.top = random.oneIn(2) ? "" : "fifo";
      text = withChanges(text, before, after);
      const ProjectForm read = formOfFile(path, text);
      ASSERT_TRUE(read.parameters == after.parameters && read.constraints == after.constraints && read.top == after.top)
          << text;
      for (int comment = 1; comment <= (oneLine ? 1 : 8); ++comment)
        ASSERT_TRUE(mentions(text, " c" + std::to_string(comment)));
    }
  }
}

}  // namespace
}  // namespace cohort
