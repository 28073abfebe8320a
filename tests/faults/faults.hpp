#pragma once
#include <filesystem>

#include "background.hpp"
#include "core/base/text.hpp"
#include "tests/e2e/sandbox.hpp"

namespace cohort {

using Words = std::vector<std::string>;

/// A family whose verdicts are known without running anything: a counter wraps after LAST, so `low` fails above 5.
class Faults : public Sandbox {
 protected:
  static constexpr const char* design =
      "module top #(parameter LAST = 1) (input clk, input go);\n"
      "  reg [7:0] n = 0;\n"
      "  always @(posedge clk) if (go) n <= n == LAST ? 0 : n + 1;\n"
      "  always @* low: assert (n <= 5);\n"
      "  always @* bounded: assert (n <= LAST);\n"
      "endmodule\n";
  static constexpr const char* storeName = ".cohort/store.db";

  Faults() { setVariants(12); }

  void setVariants(int count) {
    write("top.sv", design);
    write("cohort.json", R"({"model": {"sources": ["top.sv"]}, "parameters": {"LAST": {"from": 1, "to": )" +
                             std::to_string(count) + "}}}");
    truth.clear();
    for (int last = 1; last <= count; ++last) {
      truth["LAST=" + std::to_string(last) + " low"] = last > 5 ? "fails" : "holds";
      truth["LAST=" + std::to_string(last) + " bounded"] = "holds";
    }
  }

  /// The command line of Cohort, after a program that changes its surroundings.
  static Words command(Words before, const Words& arguments) {
    before.push_back(executableFolder() + "/cohort");
    before.insert(before.end(), arguments.begin(), arguments.end());
    return before;
  }

  /// Also checks that nothing is left behind.
  [[nodiscard]] ProcessResult run(const Words& before, const Words& arguments) const {
    Background process(command(before, arguments), folder);
    ProcessResult result = process.wait();
    EXPECT_EQ(process.leftovers(), "") << result.output;
    return result;
  }

  /// Returns the words that make Cohort use a shell script as Yosys. In it, $REAL is the real one.
  [[nodiscard]] Words withYosys(const std::string& script) const {
    const char* chosen = std::getenv("YOSYS");
    write("yosys", "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions(folder + "/yosys", std::filesystem::perms::owner_all);
    return {"env", "YOSYS=" + folder + "/yosys", "HERE=" + folder, std::string("REAL=") + (chosen ? chosen : "yosys")};
  }

  static size_t countOf(const Cells& cells, const std::string& value) {
    return std::count_if(cells.begin(), cells.end(), [&](const auto& cell) { return cell.second == value; });
  }

  [[nodiscard]] std::string storePath() const { return folder + "/" + storeName; }

  Cells truth;
};

}  // namespace cohort
