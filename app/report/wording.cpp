#include "app/report/wording.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/insight/choice.hpp"

namespace cohort {

std::string stalenessOf(const Results& results) {
  const size_t stale = results.staleCount();
  if (!stale) return {};
  const std::vector<std::string>& files = results.changedFiles;
  const std::string cause = !results.space->error.empty() ? "the sources cannot be read as they are now"
                            : files.empty()               ? "the sources, settings or tools have changed"
                                            : join(files, ", ") + (files.size() > 1 ? " have changed" : " has changed");
  return fmt::format("The results of {} are stale: {}.", counted(stale, "variant"), cause);
}

std::string linesOf(const Rule& rule) {
  if (rule.terms.empty()) return "(no short rule)";
  return rule.terms[0] == "true" ? "always" : join(rule.terms, "\n|| ");
}

std::string verdictOnChoice(const Matrix& matrix, const Indices& requirements, const Indices& variants) {
  if (requirements.empty()) return "Nothing is required.";
  const std::string wanted =
      requirements.size() == 1 ? "the requirement" : "all " + counted(requirements.size(), "requirement");
  if (const size_t meeting = variantsMeeting(matrix, requirements, variants).size())
    return fmt::format("{} of {} {} {}.", withCommas(meeting), counted(variants.size(), "variant"),
                       meeting == 1 ? "meets" : "meet", wanted);
  std::vector<std::string> names;
  for (const uint32_t row : smallestConflict(matrix, requirements, variants)) names.push_back(matrix.rows[row].name);
  if (names.empty()) return "No variant is known to meet " + wanted + ".";
  return "No variant meets " + wanted +
         (names.size() == 1 ? ": none meets " + names[0] + "." : ". These alone conflict: " + join(names, ", ") + ".");
}

std::string summaryOf(const std::vector<Shift>& shifts) {
  size_t changed = 0;
  size_t worse = 0;
  for (const Shift& shift : shifts) {
    changed += shift.variants.size();
    worse += shift.isRegression() ? shift.variants.size() : 0;
  }
  if (!changed) return "No verdict changed.";
  return fmt::format("{} changed, {} for the worse.", counted(changed, "verdict"), worse ? withCommas(worse) : "none");
}

}  // namespace cohort
