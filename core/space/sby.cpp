#include "core/space/sby.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/space/file_list.hpp"
#include "core/space/sby_text.hpp"

namespace cohort {
namespace {

using Command = std::vector<std::string>;

void addOnce(std::vector<std::string>& list, const std::string& entry) {
  if (!std::ranges::count(list, entry)) list.push_back(entry);
}

/// As Yosys splits a line: at white space outside quotes, and after a word that ends in `;`.
std::vector<Command> commandsOf(std::string_view line) {
  std::vector<Command> commands(1);
  bool inQuotes = false;
  for (const std::string_view word : words(line)) {
    if (!inQuotes && word[0] == '#') break;
    inQuotes ? void(commands.back().back() += " " + std::string(word)) : void(commands.back().emplace_back(word));
    inQuotes ^= std::ranges::count(word, '"') % 2 == 1;
    if (inQuotes || !word.ends_with(';')) continue;
    std::string& last = commands.back().back();
    last.erase(last.find_last_not_of(';') + 1);
    std::erase(commands.back(), "");
    commands.emplace_back();
  }
  std::erase(commands, Command{});
  return commands;
}

/// These only prepare the design for SymbiYosys's engines, or print.
bool keepsMeaning(const std::string& command) {
  static const std::set<std::string_view> known{"proc",        "opt",    "clean",   "flatten", "memory",   "async2sync",
                                                "clk2fflogic", "check",  "stat",    "ls",      "log",      "echo",
                                                "dump",        "show",   "wreduce", "techmap", "dffunmap", "splitnets",
                                                "setattr",     "plugin", "select",  "peepopt", "share"};
  return known.contains(command) || command.starts_with("opt_") || command.starts_with("memory_") ||
         command.starts_with("proc_");
}

class TaskReader {
 public:
  TaskReader(const std::string& path, const std::string& name, SbyImport& imported)
      : position_{path}, folder_(folderOf(path)), imported_(imported) {
    task_.name = name;
  }

  Task read(const std::vector<SbyLine>& lines) {
    std::vector<const SbyLine*> script;
    std::vector<std::string_view> section;
    std::map<std::string, std::string> texts;
    for (const SbyLine& line : lines) {
      position_.line = line.number;
      const std::string_view text = trim(line.text);
      if (line.text.starts_with('[') && text.ends_with(']')) {
        section = words(text.substr(1, text.size() - 2));
        checkSection(section);
      } else if (section.size() == 2 && section[0] == "file") {
        texts[std::string(section[1])] += line.text + "\n";
      } else if (text.empty() || text[0] == '#') {
        continue;
      } else if (section.empty()) {
        throw InputError(position_, "this line is in no section");
      } else if (section[0] == "script") {
        script.push_back(&line);
      } else if (section[0] == "files") {
        addFile(words(text));
      } else if (section[0] == "options") {
        setOption(words(text));
      }
    }
    for (const auto& [name, text] : texts) addInlineFile(name, text);
    for (const SbyLine* line : script) {
      position_.line = line->number;
      for (const Command& command : commandsOf(line->text)) obey(command);
    }
    if (task_.sources.empty()) throw InputError({position_.file}, "the script reads no source file");
    for (const auto& [module, position] : changedModules_)
      if (module != task_.top)
        addOnce(imported_.lost, position.text() + ": chparam on " + module + ", which is not the top module");
    return std::move(task_);
  }

 private:
  void lose(const std::string& what) { addOnce(imported_.lost, position_.text() + ": " + what); }

  void checkSection(const std::vector<std::string_view>& section) {
    const std::string name(section.empty() ? "" : section[0]);
    if (name == "engines" || name == "autotune" || name == "cancelledby") {
      addOnce(imported_.unneeded, "[" + name + "]");
    } else if (name != "options" && name != "script" && name != "files" && name != "file") {
      lose("the section [" + name + "]");
    }
  }

  void setOption(const std::vector<std::string_view>& option) {
    if (option[0] == "mode") {
      task_.coversOnly = option.back() == "cover";
    } else if (option[0] == "expect") {
      const auto expectsFailure = [](std::string_view word) {
        return word.find("fail") != std::string_view::npos || word.find("FAIL") != std::string_view::npos;
      };
      if (std::ranges::any_of(option, expectsFailure)) imported_.failingTasks.push_back(task_.name);
    } else {
      addOnce(imported_.unneeded, std::string(option[0]));
    }
  }

  /// SymbiYosys copies all files into one folder, under the first word or else their own names.
  void addFile(const std::vector<std::string_view>& entry) {
    const std::string path = resolvePath(folder_, std::string(entry.back()));
    if (!isFile(path) && !isFolder(path))
      throw InputError(position_, "'" + std::string(entry.back()) + "' does not exist");
    const std::filesystem::path plain = path.ends_with('/') ? path.substr(0, path.size() - 1) : path;
    files_[entry.size() > 1 ? std::string(entry[0]) : plain.filename().string()] = plain.string();
    addOnce(task_.includeFolders, folderOf(plain.string()));
  }

  void addInlineFile(const std::string& name, const std::string& text) {
    const std::filesystem::path relative = std::filesystem::path(name).lexically_normal();
    if (relative.is_absolute() || *relative.begin() == "..")
      throw InputError({position_.file}, "[file " + name + "] is outside the folder");
    // Tasks may differ in its text, so each has a folder for them.
    const std::string own = resolvePath(
        folder_, stemOf(position_.file) + ".files/" + replaceAll(replaceAll(task_.name, "/", "_"), "..", "_"));
    imported_.project.inlineFiles[files_[name] = resolvePath(own, relative.string())] = text;
    addOnce(task_.includeFolders, own);
  }

