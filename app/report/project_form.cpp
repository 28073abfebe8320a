#include "app/report/project_form.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/report/json.hpp"
#include "app/runner/program_models.hpp"
#include "core/base/text.hpp"
#include "core/space/json_editor.hpp"

namespace cohort {
namespace {

/// Whether the values are three or more integers in a row.
bool isRange(const std::vector<Value>& values) {
  for (size_t i = 0; i < values.size(); ++i)
    if (values[i].kind != Value::Kind::Integer ||
        (i && (values[i].number == INT64_MIN || values[i].number - 1 != values[i - 1].number)))
      return false;
  return values.size() >= 3;
}

std::string textOf(const std::vector<Value>& values) {
  if (isRange(values)) return values.front().text + ".." + values.back().text;
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const Value& value : values) texts.push_back(value.shown());
  return join(texts, ", ");
}

std::string jsonOf(const ProjectForm::Row& row) {
  if (trim(row.values).empty()) throw InputError("the parameter " + row.name + " has no values");
  const std::vector<Value> values = parseParameterOption("P=" + row.values).values;
  const auto isNamed = [](const Value& value) {
    return value.kind == Value::Kind::Verilog && !isBasedNumber(value.text);
  };
  const bool asVerilog = row.kind == ParameterKind::Module && std::any_of(values.begin(), values.end(), isNamed);
  std::vector<std::string> items;
  for (const Value& value : values) {
    if (asVerilog && (value.kind == Value::Kind::String || value.kind == Value::Kind::Undefined))
      throw InputError("the parameter " + row.name + " mixes Verilog constants with " + value.shown());
    items.push_back(asVerilog ? jsonString(value.text) : jsonValue(value));
  }
  std::string list = isRange(values) ? fmt::format(R"({{"from": {}, "to": {}}})", items.front(), items.back())
                                     : "[" + join(items, ", ") + "]";
  if (row.kind == ParameterKind::Module && !asVerilog) return list;
  return fmt::format(R"({{"{}": {}}})",
                     asVerilog                          ? "verilog"
                     : row.kind == ParameterKind::Macro ? "define"
                                                        : "input",
                     list);
}

}  // namespace

ProjectForm formOf(const Project& project) {
  ProjectForm form{{}, project.top, project.reset};
  for (const Parameter& parameter : project.parameters)
    if (parameter.kind <= ParameterKind::Input)
      form.parameters.push_back({parameter.name, parameter.kind, textOf(parameter.values)});
  for (const Expression& constraint : project.constraints) form.constraints.push_back(constraint.text());
  return form;
}

ProjectForm formOfFile(const std::string& path, const std::string& text) {
  ProjectForm form = formOf(parseProject(path, text));
  form.sources = JsonEditor(text).stringsAt({"model", "sources"});
  return form;
}

std::string withChanges(const std::string& text, const ProjectForm& before, const ProjectForm& after) {
  JsonEditor editor(text);
  if (after.sources != before.sources) editor.setStrings({"model"}, "sources", after.sources);
  for (const auto& [key, field] : {std::pair{"top", &ProjectForm::top}, {"reset", &ProjectForm::reset}})
    if (after.*field != before.*field)
      (after.*field).empty() ? editor.erase({"model"}, key) : editor.set({"model"}, key, jsonString(after.*field));
  const auto timesNamed = [&](const std::string& name) {
    return std::count_if(after.parameters.begin(), after.parameters.end(),
                         [&](const auto& row) { return row.name == name; });
  };
  for (const ProjectForm::Row& row : before.parameters)
    if (!timesNamed(row.name)) editor.erase({"parameters"}, row.name);
  for (const ProjectForm::Row& row : after.parameters) {
    if (timesNamed(row.name) > 1) throw InputError("the parameter " + row.name + " is there twice");
    if (!std::count(before.parameters.begin(), before.parameters.end(), row))
      editor.set({"parameters"}, row.name, jsonOf(row));
  }
  if (after.constraints != before.constraints) editor.setStrings({}, "constraints", after.constraints);
  return editor.text();
}

ProjectForm formOfDesign(const Project& project) {
  ProjectForm form;
  if (project.language() == Language::C)
    for (const std::string& name : featuresOf(project))
      form.parameters.push_back({name, ParameterKind::Macro, "null, 1"});
  if (project.language() != Language::Verilog) return form;
  FileSnapshot files;
  const DesignSource design(preprocess(files, project.sources, project.includeFolders, project.defines), files,
                            project.folder);
  form.top = project.top.empty() ? design.soleRoot() : project.top;
  for (const DeclaredParameter& declared : design.parameters(form.top))
    form.parameters.push_back(
        {declared.name, ParameterKind::Module, isPlainValue(declared.defaultValue) ? declared.defaultValue : ""});
  return form;
}

}  // namespace cohort
