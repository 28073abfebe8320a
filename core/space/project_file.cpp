// Reads cohort.json. Every key is checked, since a misspelt one would otherwise change what is verified.
#include <nlohmann/json.hpp>

#include <filesystem>
#include <set>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/space/project.hpp"

namespace cohort {
namespace {

using Json = nlohmann::ordered_json;

constexpr int maxNesting = 32;

class ProjectReader {
 public:
  ProjectReader(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {}

  Project read() {
    const Json root = parse();
    allowOnly(root, "",
              {"name", "model", "parameters", "constraints", "expect_failures", "costs", "properties", "assumptions",
               "covers", "tasks"});
    if (!root.contains("model")) fail("", "the key 'model' is missing");
    Project project = readModel(root["model"]);
    project.name = root.contains("name")
                       ? text(root["name"], "name")
                       : std::filesystem::absolute(path_).lexically_normal().parent_path().filename().string();
    std::vector<Task> tasks;
    for (const auto& [name, task] : members(root, "tasks")) tasks.push_back(readTask(name, task));
    if (!tasks.empty() && project.language() != Language::Verilog)
      fail("tasks", "only a Verilog design can have tasks");
    if (!tasks.empty()) project.setTasks(std::move(tasks));
    readProperties(root, project);
    for (const auto& [name, domain] : members(root, "parameters")) {
      try {
        project.setParameter(readParameter(name, domain));
      } catch (const InputError& error) {
        if (std::string_view(error.what()).starts_with(path_)) throw;
        fail(name, error.what());
      }
    }
    for (const std::string& rule : texts(root, "constraints"))
      project.constraints.emplace_back(rule, project.parameterNames(), locate(rule));
    for (const auto& [name, when] : members(root, "expect_failures"))
      project.expectedFailures.push_back(
          {name, {when.is_boolean() ? when.dump() : text(when, name), project.parameterNames(), locate(name)}});
    for (const auto& [name, amount] : members(root, "costs"))
      project.costs.push_back({name, {text(amount, name), project.parameterNames(), locate(name)}});
    return project;
  }

 private:
  /// The parser keeps no positions, so this is the first line that has the string.
  [[nodiscard]] SourcePosition locate(const std::string& string) const {
    const size_t at = text_.find(Json(string).dump());
    return {path_, at == std::string::npos ? 1 : lineAt(at)};
  }
  [[nodiscard]] unsigned lineAt(size_t offset) const {
    return 1 + std::count(text_.begin(), text_.begin() + static_cast<ptrdiff_t>(std::min(offset, text_.size())), '\n');
  }
  [[noreturn]] void fail(const std::string& key, const std::string& cause) const {
    throw InputError(locate(key), cause);
  }

  [[nodiscard]] Json parse() const {
    std::vector<std::set<std::string>> keys(maxNesting + 2);
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& value) {
      if (depth > maxNesting) fail("", "the file is nested too deeply");
      if (event == Json::parse_event_t::object_start) keys[depth + 1].clear();
      if (event == Json::parse_event_t::key && !keys[depth].insert(value.get<std::string>()).second)
        fail(value.get<std::string>(), "the key " + value.dump() + " appears twice");
      return true;
    };
    try {
      return Json::parse(text_, watch, true, true);
    } catch (const Json::parse_error& error) {
      const std::string message = error.what();
      throw InputError({path_, lineAt(error.byte - 1)}, message.substr(message.find(": ") + 2));
    } catch (const Json::exception& error) {
      throw InputError({path_}, error.what());
    }
  }

  void allowOnly(const Json& object, const std::string& key, const std::vector<std::string>& allowed) const {
    if (!object.is_object()) fail(key, (key.empty() ? "the file" : "'" + key + "'") + " must be an object");
    for (const auto& item : object.items())
      if (!std::count(allowed.begin(), allowed.end(), item.key()))
        fail(item.key(), "unknown key '" + item.key() + "'" + suggestion(item.key(), allowed));
  }
  [[nodiscard]] std::string text(const Json& value, const std::string& key) const {
    if (!value.is_string()) fail(key, "'" + key + "' takes text in quotes");
    return value.get<std::string>();
  }
  [[nodiscard]] std::vector<std::string> texts(const Json& object, const std::string& key) const {
    const Json list = object.value(key, Json::array());
    if (!list.is_array()) fail(key, "'" + key + "' must be a list");
    std::vector<std::string> all;
    for (const Json& item : list) all.push_back(text(item, key));
    return all;
  }
  [[nodiscard]] Json::object_t members(const Json& object, const std::string& key) const {
    const Json found = object.value(key, Json::object());
    if (!found.is_object()) fail(key, "'" + key + "' must be an object");
    return found.get_ref<const Json::object_t&>();
  }

  [[nodiscard]] Project readModel(const Json& model) const {
    allowOnly(model, "model",
              {"sources", "top", "include_dirs", "defines", "reset", "entry", "data_model", "free_outputs",
               "wrap_addresses"});
    const std::vector<std::string> sources = readSources(model);
    if (sources.empty()) fail("model", "'sources' must name at least one file");
    Project project = projectOfSources(sources);
    project.folder = folderOf(path_);
    project.top = text(model.value("top", Json("")), "top");
    project.reset = text(model.value("reset", Json("")), "reset");
    project.entry = text(model.value("entry", Json(project.entry)), "entry");
    const std::string dataModel = text(model.value("data_model", Json("LP64")), "data_model");
    if (dataModel != "LP64" && dataModel != "ILP32") fail("data_model", "'data_model' is LP64 or ILP32");
    project.dataModel = dataModel == "LP64" ? DataModel::Lp64 : DataModel::Ilp32;
    readPreprocessing(model, project.includeFolders, project.defines);
    project.freedModules = texts(model, "free_outputs");
    project.wrapsAddresses = flag(model, "wrap_addresses");
    return project;
  }

