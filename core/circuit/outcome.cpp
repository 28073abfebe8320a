#include "core/circuit/outcome.hpp"

#include <algorithm>
#include <set>

#include "core/base/bytes.hpp"
#include "core/base/files.hpp"
#include "core/circuit/circuit.hpp"

namespace cohort {
namespace {

constexpr uint64_t depthBound = uint64_t{guardNeverReached} + 1;

CircuitSize sizeOf(const Circuit& circuit) {
  std::vector<uint32_t> levels(circuit.size());
  for (uint32_t node = 1; node < circuit.size(); ++node)
    if (circuit.isGate(node))
      levels[node] = 1 + std::max(levels[circuit.gate(node).left.node()], levels[circuit.gate(node).right.node()]);
  return {static_cast<uint32_t>(circuit.latches.size()), static_cast<uint32_t>(circuit.gateCount()),
          *std::max_element(levels.begin(), levels.end())};
}

/// What format 2 appends to a record of format 1.
void encodeDetails(const Outcome& outcome, ByteWriter& out) {
  out.number(outcome.size.has_value());
  if (outcome.size) out.number(outcome.size->registers).number(outcome.size->gates).number(outcome.size->depth);
  out.number(outcome.deadEnd.has_value());
  if (outcome.deadEnd) {
    out.number(outcome.deadEnd->steps).number(outcome.deadEnd->assumptions.size());
    for (const std::string& assumption : outcome.deadEnd->assumptions) out.text(assumption);
  }
  out.number(outcome.files.size());
  for (const std::string& file : outcome.files) out.text(file);
  out.number(outcome.assumptions.size());
  for (const auto& [name, site] : outcome.assumptions) out.text(name).number(site.file).number(site.line);
  for (const PairResult& result : outcome.results) {
    out.number(result.site.file).number(result.site.line).number(result.isCover + 2 * (result.source != 0));
    if (result.source) out.word(result.source);
  }
}

void decodeDetails(ByteReader& in, Outcome& outcome) {
  if (in.number()) outcome.size = CircuitSize{in.below(UINT32_MAX), in.below(UINT32_MAX), in.below(UINT32_MAX)};
  outcome.deadEnd.reset();
  if (in.number()) {
    DeadEnd& end = outcome.deadEnd.emplace(DeadEnd{in.below(UINT32_MAX)});
    end.assumptions.resize(in.count());
    for (std::string& assumption : end.assumptions) assumption = in.text();
  }
  outcome.files.resize(in.count());
  for (std::string& file : outcome.files) file = in.text();
  const auto site = [&] { return Site{in.below(outcome.files.size() + 1), in.below(UINT32_MAX)}; };
  outcome.assumptions.resize(in.count());
  for (AssumptionNote& assumption : outcome.assumptions) assumption = {std::string(in.text()), site()};
  for (PairResult& result : outcome.results) {
    result.site = site();
    const uint32_t flags = in.below(4);
    result.isCover = flags & 1;
    if (flags & 2) result.source = in.word();
  }
}

}  // namespace

VariantTag tagOf(std::string_view project, std::string_view variant) {
  return mix(hash64(project), hash64(variant)) | 1;
}

std::string_view pathWithin(std::string_view folder, std::string_view path) {
  if (path.starts_with(folder) && (folder.ends_with('/') || path.substr(folder.size()).starts_with('/')))
    path.remove_prefix(folder.size() + !folder.ends_with('/'));
  return path;
}

Site Outcome::siteOf(const SourcePosition& position, const std::string& folder) {
  if (position.file.empty()) return {};
  const std::string_view file = pathWithin(folder, position.file);
  const size_t index = std::find(files.begin(), files.end(), file) - files.begin();
  if (index == files.size()) files.emplace_back(file);
  return {static_cast<uint32_t>(index + 1), position.line};
}

SourcePosition Outcome::positionOf(Site site, const std::string& folder) const {
  return site.file ? SourcePosition{resolvePath(folder, files[site.file - 1]), site.line} : SourcePosition{};
}

void Outcome::describe(const Circuit& circuit, const std::string& folder) {
  size = sizeOf(circuit);
  for (size_t i = 0; i < results.size(); ++i) {
    results[i].isCover = circuit.properties[i].kind == PropertyKind::Cover;
    results[i].site = siteOf(circuit.properties[i].position, folder);
  }
  assumptions.clear();
  std::set<std::pair<uint32_t, uint32_t>> seen;
  for (const auto* list : {&circuit.assumptions, &circuit.fairness})
    for (const Assumption& assumption : *list)
      if (const Site site = siteOf(assumption.position, folder); seen.emplace(site.file, site.line).second)
        assumptions.push_back({assumption.name, site});
}

bool Outcome::isSettled() const {
  return error.empty() &&
         std::all_of(results.begin(), results.end(), [](const PairResult& r) { return cohort::isSettled(r.verdict); });
}

std::string encodeOutcome(const Outcome& outcome) {
  ByteWriter out;
  out.text(outcome.error).number(outcome.results.size());
  for (const PairResult& result : outcome.results) {
    out.text(result.property)
        .number(static_cast<uint64_t>(result.verdict))
        .number(static_cast<uint64_t>(result.origin));
    out.number(result.depth).number(static_cast<uint64_t>(std::min(result.seconds, 1e12F) * 1e6F));
  }
  encodeDetails(outcome, out);
  return out.bytes();
}

Outcome decodeOutcome(std::string_view bytes) {
  ByteReader in(bytes);
  Outcome outcome{.error = std::string(in.text())};
  outcome.results.resize(in.count());
  for (PairResult& result : outcome.results) {
    result = {std::string(in.text()), static_cast<Verdict>(in.below(verdictNames.size())),
              static_cast<Origin>(in.below(originNames.size())), in.below(depthBound),
              static_cast<float>(in.number()) / 1e6F};
    // Format 1 has no more to go by.
    if (result.verdict == Verdict::Vacuous) outcome.deadEnd = DeadEnd{result.depth};
    result.isCover = result.verdict == Verdict::Covered || result.verdict == Verdict::Unreachable;
  }
  if (!in.atEnd()) decodeDetails(in, outcome);
  return outcome;
}

std::string encodeCones(const std::vector<SettledCone>& cones) {
  ByteWriter out;
  for (const SettledCone& cone : cones)
    out.key(cone.key).number(static_cast<uint64_t>(cone.verdict)).number(cone.depth);
  return out.bytes();
}

std::vector<SettledCone> decodeCones(std::string_view bytes) {
  std::vector<SettledCone> cones;
  for (ByteReader in(bytes); !in.atEnd();)
    cones.push_back(
        {in.key(), static_cast<Verdict>(in.below(static_cast<uint64_t>(Verdict::Unknown))), in.below(depthBound)});
  return cones;
}

}  // namespace cohort