  [[nodiscard]] std::string pathOf(std::string name) const {
    std::erase(name, '"');
    if (name.starts_with("./")) name.erase(0, 2);
    if (const auto found = files_.find(name); found != files_.end()) return found->second;
    const size_t slash = name.find('/');
    if (const auto found = files_.find(name.substr(0, slash)); found != files_.end())
      return found->second + name.substr(slash);
    return resolvePath(folder_, name);
  }

  void readSources(const Command& command) {
    std::map<std::string, std::string> own;
    std::vector<std::string> sources;
    bool formal = command[0] == "read_slang";
    for (size_t at = 1; at < command.size(); ++at) {
      const std::string& word = command[at];
      const auto value = [&](size_t skipped) {
        return word.size() > skipped || at + 1 == command.size() ? word.substr(skipped) : command[++at];
      };
      if (word == "-define" || word == "-vlog-define" || word == "-incdir" || word == "-vlog-incdir" ||
          word == "-undef") {
        while (++at < command.size())
          word == "-undef"           ? void(task_.defines.erase(command[at]))
          : word.ends_with("define") ? addDefine(command[at], task_.defines)
                                     : addOnce(task_.includeFolders, pathOf(command[at]));
      } else if (word.starts_with("-D")) {
        addDefine(value(2), command[0] == "verilog_defines" ? task_.defines : own);
      } else if (word.starts_with("-I")) {
        addOnce(task_.includeFolders, pathOf(value(2)));
      } else if (word == "--top" || word == "-import") {
        task_.top = value(word.size());
      } else if (word.starts_with("-G")) {
        const std::string setting = value(2);
        setParameter(setting.substr(0, setting.find('=')), setting.substr(setting.find('=') + 1));
      } else if (word.starts_with('-')) {
        static const std::set<std::string_view> harmless{"-formal",
                                                         "-sv",
                                                         "-sv2005",
                                                         "-sv2009",
                                                         "-sv2012",
                                                         "-sv2017",
                                                         "-vlog95",
                                                         "-vlog2k",
                                                         "-noverific",
                                                         "-verific",
                                                         "-defer",
                                                         "-nomem2reg",
                                                         "-mem2reg",
                                                         "-noopt",
                                                         "-nosynthesis",
                                                         "-noautowire",
                                                         "--no-synthesis-define"};
        formal |= word == "-formal";
        if (!harmless.contains(word)) lose("the option " + word + " of " + command[0]);
      } else {
        sources.push_back(pathOf(word));
        if (!isFile(sources.back()) && !imported_.project.inlineFiles.contains(sources.back()))
          throw InputError(position_, "'" + word + "' is not among the [files]");
      }
    }
    for (const std::string& source : sources) {
      addOnce(task_.sources, source);
      for (const auto& [name, value] : own) task_.fileDefines[source][name] = value;
      if (!formal && !task_.defines.contains("FORMAL")) task_.fileDefines[source].try_emplace("FORMAL");
    }
  }

  void setParameter(const std::string& name, const std::string& value) {
    try {
      if (!isIdentifier(name)) throw InputError("'" + name + "' is not a valid parameter name");
      task_.parameters[name] = Value::parse(value);
    } catch (const InputError& error) {
      throw InputError(position_, error.what());
    }
  }

  void obey(const Command& command) {
    const std::string& name = command[0];
    if (name == "read" || name == "read_verilog" || name == "read_slang" || name == "verific" ||
        name == "verilog_defines")
      return readSources(command);
    if (name != "hierarchy" && name != "prep" && name != "chparam")
      return keepsMeaning(name) ? void() : lose("the command '" + join(command, " ") + "'");
    for (size_t at = 1; at < command.size(); ++at) {
      if (command[at] == "-top" && at + 1 < command.size()) {
        task_.top = command[++at];
      } else if ((command[at] == "-chparam" || command[at] == "-set") && at + 2 < command.size()) {
        setParameter(command[at + 1], command[at + 2]);
        at += 2;
      } else if (name == "chparam" && command[at] != "-list") {
        changedModules_.emplace(replaceAll(command[at], "$abstract\\", ""), position_);
      }
    }
  }

  SourcePosition position_;
  std::string folder_;
  SbyImport& imported_;
  Task task_;
  std::map<std::string, std::string> files_;  // by the name that the script knows
  std::map<std::string, SourcePosition> changedModules_;
};

}  // namespace

SbyImport importSby(const std::string& path, bool allowPython) {
  const std::string content = readText(path);
  SbyImport imported{{stemOf(path), folderOf(path)}};
  Project& project = imported.project;
  const SbyText whole = selectSbyTask(path, content, std::nullopt, allowPython);
  std::vector<Task> tasks;
  for (const std::string& name : whole.tasks)
    tasks.push_back(TaskReader(path, name, imported).read(selectSbyTask(path, content, name, allowPython).lines));
  if (tasks.empty()) tasks.push_back(TaskReader(path, project.name, imported).read(whole.lines));
  // Assertions are left out of a cover task only if another task is there to check them.
  if (std::ranges::all_of(tasks, &Task::coversOnly))
    for (Task& task : tasks) task.coversOnly = false;
  project.sources = tasks[0].sources;
  project.top = tasks[0].top;
  project.fileLists = {path};
  whole.tasks.empty() ? void(project.tasks = std::move(tasks)) : project.setTasks(std::move(tasks));
  for (const std::string& name : imported.failingTasks) {
    const std::string when = whole.tasks.empty() ? "true" : "task == " + Value::string(name).shown();
    project.expectedFailures.push_back({"*", {when, project.parameterNames(), {path}}});
  }
  return imported;
}

}  // namespace cohort
