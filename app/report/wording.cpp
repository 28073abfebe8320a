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

std::string namesOf(const Matrix& matrix, const Indices& rows, std::string_view separator) {
  constexpr size_t maxNames = 12;
  std::vector<std::string> names;
  for (size_t i = 0; i < std::min(rows.size(), maxNames); ++i) names.push_back(matrix.rows[rows[i]].name);
  if (rows.size() > maxNames) names.push_back("and " + withCommas(rows.size() - maxNames) + " more");
  return join(names, separator);
}

std::string linesOf(const Rule& rule) {
  if (rule.terms.empty()) return "(no short rule)";
  return rule.terms[0] == "true" ? "always" : join(rule.terms, "\n|| ");
}

std::string wrapped(std::string_view lines, size_t columns) {
  std::string out;
  for (std::string_view line : split(lines, '\n')) {
    out += out.empty() ? "" : "\n";
    for (size_t room = columns; line.size() > room; room = columns - 3) {
      const size_t at = line.rfind(" && ", room);
      if (at == std::string_view::npos) break;
      out.append(line.substr(0, at)).append("\n   ");
      line.remove_prefix(at + 1);
    }
    out += line;
  }
  return out;
}

std::string verdictOnChoice(const Matrix& matrix, const Indices& requirements, const Indices& variants) {
  if (requirements.empty()) return "Nothing is required.";
  const std::string wanted =
      requirements.size() == 1 ? "the requirement" : "all " + counted(requirements.size(), "requirement");
  if (const size_t meeting = variantsMeeting(matrix, requirements, variants).size())
    return fmt::format("{} of {} {} {}.", withCommas(meeting), counted(variants.size(), "variant"),
                       meeting == 1 ? "meets" : "meet", wanted);
  const Indices conflict = smallestConflict(matrix, requirements, variants);
  if (conflict.empty()) return "No variant is known to meet " + wanted + ".";
  return "No variant meets " + wanted + (conflict.size() == 1 ? ": none meets " : ". These alone conflict: ") +
         namesOf(matrix, conflict, ", ") + ".";
}

std::string summaryOf(const std::vector<Shift>& shifts, const Results& before, const Results& after) {
  size_t changed = 0;
  size_t worse = 0;
  for (const Shift& shift : shifts) {
    changed += shift.variants.size();
    worse += shift.isRegression() ? shift.variants.size() : 0;
  }
  std::vector<std::string> edited;
  for (const auto& [path, digest] : after.files)
    if (const auto then = before.files.find(path); then != before.files.end() && then->second != digest)
      edited.push_back(path);
  return (changed ? fmt::format("{} changed, {} for the worse.", counted(changed, "verdict"),
                                worse ? withCommas(worse) : "none")
                  : "no verdict changed.") +
         (edited.empty() ? "" : " Edited: " + join(edited, ", ") + ".");
}

std::string progressText(const Progress& progress, double elapsed) {
  const auto duration = [](double seconds) {
    const auto whole = static_cast<int64_t>(seconds) + 1;
    return whole < 120 ? fmt::format("{} s", whole) : fmt::format("{} min", whole / 60);
  };
  const std::optional<double> left = progress.secondsLeft(elapsed);
  return fmt::format("{} of {}, {}", withCommas(progress.finished), counted(progress.total, "variant"),
                     left ? "about " + duration(*left) + " left" : duration(elapsed) + " so far");
}

}  // namespace cohort
