#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/report/text.hpp"
#include "app/runner/evidence.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/formats/aiger.hpp"
#include "core/program/source_path.hpp"
#include "engines/certify/witness_circuit.hpp"

namespace cohort {
namespace {

Inspection inspectPair(const Arguments& arguments, Workspace& workspace, const std::string& property,
                       const StopFlag& stop) {
  Inspection found = inspect(workspace.project, workspace.variants,
                             chooseVariant(workspace.project, workspace.variants, arguments.variant), property,
                             workspace.store, arguments.runOptions().solving, stop);
  if (found.result.status == Status::Open) throw Interrupted();
  return found;
}

/// AIGER counts justice properties apart from the others.
std::string witnessName(const Inspection& found) {
  const auto isLive = [](const Property& property) { return property.kind == PropertyKind::Live; };
  const auto own = found.circuit.properties.begin() + static_cast<ptrdiff_t>(found.property);
  const auto liveBefore = static_cast<size_t>(std::count_if(found.circuit.properties.begin(), own, isLive));
  return isLive(*own) ? fmt::format("j{}", liveBefore) : fmt::format("b{}", found.property - liveBefore);
}

std::string competitionEvidence(const Inspection& found, const std::string& path) {
  if (found.result.status == Status::Reached) return writeAigerWitness(found.circuit, found.trace, witnessName(found));
  return writeAiger(witnessCircuit(found.circuit, found.invariant, found.circuit.properties[found.property].target),
                    extensionOf(path) == ".aag" ? AigerEncoding::Ascii : AigerEncoding::Binary);
}

}  // namespace

int traceCommand(const Arguments& arguments, const StopFlag& stop) {
  Workspace workspace(arguments);
  const Inspection found = inspectPair(arguments, workspace, arguments.property, stop);
  const Property& property = found.circuit.properties[found.property];
  const bool isCover = property.kind == PropertyKind::Cover;
  if (found.result.status != Status::Reached)
    throw InputError(fmt::format("{} {} in this variant, so there is no trace", property.name,
                                 isCover ? "is unreachable" : "holds"));
  const std::string title = fmt::format(
      "{}: {} {} {}", property.position.text(), property.name, isCover ? "is covered" : "fails",
      found.trace.loop ? fmt::format("when steps {} to {} repeat for ever", *found.trace.loop, found.result.depth)
                       : fmt::format("in step {}", found.result.depth));
  fmt::print("{}\n", title);
  if (found.circuit.program && !arguments.testBench.empty())
    throw InputError("test benches are for hardware; cohort tests writes C tests");
  if (found.circuit.program && arguments.output.empty()) {
    fmt::print("{}", cfa::pathText(cfa::sourcePath(found.circuit, found.trace, property.name)));
    return statusAsExpected;
  }
  if (!arguments.testBench.empty()) {
    const BenchDesign design = benchDesignOf(
        workspace.project, workspace.variants[chooseVariant(workspace.project, workspace.variants, arguments.variant)]);
    writeFile(arguments.testBench, writeTestBench(found.circuit, found.trace, design, title));
  }
  const bool all = arguments.allSignals || !arguments.output.empty();
  TraceView view = viewOfTrace(found);
  std::vector<Wave>& waves = view.waves;
  if (!all) waves.resize(view.inCone);
  arguments.output.empty() ? fmt::print("{}", wavesText(waves))
                           : writeFile(arguments.output, writeVcd(waves, workspace.project.name));
  return statusAsExpected;
}

int certificateCommand(const Arguments& arguments, const StopFlag& stop) {
  Workspace workspace(arguments);
  const Inspection found = inspectPair(arguments, workspace, arguments.property, stop);
  writeFile(arguments.output, competitionEvidence(found, arguments.output));
  fmt::print("Wrote a {} to {}\n", found.result.status == Status::Reached ? "trace" : "witness circuit",
             arguments.output);
  if (workspace.project.isCircuitFamily() && !extensionOf(workspace.project.sources[0]).starts_with(".btor"))
    return statusAsExpected;
  // The evidence is about the bit-level circuit, which the user has no other way to get.
  Circuit model = found.circuit;
  if (found.result.status != Status::Reached) model.properties = {model.properties[found.property]};
  writeFile(arguments.output + ".model.aig", writeAiger(model, AigerEncoding::Binary));
  fmt::print("Wrote the circuit it is for to {}.model.aig\n", arguments.output);
  return statusAsExpected;
}

void writeWitness(const Arguments& arguments, Workspace& workspace, const std::string& property, const StopFlag& stop) {
  writeFile(arguments.witness,
            competitionEvidence(inspectPair(arguments, workspace, property, stop), arguments.witness));
}

}  // namespace cohort
