#include "core/base/files.hpp"
#include "core/rtl/design_source.hpp"
#include "tests/support/errors.hpp"

namespace cohort {
namespace {

struct Source : testing::Test {
  TemporaryFolder folder;

  DesignSource read(const std::string& text) {
    writeFile(folder.file("a.sv"), text);
    FileSnapshot files;
    return {preprocess(files, {folder.file("a.sv")}, {}, {{"W", "4"}}), files, folder.path()};
  }
};

TEST_F(Source, ExpandsMacrosAndIncludes) {
  writeFile(folder.file("defs.vh"), "`define PAIR(n, v=1) wire n``_a = v, \\\n n``_b = {v, `W};\n");
  EXPECT_EQ(read("`include \"defs.vh\"\n`ifdef SYNTHESIS\n`NO\n`elsif FORMAL\n`PAIR(x)\n`else\nno\n`endif\n").text(),
            " wire x_a = 1, x_b = {1, 4};");
}

TEST_F(Source, RefusesWithLineAndCause) {
  EXPECT_TRUE(mentions(refusalOf([&] { read("\n`NOPE"); }), "a.sv:2: the macro `NOPE is not defined"));
  EXPECT_TRUE(mentions(refusalOf([&] { read("`define A `A `A\n`A"); }), "without end"));
  EXPECT_TRUE(mentions(refusalOf([&] { read("`ifdef A\n"); }), "a.sv:1: `endif is missing"));
}

TEST_F(Source, AnEditChangesOnlyTheKeysItReaches) {
  const auto keys = [&](const std::string& header, const std::string& body) {
    const DesignSource source =
        read("module leaf " + header + "; " + body + " endmodule\nmodule top; leaf u(); endmodule");
    return std::pair(source.module("leaf").key, source.module("top").key);
  };
  const auto [leaf, top] = keys("(input a)", "wire b = a & a;");
  EXPECT_EQ(keys("(input a)", "// note\n\nwire b=a & a;"), std::pair(leaf, top));
  EXPECT_NE(keys("(input a)", "wire b = a | a;").first, leaf);
  EXPECT_EQ(keys("(input a)", "wire b = a | a;").second, top);
  EXPECT_NE(keys("(input [1:0] a)", "wire b = a & a;").second, top);
}

TEST_F(Source, TellsLabelsFromCaseItems) {
  const DesignSource source = read(
      "module m; always @* begin case (s) p::IDLE: assert (a); BUSY: one: assert (b); DONE: begin two: assert (c); "
      "end\n"
      "default: assert (d); endcase if (x) three: assert (e); four: cover (f); end endmodule");
  std::vector<std::string> labels;
  for (const auto& [number, site] : source.sites()) labels.push_back(site.label.substr(0, site.label.find('_')));
  EXPECT_EQ(labels, (std::vector<std::string>{"assert", "one", "two", "assert", "three", "four"}));
  EXPECT_TRUE(mentions(source.text(), "IDLE:"));
}

}  // namespace
}  // namespace cohort