  [[nodiscard]] bool flag(const Json& object, const std::string& key) const {
    const Json value = object.value(key, Json(false));
    if (!value.is_boolean()) fail(key, "'" + key + "' is true or false");
    return value.get<bool>();
  }
  [[nodiscard]] std::string macroValue(const Json& value, const std::string& name) const {
    return value.is_number_integer() ? value.dump() : text(value, name);
  }
  [[nodiscard]] std::vector<std::string> readSources(const Json& object) const {
    std::vector<std::string> sources;
    for (const std::string& source : texts(object, "sources")) {
      sources.push_back(resolvePath(folderOf(path_), source));
      if (!isFile(sources.back())) fail(source, "the source file '" + source + "' does not exist");
    }
    return sources;
  }
  void readPreprocessing(const Json& object, std::vector<std::string>& includeFolders,
                         std::map<std::string, std::string>& defines) const {
    for (const std::string& include : texts(object, "include_dirs"))
      includeFolders.push_back(resolvePath(folderOf(path_), include));
    for (const auto& [name, value] : members(object, "defines")) defines[name] = macroValue(value, name);
  }

  [[nodiscard]] Task readTask(const std::string& name, const Json& object) const {
    allowOnly(object, name, {"sources", "top", "include_dirs", "defines", "file_defines", "parameters", "covers_only"});
    Task task{name, readSources(object), text(object.value("top", Json("")), "top")};
    readPreprocessing(object, task.includeFolders, task.defines);
    for (const auto& [file, macros] : members(object, "file_defines"))
      for (const auto& [macro, value] : members(object["file_defines"], file))
        task.fileDefines[resolvePath(folderOf(path_), file)][macro] =
            value.is_null() ? std::nullopt : std::optional(macroValue(value, macro));
    for (const auto& [parameter, value] : members(object, "parameters")) {
      if (!isIdentifier(parameter) || !(value.is_string() || value.is_number_integer()))
        fail(parameter, "a task gives each parameter one number, string or based number");
      try {
        task.parameters[parameter] = readValues(parameter, value)[0];
      } catch (const InputError& error) {
        fail(parameter, error.what());
      }
    }
    task.coversOnly = flag(object, "covers_only");
    return task;
  }

  void readProperties(const Json& root, Project& project) const {
    for (const auto& [key, keyword] :
         {std::pair("properties", "assert"), {"assumptions", "assume"}, {"covers", "cover"}}) {
      for (const auto& [name, body] : members(root, key)) {
        allowOnly(body, name, {"ltl", "sva"});
        if (body.size() != 1) fail(name, "'" + name + "' takes either 'ltl' or 'sva'");
        if (!isIdentifier(name)) fail(name, "'" + name + "' is not a valid name; use letters, digits and _");
        if (project.language() != Language::Verilog)
          fail(key, "only a Verilog design can have '" + std::string(key) + "' here");
        const std::string formula = text(body.front(), name);
        project.properties.push_back({name, keyword, body.contains("ltl"), formula, locate(formula)});
      }
    }
  }

  static int64_t integer(const Json& value) {
    const auto number = value.is_number_integer() ? parseInteger(value.dump()) : std::nullopt;
    if (!number) throw InputError(value.dump() + " is not an integer of 64 bits");
    return *number;
  }
  [[nodiscard]] std::vector<Value> readValues(const std::string& name, const Json& domain) const {
    if (domain.is_object()) {
      allowOnly(domain, name, {"from", "to", "step", "define", "input", "verilog"});
      if (!domain.contains("from") || !domain.contains("to") || domain.size() != 2U + domain.contains("step"))
        fail(name, "a range has 'from', 'to' and perhaps 'step', and nothing else");
      return valueRange(integer(domain["from"]), integer(domain["to"]), integer(domain.value("step", Json(1))));
    }
    std::vector<Value> values;
    for (const Json& item : domain.is_array() ? domain : Json::array({domain})) {
      if (item.is_string()) {
        const auto string = item.get<std::string>();
        values.push_back(isBasedNumber(string) ? Value::verilog(string) : Value::string(string));
      } else {
        values.push_back(item.is_null() ? Value{}
                                        : Value::integer(item.is_boolean() ? item.get<bool>() : integer(item)));
      }
    }
    return values;
  }
  [[nodiscard]] Parameter readParameter(const std::string& name, const Json& domain) const {
    const auto isOnly = [&](const char* key) { return domain.contains(key) && domain.size() == 1; };
    if (isOnly("define")) return {name, ParameterKind::Macro, readValues(name, domain["define"])};
    if (isOnly("input")) return {name, ParameterKind::Input, readValues(name, domain["input"])};
    if (!isOnly("verilog")) return {name, ParameterKind::Module, readValues(name, domain)};
    Parameter parameter{name};
    for (const std::string& constant : texts(domain, "verilog")) parameter.values.push_back(Value::verilog(constant));
    return parameter;
  }

  std::string path_;
  std::string text_;
};

}  // namespace

Project parseProject(const std::string& path, std::string text) { return ProjectReader(path, std::move(text)).read(); }
Project loadProject(const std::string& path) { return parseProject(path, readText(path)); }

}  // namespace cohort
