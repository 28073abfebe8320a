#include "targets.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/circuit/hints.hpp"
#include "core/circuit/outcome.hpp"
#include "core/circuit/simulator.hpp"
#include "core/formats/aiger.hpp"
#include "core/formats/btor2.hpp"
#include "core/plan/shards.hpp"
#include "core/program/query.hpp"
#include "core/rtl/design_source.hpp"
#include "core/rtl/netlist.hpp"
#include "core/rtl/rtlil.hpp"
#include "core/space/sby.hpp"
#include "core/temporal/ltl.hpp"
#include "core/temporal/monitor.hpp"
#include "core/temporal/sva.hpp"

namespace cohort {
namespace {

/// Larger ones are legal, but would take up all the fuzzer's time.
constexpr size_t smallEnough = 2000;

void require(bool truth, const char* what) {
  if (!truth) throw InternalError(what);
}

void useCircuit(const Circuit& circuit) {
  if (circuit.size() > smallEnough) return;
  Simulator simulator(circuit);
  simulator.evaluate();
  simulator.advance();
  Circuit again;
  try {
    again = parseAiger(writeAiger(circuit, AigerEncoding::Binary), "again.aig");
  } catch (const InputError& error) {
    throw InternalError(error.what());
  }
  require(again.latches.size() == circuit.latches.size(), "writing AIGER changed the latches");
}

/// Writes the input beside some sources that it may name.
std::string asFile(const std::string& name, const std::string& input) {
  for (const char* source : {"a.sv", "a.c", "a.aig", "b.aig"})
    if (!isFile(source)) writeFile(source, "");
  writeFile(name, input);
  return name;
}

void fuzzProject(const std::string& input) {
  const Project project = loadProject(asFile("cohort.json", input));
  double combinations = 1;
  for (const Parameter& parameter : project.parameters) combinations *= static_cast<double>(parameter.values.size());
  if (combinations > smallEnough) return;
  for (const Variant& variant : enumerateVariants(project)) describe(project, variant);
}

/// The small languages of the command line, a line each.
void fuzzOptions(const std::string& input) {
  std::vector<std::string_view> lines = split(input, '\n');
  lines.resize(4);
  Project project;
  project.setParameter(parseParameterOption("S=fast,\"a b\",8'hff"));
  project.setParameter(parseParameterOption(std::string(lines[0])));
  if (project.parameters.back().values.size() > smallEnough) return;
  project.constraints.emplace_back(std::string(lines[1]), project.parameterNames());
  const std::vector<Variant> variants = matchingVariants(project, enumerateVariants(project), std::string(lines[2]));
  variantsOfShard(project, variants, Shard::parse(std::string(lines[3])));
}

void fuzzVerilog(const std::string& input) {
  writeFile("a.sv", input);
  FileSnapshot files;
  const DesignSource design(preprocess(files, {"a.sv"}, {}, {{"D", "1"}}), files, ".");
  std::ignore = design.parameters(design.soleRoot());
  std::ignore = design.forSlang();
}

/// Yosys is the only writer of RTLIL, so a refusal counts as a fault of the tool chain.
void fuzzRtlil(const std::string& input) try {
  for (const auto& [name, text] : rtlil::splitModules(input)) rtlil::parseModule(text);
} catch (const InternalError&) {
  return;
}

void useClaim(const Claim& claim, size_t choice) {
  Circuit circuit;
  MonitorInputs inputs;
  for (const Tokens& operand : claim.operands) inputs.operands.push_back(circuit.addInput(textOf(operand)));
  for (const Tokens& bound : claim.bounds) inputs.bounds.push_back(parseInteger(textOf(bound)).value_or(2) % 20);
  addMonitor(circuit, claim, static_cast<Role>(choice % 3), inputs, "p");
}

/// `main() { L: while (x) f(); }`, with one site of each kind.
cfa::Automaton smallProgram() {
  using cfa::SiteKind;
  cfa::Automaton program{std::make_shared<std::vector<cfa::SourceFile>>(1, cfa::SourceFile{"a.c", ""}), "main"};
  program.variables.push_back({"main.x", "main", cfa::intType});
  program.contexts.resize(1);
  program.sites.push_back({SiteKind::End, {}, "main"});
  const auto add = [&](cfa::Location from, cfa::Location to, SiteKind kind, const char* detail) {
    const auto site = static_cast<cfa::SiteId>(program.sites.size());
    program.sites.push_back(
        {kind, {0, site}, "main", detail, kind == SiteKind::Condition, site % 2 == 1, site, {"x"}, {"x"}});
    program.edges.push_back({.from = from, .to = to, .site = site});
  };
  add(0, 1, SiteKind::Entry, "");
  add(1, 2, SiteKind::Label, "L");
  add(2, 3, SiteKind::Condition, "true");
  add(2, 5, SiteKind::Condition, "false");
  add(3, 4, SiteKind::Call, "f");
  add(4, 2, SiteKind::Statement, "");
  add(5, 6, SiteKind::Exit, "");
  program.edges.push_back({.from = 6, .to = 7, .site = cfa::Automaton::endSite});
  program.tidy();
  return program;
}

void fuzzQuery(const std::string& input) {
  cfa::Automaton program = smallProgram();
  const cfa::Goals goals = cfa::parseQuery(input, program).goals;
  if (goals.size() == 0) return;
  const std::array last{static_cast<cfa::GoalId>(goals.size() - 1)};
  std::ignore = goals.nameOf(last[0]);
  std::ignore = goals.automatonOf(last);
}

/// Checksums stop accidents, but anyone can make a store with the right ones.
void fuzzRecords(const std::string& input) {
  if (input.empty()) return;
  const std::string_view record = std::string_view(input).substr(1);
  switch (input[0] & 3) {
    case 0: {
      const Outcome outcome = decodeOutcome(record);
      for (const PairResult& result : outcome.results) std::ignore = outcome.positionOf(result.site, ".");
      encodeOutcome(outcome);
      break;
    }
    case 1: encodeCones(decodeCones(record)); break;
    case 2: encodeHints(decodeHints(record)); break;
    default: encodeNetlist(decodeNetlist(record));
  }
}

}  // namespace

const std::map<std::string, FuzzTarget>& fuzzTargets() {
  static const std::map<std::string, FuzzTarget> targets{
      {"aiger", [](const std::string& input) { useCircuit(parseAiger(input, "a.aig")); }},
      {"btor2", [](const std::string& input) { useCircuit(parseBtor2(input, "a.btor2")); }},
      {"project", fuzzProject},
      {"sby", [](const std::string& input) { projectFileOf(importSby(asFile("a.sby", input), false), "."); }},
      {"file_list", [](const std::string& input) { projectOfSources({asFile("a.f", input)}); }},
      {"fql", fuzzQuery},
      {"options", fuzzOptions},
      {"verilog", fuzzVerilog},
      {"rtlil", fuzzRtlil},
      {"ltl", [](const std::string& input) { useClaim(parseLtl(tokenize(input, "a"), {}), input.size()); }},
      {"sva", [](const std::string& input) { useClaim(parseSva(tokenize(input, "a"), {}, {}, {}), input.size()); }},
      {"records", fuzzRecords}};
  return targets;
}

}  // namespace cohort
