#include "app/report/insight_text.hpp"

#include <fmt/core.h>

#include "app/report/json.hpp"
#include "app/report/wording.hpp"
#include "core/base/text.hpp"
#include "core/insight/choice.hpp"

namespace cohort {
namespace {

constexpr size_t neighboursListed = 5;
constexpr size_t maxTermsListed = 12;

std::string indented(const Rule& rule) { return "     " + replaceAll(linesOf(rule), "\n", "\n  ") + "\n"; }

std::string variantsJson(const Matrix& matrix, const Indices& variants) {
  std::vector<std::string> objects;
  objects.reserve(variants.size());
  for (const uint32_t variant : variants) objects.push_back(jsonVariant(matrix.project, matrix.variants[variant]));
  return "[" + join(objects, ", ") + "]";
}

std::string namesJson(const Matrix& matrix, const Indices& rows) {
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const uint32_t row : rows) names.push_back(matrix.rows[row].name);
  return jsonList(names);
}

std::vector<TradeOff> frontOf(const Matrix& matrix, const Indices& requirements, size_t measure) {
  std::vector<TradeOff> points =
      tradeOffs(matrix, countMet(matrix, requirements), firstIndices(matrix.variants.size()), measure);
  std::erase_if(points, [](const TradeOff& point) { return !point.onFront; });
  return points;
}

}  // namespace

std::string explanationText(const Matrix& matrix, size_t row, const Explanation& explanation,
                            std::optional<uint32_t> variant) {
  const Matrix::Row& property = matrix.rows[row];
  std::string out;
  for (size_t topic = 0; topic < explanation.size(); ++topic) {
    const Rule& rule = explanation[topic];
    if (!rule.variants) continue;
    out += fmt::format("{} {} in {} of {}", property.name, verbOf(static_cast<Topic>(topic)), withCommas(rule.variants),
                       counted(matrix.variants.size(), "variant"));
    out += rule.variants == matrix.variants.size() ? "\n" : ", exactly when\n" + indented(rule);
  }
  if (out.empty())
    out = fmt::format("{} {} in every variant that has it\n", property.name, property.isCover ? "is covered" : "holds");
  if (!variant) return out;
  out += fmt::format("{}: {}\n", matrix.label(*variant), nameOf(matrix.at(row, *variant)));
  if (matrix.at(row, *variant) == Mark::Holds || matrix.at(row, *variant) == Mark::Covered) return out;
  const Indices nearest = nearestPassing(matrix, row, *variant, neighboursListed);
  out += nearest.empty() ? "No variant passes.\n" : "The nearest variants that pass differ by\n";
  for (const uint32_t other : nearest) out += "     " + differenceOf(matrix, *variant, other) + "\n";
  return out;
}

std::string explanationJson(const Matrix& matrix, size_t row, const Explanation& explanation,
                            std::optional<uint32_t> variant) {
  std::string out = R"({"property": )" + jsonString(matrix.rows[row].name);
  for (size_t topic = 0; topic < explanation.size(); ++topic)
    out += fmt::format(",\n \"{}_when\": {}", topicNames[topic], jsonString(explanation[topic].text()));
  if (variant)
    out += ",\n \"nearest_passing\": " + variantsJson(matrix, nearestPassing(matrix, row, *variant, neighboursListed));
  return out + "}\n";
}

std::string selectionText(const Matrix& matrix, const Indices& requirements, size_t measure) {
  const Indices all = firstIndices(matrix.variants.size());
  const Indices meeting = variantsMeeting(matrix, requirements, all);
  RuleFinder finder(matrix, maxTermsListed);
  std::string out = verdictOnChoice(matrix, requirements, all) + "\n";
  if (!meeting.empty() && meeting.size() < all.size()) out += indented(finder.ruleFor(meeting));
  const std::vector<TradeOff> front = frontOf(matrix, requirements, measure);
  const std::string cost = costNames(matrix.project)[measure];
  if (!front.empty()) out += fmt::format("\nPareto front\n{:>10}    met  variants  such as\n", cost);
  for (const TradeOff& point : front)
    out += fmt::format("{:>{}}  {:>5}  {:>8}  {}\n", point.cost, std::max<size_t>(10, cost.size()), point.met,
                       withCommas(point.variants.size()), describe(matrix.project, matrix.variants[point.variants[0]]));
  return out;
}

std::string selectionJson(const Matrix& matrix, const Indices& requirements, size_t measure) {
  const Indices all = firstIndices(matrix.variants.size());
  std::vector<std::string> front;
  for (const TradeOff& point : frontOf(matrix, requirements, measure))
    front.push_back(fmt::format(R"(  {{"cost": {}, "met": {}, "variants": {}}})", point.cost, point.met,
                                variantsJson(matrix, point.variants)));
  return fmt::format(
      "{{\"requirements\": {},\n \"meeting\": {},\n \"conflict\": {},\n \"cost\": {},\n \"front\": [\n{}]}}\n",
      namesJson(matrix, requirements), variantsJson(matrix, variantsMeeting(matrix, requirements, all)),
      namesJson(matrix, smallestConflict(matrix, requirements, all)), jsonString(costNames(matrix.project)[measure]),
      join(front, ",\n"));
}

}  // namespace cohort
