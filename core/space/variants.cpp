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

std::vector<Variant> matchingVariants(const Project& project, const std::vector<Variant>& variants,
                                      const std::string& values) {
  // A comma starts a new setting only if a name and '=' follow it; any other is part of a value.
  std::vector<std::string> settings;
  for (const std::string_view part : split(values, ',')) {
    const bool startsSetting =
        part.find('=') != std::string_view::npos && isIdentifier(trim(part.substr(0, part.find('='))));
    startsSetting || settings.empty() ? settings.emplace_back(part) : settings.back().append(",").append(part);
  }
  std::vector<Variant> matching = variants;
  const std::vector<std::string> names = project.parameterNames();
  for (const std::string& setting : values.empty() ? std::vector<std::string>{} : settings) {
    const Parameter wanted = parseParameterOption(setting);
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

}  // namespace cohort
