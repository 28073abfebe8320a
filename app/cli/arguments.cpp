#include "app/cli/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/cli/design.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/space/file_list.hpp"
#include "core/space/sby.hpp"

namespace cohort {

namespace {

Project projectOfSby(const std::string& path, bool allowsPython) {
  SbyImport imported = importSby(path, allowsPython);
  if (!imported.lost.empty())
    throw InputError(join(imported.lost, " cannot be carried over\n") +
                     " cannot be carried over; cohort init converts the rest");
  if (!imported.unneeded.empty())
    fmt::print(stderr, "Not needed, and so not carried over: {}\n", join(imported.unneeded, ", "));
  return std::move(imported.project);
}

}  // namespace

bool Arguments::namesSby() const { return inputs.size() == 1 && extensionOf(inputs[0]) == ".sby"; }

std::string Arguments::projectFile() const {
  if (inputs.size() > 1) return {};
  const std::string path = inputs.empty() ? "." : inputs[0];
  return isFolder(path) ? resolvePath(path, "cohort.json") : extensionOf(path) == ".json" ? path : "";
}

std::string Arguments::storePath() const {
  return store.empty() ? resolvePath(folderOf(namesSby() ? inputs[0] : projectFile()), ".cohort/store.db") : store;
}

Project Arguments::project() const {
  const std::string file = projectFile();
  if (inputs.empty() && !isFile(file))
    throw InputError("there is no cohort.json here; name a project or source files, or run cohort init");
  for (const std::string& input : inputs)
    if (!isFile(input) && !isFolder(input)) throw InputError({input}, "no such file");
  Project project = namesSby()     ? projectOfSby(inputs[0], allowsPython)
                    : file.empty() ? projectOfSources(inputs)
                                   : loadProject(file);
  adjust(project);
  return project;
}

void Arguments::adjust(Project& project) const {
  if (!top.empty()) project.top = top;
  for (Task& task : project.tasks)
    if (!top.empty()) task.top = top;
  project.wrapsAddresses |= wrapsAddresses;
  if (!reset.empty()) project.reset = reset;
  if (!entry.empty()) project.entry = entry;
  if (!dataModel.empty()) project.dataModel = dataModel == "ILP32" ? DataModel::Ilp32 : DataModel::Lp64;
  for (const std::string& parameter : parameters) project.setParameter(parseParameterOption(parameter));
  for (const std::string& define : defines) addDefine(define, project.defines);
  project.includeFolders.insert(project.includeFolders.end(), includeFolders.begin(), includeFolders.end());
  if (!where.empty()) project.constraints.emplace_back(where, project.parameterNames());
}

RunOptions Arguments::runOptions() const {
  RunOptions options = run;
  noteDesign(*this, options);
  options.solving.engine =
      static_cast<EngineChoice>(std::find(engineNames.begin(), engineNames.end(), engine) - engineNames.begin());
  for (size_t i = 0; i < techniqueTable.size(); ++i) {
    const auto isIn = [&](const std::vector<std::string>& names) {
      return std::count(names.begin(), names.end(), techniqueTable[i].name) > 0;
    };
    if (isIn(switchedOn) || isIn(switchedOff))
      options.solving.techniques.set(static_cast<Technique>(i), !isIn(switchedOff));
  }
  return options;
}

std::string Arguments::sameDesign() const {
  std::string text;
  const auto add = [&](const std::string& option, const std::vector<std::string>& values) {
    for (const std::string& value : values)
      if (!value.empty()) text += option + shellWord(value);
  };
  add(" ", inputs);
  add(" --top ", {top});
  add(" -P ", parameters);
  add(" -D ", defines);
  add(" -I ", includeFolders);
  add(" --reset ", {reset});
  add(" --entry ", {entry});
  add(" --data-model ", {dataModel});
  add(" --store ", {store});
  text += std::string(wrapsAddresses ? " --wrap-addresses" : "") + (allowsPython ? " --allow-python" : "");
  return text;
}

std::vector<Variant> variantsOf(const Project& project) {
  std::vector<Variant> variants = enumerateVariants(project);
  if (variants.empty()) throw InputError("no variant meets the constraints");
  return variants;
}

Workspace::Workspace(const Arguments& arguments)
    : project(arguments.project()), variants(variantsOf(project)), store(arguments.storePath()) {}

}  // namespace cohort
