#include "targets.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/circuit/hints.hpp"
#include "core/circuit/outcome.hpp"
#include "core/circuit/simulator.hpp"
#include "core/formats/aiger.hpp"
#include "core/formats/btor2.hpp"
#include "core/plan/shards.hpp"
#include "core/rtl/design_source.hpp"
#include "core/rtl/netlist.hpp"
#include "core/rtl/rtlil.hpp"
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

void fuzzProject(const std::string& input) {
  for (const char* source : {"a.sv", "a.c", "a.aig", "b.aig"})
    if (!isFile(source)) writeFile(source, "");
  writeFile("cohort.json", input);
  const Project project = loadProject("cohort.json");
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
      {"options", fuzzOptions},
      {"verilog", fuzzVerilog},
      {"rtlil", fuzzRtlil},
      {"ltl", [](const std::string& input) { useClaim(parseLtl(tokenize(input, "a"), {}), input.size()); }},
      {"sva", [](const std::string& input) { useClaim(parseSva(tokenize(input, "a"), {}, {}, {}), input.size()); }},
      {"records", fuzzRecords}};
  return targets;
}

}  // namespace cohort
