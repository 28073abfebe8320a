#include "core/plan/shards.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/plan/neighbourhood.hpp"

namespace cohort {

Shard Shard::parse(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const int64_t index = parseInteger(parts.front()).value_or(0);
  const int64_t count = parseInteger(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > int64_t{maxCount})
    throw InputError("'" + text + "' is no shard: write I/N, with I from 1 to N and N at most " + withCommas(maxCount));
  return {static_cast<size_t>(index), static_cast<size_t>(count)};
}

std::vector<Variant> variantsOfShard(const Project& project, const std::vector<Variant>& variants, const Shard& shard) {
  const Neighbourhood neighbourhood(project, variants);
  const size_t* first = neighbourhood.order().data() + shard.start(variants.size());
  std::vector<size_t> members(first, first + shard.size(variants.size()));
  std::sort(members.begin(), members.end());
  std::vector<Variant> part;
  part.reserve(members.size());
  for (const size_t member : members) part.push_back(variants[member]);
  return part;
}

}  // namespace cohort
