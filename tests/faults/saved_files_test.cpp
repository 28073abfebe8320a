#include "faults.hpp"

namespace cohort {
namespace {

TEST_F(Faults, ExtensionsMayBeInCapitals) {
  write("COHORT.JSON", read("cohort.json"));
  EXPECT_EQ(check({"COHORT.JSON"}).verdicts, truth);
  write("A.AAG", "aag 1 1 0 0 0 1\n2\n2\n");
  EXPECT_EQ(check({"A.AAG"}).verdicts, (Cells{{"b0", "fails"}}));
  if (!isFile(executableFolder() + "/cohort-clang")) return;
  write("A.C", "void reach_error(void); int main(void) { int class = sizeof 'a'; if (class > 1) reach_error(); }\n");
  EXPECT_EQ(check({"A.C"}).verdicts, (Cells{{"main.reach_error", "fails"}}));
}

}  // namespace
}  // namespace cohort
