#include "app/report/json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <unordered_map>
#include <utility>

#include "core/base/text.hpp"

namespace cohort {

std::string jsonString(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string jsonValue(const Value& value) {
  return value.kind == Value::Kind::Undefined || value.kind == Value::Kind::Integer ? value.shown()
                                                                                    : jsonString(value.text);
}

std::string jsonList(std::vector<std::string> texts) {
  for (std::string& text : texts) text = jsonString(text);
  return "[" + join(texts, ", ") + "]";
}

std::string jsonVariant(const Project& project, const Variant& variant) {
  std::string out = "{";
  for (size_t p = 0; p < variant.size(); ++p)
    out.append(p ? ", \"" : "\"").append(project.parameters[p].name).append("\": ").append(jsonValue(*variant[p]));
  return out + "}";
}

std::string resultsAsJson(const Project& project, const std::vector<Variant>& variants,
                          const std::vector<Outcome>& outcomes, const std::vector<bool>& stale) {
  // Rows are written as text: a document tree would take longer than a whole cached run.
  std::string out = R"({"format": 1, "results": [)";
  std::unordered_map<std::string_view, std::string> names;
  const char* separator = "\n";
  for (size_t i = 0; i < variants.size(); ++i) {
    const bool isStale = !stale.empty() && stale[i];
    const std::string start = R"({"variant": )" + jsonVariant(project, variants[i]) + R"(, "property": )";
    const auto row = [&](const PairResult& result, const std::string& name) {
      out.append(std::exchange(separator, ",\n"))
          .append(start)
          .append(name)
          .append(R"(, "verdict": ")")
          .append(nameOf(result.verdict));
      out.append(R"(", "origin": ")").append(nameOf(result.origin)).append(R"(", "seconds": )");
      out += result.seconds == 0 ? "0" : fmt::format("{:.6f}", result.seconds);
      if (result.verdict == Verdict::Error) {
        out += R"(, "error": )" + jsonString(outcomes[i].error);
      } else if (result.hasDepth()) {
        out.append(R"(, "depth": )").append(std::to_string(result.depth));
      }
      out += isStale ? R"(, "stale": true})" : "}";
    };
    if (outcomes[i].results.empty() && !outcomes[i].error.empty()) row({"", Verdict::Error}, R"("")");
    for (const PairResult& result : outcomes[i].results) {
      std::string& name = names[result.property];
      row(result, name.empty() ? name = jsonString(result.property) : name);
    }
    if (i == 0) out.reserve(out.size() * variants.size() * 5 / 4);
  }
  return out += "\n]}\n";
}

bool isPlainValue(const std::string& initial) {
  return parseInteger(initial) || isBasedNumber(initial) || (initial.starts_with('"') && initial.ends_with('"'));
}

std::string starterProject(const Project& project, const std::vector<DeclaredParameter>& parameters) {
  const bool isC = project.language() == Language::C;
  std::string model = fmt::format(R"("sources": {}, "{}": {})", jsonList(project.sources), isC ? "entry" : "top",
                                  jsonString(isC ? project.entry : project.top));
  if (project.dataModel == DataModel::Ilp32) model += R"(, "data_model": "ILP32")";
  if (!project.includeFolders.empty()) model += R"(, "include_dirs": )" + jsonList(project.includeFolders);
  if (!project.defines.empty()) model += R"(, "defines": )" + nlohmann::json(project.defines).dump();
  if (!project.reset.empty()) model += R"(, "reset": )" + jsonString(project.reset);
  if (project.wrapsAddresses) model += R"(, "wrap_addresses": true)";
  std::string notes;
  std::vector<std::string> entries;
  for (const auto& [name, initial, isType] : parameters) {
    const auto given = std::find_if(project.parameters.begin(), project.parameters.end(),
                                    [&key = name](const Parameter& p) { return p.name == key; });
    std::vector<std::string> values;
    if (given != project.parameters.end()) {
      for (const Value& value : given->values) values.push_back(jsonValue(value));
    } else if (isPlainValue(initial)) {
      values.push_back(jsonValue(Value::parse(initial)));
    } else {
      notes += fmt::format("    // {} is left at its default, {}\n", name, initial);
    }
    if (!values.empty()) entries.push_back(fmt::format("    {}: [{}]", jsonString(name), join(values, ", ")));
  }
  return fmt::format(
      "{{\n  \"name\": {},\n  \"model\": {{{}}},\n  \"parameters\": {{\n"
      "    // List the values to check, or give a range: {{\"from\": 1, \"to\": 8}}\n{}{}\n  }},\n  \"constraints\": "
      "[]\n}}\n",
      jsonString(isC ? project.name : project.top), model, notes, join(entries, ",\n"));
}

}  // namespace cohort
