#include <fmt/core.h>

#include <filesystem>

#include "app/cli/commands.hpp"
#include "app/report/json.hpp"
#include "app/report/text.hpp"
#include "app/runner/inspect.hpp"
#include "app/runner/program_models.hpp"
#include "core/base/files.hpp"
#include "core/space/sby.hpp"

namespace cohort {
namespace {

void convertSby(const Arguments& arguments, const std::string& path) {
  SbyImport imported = importSby(arguments.inputs[0], arguments.allowsPython);
  imported.project.wrapsAddresses = arguments.wrapsAddresses;
  for (const auto& [file, text] : imported.project.inlineFiles)
    if (isFile(file) && readFile(file) != text) throw InputError({file}, "it exists already, with another text");
  for (const auto& [file, text] : imported.project.inlineFiles) {
    makeFolders(folderOf(file));
    writeFile(file, text);
  }
  writeFile(path, projectFileOf(imported, folderOf(path)));
  for (const std::string& lost : imported.lost) fmt::print("Not carried over: {}\n", lost);
  if (!imported.unneeded.empty())
    fmt::print("Not needed, and so not carried over: {}\n", join(imported.unneeded, ", "));
  fmt::print("Wrote {}. Run cohort check.\n", path);
}

}  // namespace

int initCommand(const Arguments& arguments) {
  const std::string path = arguments.output.empty() ? "cohort.json" : arguments.output;
  if (isFile(path)) throw InputError({path}, "it exists already; remove it, or name another file with -o");
  if (arguments.namesSby()) {
    convertSby(arguments, path);
    return statusAsExpected;
  }
  Project project = arguments.project();
  if (project.isCircuitFamily()) throw InputError("cohort init takes Verilog, SystemVerilog or C sources");
  std::vector<DeclaredParameter> parameters;
  if (project.language() == Language::C) {
    for (const std::string& name : featuresOf(project))
      project.setParameter({name, ParameterKind::Macro, {Value{}, Value::integer(1)}});
    for (const std::string& name : project.parameterNames()) parameters.push_back({name});
  } else {
    FileSnapshot files;
    const DesignSource design(preprocess(files, project.sources, project.includeFolders, project.defines), files, ".");
    if (project.top.empty()) project.top = design.soleRoot();
    parameters = design.parameters(project.top);
  }
  for (auto* paths : {&project.sources, &project.includeFolders})
    for (std::string& entry : *paths) entry = std::filesystem::proximate(entry, folderOf(path)).string();
  writeFile(path, starterProject(project, parameters));
  fmt::print("Wrote {}. Add the values to check, then run cohort check.\n", path);
  return statusAsExpected;
}

int listCommand(const Arguments& arguments, const StopFlag& stop) {
  const Project project = arguments.project();
  const std::vector<Variant> variants = variantsOf(project);
  const Tally tally(project, variants, listProperties(project, variants, stop));
  fmt::print("{}", listingText(project, variants, tally));
  fmt::print(stderr, "{}", errorsText(project, variants, tally));
  return tally.errors.empty() ? statusAsExpected : statusBadInput;
}

}  // namespace cohort
