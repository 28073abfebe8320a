#include "app/runner/program_models.hpp"

#include <filesystem>

#include "core/base/bytes.hpp"
#include "core/base/files.hpp"
#include "core/base/process.hpp"
#include "core/base/text.hpp"
#include "core/program/model.hpp"
#include "core/program/unrolling.hpp"
#include "storage/store.hpp"

namespace cohort {
namespace {

std::string findClang() {
  std::string path = executableFolder() + "/cohort-clang";
  if (!isFile(path))
    throw InputError("reading C needs cohort-clang, which is not in " + executableFolder() +
                     "; install it, or install clang-14, llvm-14-dev, libclang-14-dev and libclang-cpp14-dev and build "
                     "Cohort again");
  return path;
}

/// As seen from `home`, so that keys do not depend on the working directory, or on where a project is checked out.
std::filesystem::path portable(const std::string& path, const std::string& home) {
  return path.starts_with("/usr/") ? std::filesystem::path(path)
                                   : std::filesystem::absolute(path).lexically_relative(home);
}

bool stillHolds(const cfa::Lookup& lookup) {
  return lookup.exists ? isFile(lookup.path) && keyOf(readText(lookup.path)) == lookup.content
                       : !isFile(lookup.path) && !isFolder(lookup.path);
}

}  // namespace

std::vector<std::string> macrosOf(const Project& project, const Variant& variant) {
  std::map<std::string, std::string> values = project.defines;
  for (size_t i = 0; i < variant.size(); ++i) {
    values.erase(project.parameters[i].name);
    if (variant[i]->kind != Value::Kind::Undefined) values[project.parameters[i].name] = variant[i]->text;
  }
  std::vector<std::string> macros;
  macros.reserve(values.size());
  for (const auto& [name, value] : values) macros.push_back(name + "=" + (value.empty() ? "1" : value));
  return macros;
}

ProgramModels::ProgramModels(const Project& project, Store* store, const Techniques& techniques)
    : project_(project),
      store_(store),
      mergeAlike_(techniques[Technique::Duplicates]),
      unroll_(techniques[Technique::Unrolling]),
      blockSize_(techniques[Technique::LargeBlocks] ? cfa::BlockSize::Large : cfa::BlockSize::Single),
      clang_(findClang()),
      options_{"-std=gnu11", "-fgnu89-inline", project.dataModel == DataModel::Ilp32 ? "-m32" : "-m64"} {
  ByteWriter settings;
  settings.text(cohortFingerprint())
      .text(stampOf(clang_))
      .text(project.entry)
      .number(static_cast<uint64_t>(blockSize_));
  for (const std::string& option : options_) settings.text(option);
  for (const std::string& source : project.sources) files_[source] = cohort::keyOf(readText(source));
  home_ = std::filesystem::canonical(std::filesystem::absolute(project.sources[0]).parent_path()).string();
  for (const std::string& folder : project.includeFolders) {
    options_.push_back("-I" + folder);
    settings.text("-I" + portable(folder, home_).lexically_normal().string());
  }
  for (const std::string& source : project.sources)
    settings.text(portable(source, home_).lexically_normal().string()).key(files_[source]);
  settings_ = settings.digest();
}

Key ProgramModels::settingsOf(const Variant& variant) const {
  ByteWriter key;
  key.key(settings_);
  for (const std::string& macro : macrosOf(project_, variant)) key.text(macro);
  return key.digest();
}

void ProgramModels::noteFiles(const std::vector<cfa::Lookup>& lookups) const {
  for (const cfa::Lookup& lookup : lookups) {
    const auto isSame = [&](const auto& known) {
      std::error_code missing;
      return known.second == lookup.content && std::filesystem::equivalent(known.first, lookup.path, missing);
    };
    if (lookup.exists && std::none_of(files_.begin(), files_.end(), isSame)) files_[lookup.path] = lookup.content;
  }
}

bool ProgramModels::isCurrent(Store& store, const std::string& lookupsKey) const {
  const auto [entry, isNew] = current_.try_emplace(lookupsKey);
  if (!isNew) return entry->second;
  const std::optional<std::string> bytes = store.module(cohort::keyOf(lookupsKey));
  if (!bytes) return false;
  auto lookups = cfa::decode<std::vector<cfa::Lookup>>(*bytes);
  for (cfa::Lookup& lookup : lookups) lookup.path = resolvePath(home_, lookup.path);
  if (!std::all_of(lookups.begin(), lookups.end(), stillHolds)) return false;
  noteFiles(lookups);
  return entry->second = true;
}

std::string& ProgramModels::lookupsOf(const Key& settings, Store* store) const {
  std::string& known = lookupsOf_[settings];
  if (!known.empty() || !store) return known;
  const std::optional<std::string> stored = store->module(settings);
  return stored && isCurrent(*store, *stored) ? known = *stored : known;
}

Key ProgramModels::keyOf(const Variant& variant) const {
  const Key settings = settingsOf(variant);
  const std::scoped_lock lock(mutex_);
  return ByteWriter().key(settings).text(lookupsOf(settings, store_)).digest();
}

void ProgramModels::recall(Store& store, const std::vector<Variant>& variants) {
  const std::scoped_lock lock(mutex_);
  for (const Variant& variant : variants) lookupsOf(settingsOf(variant), &store);
}

void ProgramModels::remember(const std::vector<Variant>& batch, const std::vector<cfa::Lookup>& lookups) {
  std::vector<cfa::Lookup> stored = lookups;
  for (cfa::Lookup& lookup : stored) lookup.path = portable(lookup.path, home_).string();
  const std::string bytes = cfa::encode(stored);
  const std::string lookupsKey = cohort::keyOf(bytes).hex();
  std::vector<std::pair<Key, std::string>> records{{cohort::keyOf(lookupsKey), bytes}};
  const std::scoped_lock lock(mutex_);
  for (const Variant& variant : batch) {
    // A list depends on the batch. One that still holds is kept, so that the variant's key stays the same.
    const Key settings = settingsOf(variant);
    if (std::string& known = lookupsOf(settings, store_); known.empty())
      records.emplace_back(settings, known = lookupsKey);
  }
  noteFiles(lookups);
  if (store_) store_->putModules(records);
}

std::vector<ProgramModels::Parsed> ProgramModels::parse(const std::vector<Variant>& batch, const Budget& budget) {
  cfa::ParseRequest request{project_.sources, options_};
  for (const Variant& variant : batch) request.variants.push_back(macrosOf(project_, variant));
  const TemporaryFolder folder;
  writeFile(folder.file("request"), cfa::encode(request));
  const ProcessResult result = runTool("Clang", {clang_, folder.file("request"), folder.file("reply")}, ".", budget);
  if (result.status != 0) throw InputError({project_.sources[0]}, "Clang failed: " + result.output);
  auto reply = cfa::decode<cfa::ParseReply>(readFile(folder.file("reply")));
  remember(batch, reply.lookups);

  const cfa::SourceFiles sources = std::make_shared<const std::vector<cfa::SourceFile>>(std::move(reply.files));
  std::vector<Parsed> parsed;
  std::map<Key, size_t> alike;
  for (size_t i = 0; i < batch.size(); ++i) {
    cfa::ParseReply::Variant& variant = reply.variants.at(i);
    const auto [twin, isNew] = alike.try_emplace(cohort::keyOf(variant.syntax + variant.error), parsed.size());
    if (mergeAlike_ && !isNew) {
      parsed[twin->second].members.push_back(i);
      continue;
    }
    const auto make = [this, sources, own = std::make_shared<const cfa::ParseReply::Variant>(std::move(variant))] {
      if (!own->error.empty()) throw InputError(own->error);
      return cfa::buildAutomaton(cfa::decode<cfa::Syntax>(own->syntax), sources, project_.entry);
    };
    parsed.push_back({make, {i}});
  }
  return parsed;
}

std::vector<Models::Prepared> ProgramModels::prepare(const std::vector<Variant>& batch, const Budget& budget) {
  std::vector<Prepared> prepared;
  for (Parsed& parsed : parse(batch, budget))
    prepared.push_back({[this, make = parsed.make](bool) {
                          return cfa::lowerToCircuit(unroll_ ? cfa::unrollCountedLoops(make()) : make(), blockSize_);
                        },
                        std::move(parsed.members)});
  return prepared;
}

std::vector<FileRead> ProgramModels::files() const {
  const std::scoped_lock lock(mutex_);
  std::vector<FileRead> all;
  for (const auto& [path, content] : files_) all.push_back({path, content});
  return all;
}

std::vector<std::string> featuresOf(const Project& project) {
  std::vector<std::string> features;
  std::vector<std::string> given = project.parameterNames();
  for (const auto& [name, value] : project.defines) given.push_back(name);
  for (const std::string& source : project.sources) {
    std::string text = readText(source);
    std::replace_if(
        text.begin(), text.end(), [](char c) { return std::string_view("()!&|").find(c) != std::string_view::npos; },
        ' ');
    for (const std::string_view line : split(text, '\n')) {
      if (!trim(line).starts_with('#')) continue;
      const std::vector<std::string_view> parts = words(trim(line).substr(1));
      if (parts.size() > 1 && parts[0] == "define") given.emplace_back(parts[1]);
      for (size_t i = 1; i < parts.size(); ++i)
        if ((parts[i - 1] == "ifdef" || parts[i - 1] == "ifndef" || parts[i - 1] == "defined") &&
            isIdentifier(parts[i]) && !parts[i].starts_with('_') &&
            !std::count(features.begin(), features.end(), parts[i]))
          features.emplace_back(parts[i]);
    }
  }
  std::erase_if(features, [&](const std::string& name) { return std::count(given.begin(), given.end(), name); });
  return features;
}

cfa::Automaton automatonOf(const Project& project, const Variant& variant, const Budget& budget) {
  return ProgramModels(project, nullptr, {}).parse({variant}, budget)[0].make();
}

}  // namespace cohort
