#include "core/space/variants.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr size_t maxVariants = 1'000'000;
constexpr size_t maxCombinationsTried = 20'000'000;

void extend(const Project& project, Variant& partial, std::vector<Variant>& found, size_t& tried) {
  if (++tried > maxCombinationsTried)
    throw InputError("the constraints leave more than 20 million combinations to try");
  for (const Expression& constraint : project.constraints)
    if (constraint.parametersNeeded() == partial.size() && !constraint.holds(partial)) return;
  if (partial.size() == project.parameters.size()) {
    if (found.size() == maxVariants) throw InputError("the space has more than a million variants");
    return found.push_back(partial);
  }
  for (const Value& value : project.parameters[partial.size()].values) {
    partial.push_back(&value);
    extend(project, partial, found, tried);
    partial.pop_back();
  }
}

}  // namespace

std::vector<Variant> enumerateVariants(const Project& project) {
  std::vector<Variant> found;
  Variant partial;
  size_t tried = 0;
  extend(project, partial, found, tried);
  return found;
}

std::string describe(const Project& project, const Variant& variant) {
  std::string text;
  for (size_t i = 0; i < variant.size(); ++i)
    text += (i ? "," : "") + project.parameters[i].name + "=" + variant[i]->shown();
  return text;
}

std::vector<Parameter> parseSettings(const std::string& values) {
  if (values.empty()) return {};
  // A comma starts a new setting only if a name and '=' follow it; any other is part of a value.
  std::vector<std::string> settings;
  for (const std::string_view part : split(values, ',')) {
    const bool startsSetting =
        part.find('=') != std::string_view::npos && isIdentifier(trim(part.substr(0, part.find('='))));
    startsSetting || settings.empty() ? settings.emplace_back(part) : settings.back().append(",").append(part);
  }
  std::vector<Parameter> parameters;
  parameters.reserve(settings.size());
  for (const std::string& setting : settings) parameters.push_back(parseParameterOption(setting));
  return parameters;
}

std::vector<Variant> matchingVariants(const Project& project, const std::vector<Variant>& variants,
                                      const std::string& values) {
  std::vector<Variant> matching = variants;
  const std::vector<std::string> names = project.parameterNames();
  for (const Parameter& wanted : parseSettings(values)) {
    const size_t index = std::find(names.begin(), names.end(), wanted.name) - names.begin();
    if (index == names.size())
      throw InputError("'" + wanted.name + "' is not a parameter" + suggestion(wanted.name, names));
    std::erase_if(matching, [&](const Variant& variant) {
      return std::none_of(wanted.values.begin(), wanted.values.end(),
                          [&](const Value& v) { return v.text == variant[index]->text; });
    });
  }
  return matching;
}

size_t chooseVariant(const Project& project, const std::vector<Variant>& variants, const std::string& values) {
  const std::vector<Variant> matching = matchingVariants(project, variants, values);
  if (matching.empty()) throw InputError("no variant has " + values);
  if (matching.size() > 1)
    throw InputError(counted(matching.size(), "variant") + " match; choose one, as in --variant " +
                     shellWord(describe(project, matching[0])));
  return std::find(variants.begin(), variants.end(), matching[0]) - variants.begin();
}

}  // namespace cohort
