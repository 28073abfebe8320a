#include "app/runner/circuit_models.hpp"

#include "core/base/bytes.hpp"
#include "core/base/files.hpp"
#include "core/formats/aiger.hpp"
#include "core/formats/btor2.hpp"

namespace cohort {
namespace {

Circuit parseCircuitFile(const std::string& path, const std::string& content, bool withSignals) {
  Circuit circuit = extensionOf(path).starts_with(".btor") ? parseBtor2(content, path) : parseAiger(content, path);
  if (!withSignals || !circuit.signals.empty()) return circuit;
  for (const Input& input : circuit.inputs) circuit.signals.push_back({input.name, {input.lit}});
  for (const Latch& latch : circuit.latches) circuit.signals.push_back({latch.name, {latch.lit}});
  return circuit;
}

}  // namespace

CircuitModels::CircuitModels(const Project& project) : project_(project) {
  for (const std::string& path : project.sources)
    contents_[path] = extensionOf(path) == ".aig" ? readFile(path) : readText(path);
}

const std::string& CircuitModels::fileOf(const Variant& variant) const {
  return variant.empty() ? project_.sources[0] : variant[0]->text;
}

Key CircuitModels::keyOf(const Variant& variant) const {
  return ByteWriter().text(version_).key(cohort::keyOf(contents_.at(fileOf(variant)))).digest();
}

std::vector<Models::Prepared> CircuitModels::prepare(const std::vector<Variant>& batch, const Budget& /*budget*/) {
  std::vector<Prepared> prepared;
  for (size_t i = 0; i < batch.size(); ++i) {
    const auto make = [this, &path = fileOf(batch[i])](bool withSignals) {
      return parseCircuitFile(path, contents_.at(path), withSignals);
    };
    prepared.push_back({make, {i}});
  }
  return prepared;
}

std::vector<FileRead> CircuitModels::files() const {
  std::vector<FileRead> all;
  for (const auto& [path, content] : contents_) all.push_back({path, cohort::keyOf(content)});
  return all;
}

}  // namespace cohort
