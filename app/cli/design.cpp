#include "app/cli/design.hpp"

#include <algorithm>
#include <filesystem>

#include "core/base/files.hpp"

namespace cohort {
namespace {

constexpr const char* designFact = "arguments";
constexpr std::string_view wrapsAddresses = "--wrap-addresses";
constexpr std::string_view separator{"\0", 1};

constexpr std::array<std::pair<std::string_view, std::vector<std::string> Arguments::*>, 4> lists{
    {{"--design=", &Arguments::inputs},
     {"--include=", &Arguments::includeFolders},
     {"--parameter=", &Arguments::parameters},
     {"--define=", &Arguments::defines}}};
constexpr std::array<std::pair<std::string_view, std::string Arguments::*>, 6> settings{
    {{"--top=", &Arguments::top},
     {"--reset=", &Arguments::reset},
     {"--entry=", &Arguments::entry},
     {"--data-model=", &Arguments::dataModel},
     {"--where=", &Arguments::where},
     {"--store=", &Arguments::store}}};

std::optional<RunRecord> lastRun(Store& store, RunKind kind) {
  std::vector<RunRecord> runs = store.runs();
  std::erase_if(runs, [&](const RunRecord& run) { return run.kind != kind || !run.variants; });
  return runs.empty() ? std::nullopt : std::optional(runs.back());
}

}  // namespace

std::vector<std::string> designWords(const Arguments& arguments) {
  Arguments named = arguments;
  if (named.inputs.empty()) named.inputs = {"."};
  for (auto* paths : {&named.inputs, &named.includeFolders})
    for (std::string& path : *paths) path = std::filesystem::absolute(path).lexically_normal().string();
  named.where = named.store = {};
  std::vector<std::string> words;
  for (const auto& [option, field] : lists)
    for (const std::string& value : named.*field) words.push_back(std::string(option) + value);
  for (const auto& [option, field] : settings)
    if (!(named.*field).empty()) words.push_back(std::string(option) + named.*field);
  if (named.wrapsAddresses) words.emplace_back(wrapsAddresses);
  return words;
}

bool takeDesignWord(Arguments& arguments, const std::string& word) {
  for (const auto& [option, field] : lists)
    if (word.starts_with(option)) return (arguments.*field).push_back(word.substr(option.size())), true;
  for (const auto& [option, field] : settings)
    if (word.starts_with(option)) return arguments.*field = word.substr(option.size()), true;
  if (word == wrapsAddresses) return arguments.wrapsAddresses = true;
  if (!word.starts_with('-')) arguments.inputs.push_back(word);
  return !word.starts_with('-');
}

void noteDesign(const Arguments& arguments, RunOptions& options) {
  options.facts[designFact] = join(designWords(arguments), separator);
}

std::optional<Arguments> recallDesign(const Arguments& arguments, Store& store) {
  const std::vector<RunRecord> runs = store.runs();
  if (runs.empty() || runs.back().fact(designFact).empty()) return std::nullopt;
  Arguments recalled = arguments;
  for (const auto& [option, field] : lists) (recalled.*field).clear();
  const std::string words = runs.back().fact(designFact);
  for (const std::string_view word : split(words, separator[0])) takeDesignWord(recalled, std::string(word));
  recalled.where = arguments.where;
  recalled.store = arguments.storePath();
  return recalled;
}

std::string existingStore(const Arguments& arguments) {
  std::string path = arguments.storePath();
  if (!isFile(path)) throw InputError({path}, "there is no store here; run cohort check first");
  return path;
}

StoredResults::StoredResults(const Arguments& arguments) : store(existingStore(arguments)) {
  const RunKind kind = arguments.goalRows || !lastRun(store, RunKind::Check) ? RunKind::Tests : RunKind::Check;
  const auto load = [&](std::shared_ptr<const Space> space) {
    results = std::make_unique<Results>(std::move(space), store, kind);
    return results->uncheckedCount() < results->checked.size();
  };
  const bool isNamed = !arguments.inputs.empty();
  if ((isNamed || isFile(arguments.projectFile())) && load(std::make_shared<Space>(arguments.project()))) return;
  const std::optional<RunRecord> last = lastRun(store, kind);
  if (isNamed || !last)
    throw InputError({arguments.storePath()},
                     arguments.goalRows ? "the store has no test goals for this design; run cohort tests first"
                                        : "the store has no results for this design; run cohort check first");
  try {
    if (const auto recalled = recallDesign(arguments, store);
        recalled && load(std::make_shared<Space>(recalled->project())))
      return;
  } catch (const InputError&) {
    // The store has travelled without its project, and the verdicts can still be shown.
  }
  if (!arguments.where.empty()) throw InputError("--where needs the project; name it");
  load(spaceOfRun(store, *last));
}

}  // namespace cohort
