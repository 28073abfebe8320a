// What all tasks have in common goes into the model, and the rest into "tasks".
#include <nlohmann/json.hpp>

#include <filesystem>

#include "core/base/text.hpp"
#include "core/space/sby.hpp"

namespace cohort {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const Task& task, const std::string& folder) {
  const auto relative = [&](const std::string& path) { return std::filesystem::proximate(path, folder).string(); };
  Json json = Json::object();
  for (const std::string& source : task.sources) json["sources"].push_back(relative(source));
  if (!task.top.empty()) json["top"] = task.top;
  for (const std::string& include : task.includeFolders) json["include_dirs"].push_back(relative(include));
  if (!task.defines.empty()) json["defines"] = task.defines;
  for (const auto& [file, macros] : task.fileDefines)
    for (const auto& [name, value] : macros) json["file_defines"][relative(file)][name] = value ? Json(*value) : Json();
  for (const auto& [name, value] : task.parameters)
    json["parameters"][name] = value.kind == Value::Kind::Integer ? Json(value.number) : Json(value.text);
  if (task.coversOnly) json["covers_only"] = true;
  return json;
}

std::string lineOf(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace

std::string projectFileOf(const SbyImport& imported, const std::string& folder) {
  const Project& project = imported.project;
  std::vector<Json> tasks;
  tasks.reserve(project.tasks.size());
  for (const Task& task : project.tasks) tasks.push_back(jsonOf(task, folder));
  Json model{{"sources", tasks[0]["sources"]}};
  for (const char* key : {"sources", "top", "include_dirs", "defines"}) {
    const Json first = tasks[0].value(key, Json());
    if (first.is_null() ||
        !std::ranges::all_of(tasks, [&](const Json& task) { return task.value(key, Json()) == first; }))
      continue;
    model[key] = first;
    for (Json& task : tasks) task.erase(key);
  }
  if (project.wrapsAddresses) model["wrap_addresses"] = true;
  Json parameters = Json::object();
  const bool hasTasks = !project.parameters.empty() && project.parameters[0].kind == ParameterKind::Task;
  if (!hasTasks && tasks[0].contains("parameters")) {
    for (const auto& item : tasks[0]["parameters"].items()) parameters[item.key()] = Json::array({item.value()});
    tasks[0].erase("parameters");
  }

  std::string text = "{\n";
  for (const std::string& lost : imported.lost) text += "  // Not carried over: " + lineOf(lost) + "\n";
  text += "  \"name\": " + lineOf(project.name) + ",\n  \"model\": " + lineOf(model) + ",\n";
  std::vector<std::string> entries;
  for (size_t i = 0; i < tasks.size() && (hasTasks || !tasks[0].empty()); ++i)
    entries.push_back("    " + lineOf(project.tasks[i].name) + ": " + lineOf(tasks[i]));
  if (!entries.empty()) text += "  \"tasks\": {\n" + join(entries, ",\n") + "\n  },\n";
  std::vector<std::string> failing;
  failing.reserve(imported.failingTasks.size());
  for (const std::string& name : imported.failingTasks)
    failing.push_back(hasTasks ? "task == " + Value::string(name).shown() : "true");
  if (!failing.empty()) text += R"(  "expect_failures": {"*": )" + lineOf(join(failing, " || ")) + "},\n";
  return text + "  \"parameters\": " + lineOf(parameters) + "\n}\n";
}

}  // namespace cohort
