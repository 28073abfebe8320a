#include "core/plan/alike.hpp"

#include <algorithm>

namespace cohort {

std::vector<std::vector<size_t>> classesOfAlike(const std::vector<Variant>& variants,
                                                const std::vector<size_t>& members, std::vector<size_t> open,
                                                const FindDeciding& findDeciding) {
  const auto deciding = members.size() > 1 && !open.empty() ? findDeciding(variants[members[0]], open) : std::nullopt;
  if (!deciding) return {members};
  std::erase(open, *deciding);
  std::map<const Value*, std::vector<size_t>> branches;
  for (const size_t member : members) branches[variants[member][*deciding]].push_back(member);
  std::vector<std::vector<size_t>> classes;
  for (const auto& [value, branch] : branches)
    for (std::vector<size_t>& found : classesOfAlike(variants, branch, open, findDeciding))
      classes.push_back(std::move(found));
  return classes;
}

}  // namespace cohort
