#include "core/circuit/outcome.hpp"

#include <algorithm>

#include "core/base/bytes.hpp"

namespace cohort {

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
    out.number(result.depth).number(static_cast<uint64_t>(result.seconds * 1e6F));
  }
  return out.bytes();
}

Outcome decodeOutcome(std::string_view bytes) {
  ByteReader in(bytes);
  Outcome outcome{.error = std::string(in.text())};
  outcome.results.resize(in.count());
  for (PairResult& result : outcome.results)
    result = {std::string(in.text()), static_cast<Verdict>(in.below(verdictNames.size())),
              static_cast<Origin>(in.below(originNames.size())), in.below(UINT32_MAX),
              static_cast<float>(in.number()) / 1e6F};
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
        {in.key(), static_cast<Verdict>(in.below(static_cast<uint64_t>(Verdict::Unknown))), in.below(UINT32_MAX)});
  return cones;
}

}  // namespace cohort
