#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/cli/commands.hpp"
#include "app/report/text.hpp"
#include "app/runner/inspect.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/circuit/cone.hpp"
#include "core/formats/aiger.hpp"
#include "engines/certify/witness_circuit.hpp"

namespace cohort {
namespace {

size_t chooseVariant(const Arguments& arguments, const Workspace& workspace) {
  const std::vector<Variant> matching = matchingVariants(workspace.project, workspace.variants, arguments.variant);
  if (matching.empty()) throw InputError("no variant has " + arguments.variant);
  if (matching.size() > 1)
    throw InputError(fmt::format("{} match; choose one, as in --variant {}", counted(matching.size(), "variant"),
                                 shellWord(describe(workspace.project, matching[0]))));
  return std::find(workspace.variants.begin(), workspace.variants.end(), matching[0]) - workspace.variants.begin();
}

Inspection inspectPair(const Arguments& arguments, Workspace& workspace, const std::string& property,
                       const StopFlag& stop) {
  Inspection found = inspect(workspace.project, workspace.variants, chooseVariant(arguments, workspace), property,
                             workspace.store, arguments.runOptions().solving, stop);
  if (found.result.status == Status::Open) throw Interrupted();
  return found;
}

/// Those that the property depends on, one name each where several stand for the same wires.
std::vector<Signal> signalsInCone(const Circuit& circuit, Lit target) {
  const std::vector<bool> cone = coneOf(circuit, {&target, 1}, Reach::Sequential);
  std::vector<Signal> signals;
  std::set<Word> shown;
  for (const Signal& signal : circuit.signals) {
    const auto matters = [&](Lit bit) { return !bit.isConstant() && cone[bit.node()]; };
    if (std::any_of(signal.bits.begin(), signal.bits.end(), matters) && shown.insert(signal.bits).second)
      signals.push_back(signal);
  }
  return signals;
}

std::string competitionEvidence(const Inspection& found, const std::string& path) {
  if (found.result.status == Status::Reached)
    return writeAigerWitness(found.circuit, found.trace, "b" + std::to_string(found.property));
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
  fmt::print("{}: {} {} in step {}\n", property.position.text(), property.name, isCover ? "is covered" : "fails",
             found.result.depth);
  const bool all = arguments.allSignals || !arguments.output.empty();
  const auto waves =
      wavesOf(found.circuit, found.trace, all ? found.circuit.signals : signalsInCone(found.circuit, property.target));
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
