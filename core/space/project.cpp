#include "core/space/project.hpp"

#include <algorithm>
#include <set>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/space/file_list.hpp"

namespace cohort {
namespace {

constexpr uint64_t maxValues = 100'000;

Language languageOf(const std::string& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".aig" || extension == ".aag" || extension == ".btor2" || extension == ".btor")
    return Language::Circuit;
  return extension == ".c" || extension == ".i" ? Language::C : Language::Verilog;
}

}  // namespace

std::vector<std::string> Project::parameterNames() const {
  std::vector<std::string> names;
  names.reserve(parameters.size());
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  return names;
}

Language Project::language() const { return sources.empty() ? Language::Verilog : languageOf(sources[0]); }

void Project::setParameter(Parameter parameter) {
  const std::string& key = parameter.name;
  if (!isIdentifier(key)) throw InputError("'" + key + "' is not a valid parameter name");
  if (parameter.values.empty()) throw InputError("the parameter " + key + " has no values");
  if (isCircuitFamily() && parameter.kind != ParameterKind::File)
    throw InputError("AIGER and BTOR2 files have no parameters");
  if (language() == Language::C) {
    if (parameter.kind == ParameterKind::Input) throw InputError("the parameters of a C program are macros");
    parameter.kind = ParameterKind::Macro;
  }
  const auto existing =
      std::find_if(parameters.begin(), parameters.end(), [&](const Parameter& p) { return p.name == key; });
  if (existing != parameters.end()) parameter.kind = existing->kind;
  std::set<std::string> seen;
  for (const Value& value : parameter.values) {
    if (!seen.insert(value.shown()).second)
      throw InputError("the parameter " + key + " has the value " + value.shown() + " twice");
    if (value.kind == Value::Kind::Undefined && parameter.kind != ParameterKind::Macro)
      throw InputError("only a macro can be null, and " + key + " is not one");
    if (parameter.kind == ParameterKind::Task && !std::ranges::count(tasks, value.text, &Task::name))
      throw InputError("there is no task " + value.shown());
    if (parameter.kind == ParameterKind::Input && !value.isNumeric())
      throw InputError("the input " + key + " needs numbers");
  }
  existing == parameters.end() ? parameters.push_back(std::move(parameter)) : void(*existing = std::move(parameter));
}

void Project::setTasks(std::vector<Task> all) {
  Parameter choice{"task", ParameterKind::Task};
  for (const Task& task : all) choice.values.push_back(Value::string(task.name));
  tasks = std::move(all);
  setParameter(std::move(choice));
}

Project projectOfSources(const std::vector<std::string>& sources) {
  Project project{stemOf(sources.at(0))};
  for (const std::string& source : sources)
    extensionOf(source) == ".f" ? readFileList(source, project) : project.sources.push_back(source);
  if (project.sources.empty()) throw InputError({sources[0]}, "it names no source file");
  Parameter files{"file", ParameterKind::File};
  for (const std::string& source : project.sources) {
    if (languageOf(source) != project.language())
      throw InputError({source}, "Verilog, C and circuit files cannot be mixed");
    const std::string extension = extensionOf(source);
    if (extension == ".sby") throw InputError({source}, "a SymbiYosys file is a whole project, so name it alone");
    if (extension == ".vhd" || extension == ".vhdl")
      throw InputError({source},
                       "Cohort reads Verilog, SystemVerilog, C, AIGER and BTOR2, but not " + extension + " files");
    files.values.push_back(Value::string(source));
  }
  if (project.isCircuitFamily() && project.sources.size() > 1) project.setParameter(std::move(files));
  return project;
}

std::vector<Value> valueRange(int64_t from, int64_t to, int64_t step) {
  if (step <= 0 || from > to) throw InputError("a range must go upwards, in positive steps");
  const uint64_t steps = (static_cast<uint64_t>(to) - from) / step;
  if (steps >= maxValues) throw InputError("a range may have at most 100,000 values");
  std::vector<Value> values;
  for (uint64_t i = 0; i <= steps; ++i) values.push_back(Value::integer(static_cast<int64_t>(from + i * step)));
  return values;
}

Parameter parseParameterOption(const std::string& text) {
  const size_t equals = text.find('=');
  if (equals == std::string::npos) throw InputError("expected NAME=VALUES, not '" + text + "'");
  Parameter parameter{std::string(trim(text.substr(0, equals)))};
  std::vector<std::string> items(1);
  int depth = 0;
  bool inString = false;
  for (const char c : text.substr(equals + 1)) {
    inString ^= c == '"';
    if (!inString) depth += (c == '(' || c == '{') - (c == ')' || c == '}');
    c == ',' && depth == 0 && !inString ? void(items.emplace_back()) : items.back().push_back(c);
  }
  for (const std::string& item : items) {
    const size_t dots = item.find("..");
    const auto from = parseInteger(trim(item.substr(0, dots)));
    const auto to = dots == std::string::npos ? std::nullopt : parseInteger(trim(item.substr(dots + 2)));
    for (Value& value : from&& to ? valueRange(*from, *to, 1) : std::vector{Value::parse(item)})
      parameter.values.push_back(std::move(value));
  }
  return parameter;
}

}  // namespace cohort
