#include "app/runner/verilog_models.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "core/base/bytes.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/circuit/cone.hpp"
#include "core/plan/alike.hpp"
#include "storage/store.hpp"

namespace cohort {
namespace {

std::string verilogConstant(const Value& value) {
  if (value.kind == Value::Kind::String) return cohort::quoted(value.text);
  // A plain decimal has 32 bits.
  if (value.kind != Value::Kind::Integer || (value.number >= -INT32_MAX && value.number <= INT32_MAX))
    return value.text;
  return value.number < 0 ? "-64'sd" + value.text.substr(1) : "64'sd" + value.text;
}

std::vector<Task> completeTasks(const Project& project) {
  std::vector<Task> tasks = project.tasks.empty() ? std::vector<Task>(1) : project.tasks;
  for (Task& task : tasks) {
    if (task.sources.empty()) task.sources = project.sources;
    if (task.top.empty()) task.top = project.top;
    task.includeFolders.insert(task.includeFolders.end(), project.includeFolders.begin(), project.includeFolders.end());
    task.defines.insert(project.defines.begin(), project.defines.end());
  }
  return tasks;
}

std::vector<Addition> additionsOf(const Project& project) {
  std::vector<Addition> additions;
  additions.reserve(project.properties.size());
  for (const auto& [name, keyword, isLtl, text, position] : project.properties)
    additions.push_back(
        {fmt::format("{}: {} property ({} {}\n);", name, keyword, isLtl ? ltlKeyword : "", text), position});
  return additions;
}

}  // namespace

VerilogModels::VerilogModels(const Project& project, const std::vector<Variant>& variants, Store* store,
                             const Techniques& techniques)
    : project_(project), mergeAlike_(techniques[Technique::Duplicates]), tasks_(completeTasks(project)) {
  for (const auto& [path, text] : project.inlineFiles) snapshot_.provide(path, text);
  for (const std::string& list : project.fileLists) snapshot_.text(list);
  readVerilog(variants, techniques[Technique::ModuleCache] ? store : nullptr);
  ByteWriter settings;
  settings.text(cohortFingerprint())
      .text(Yosys::find().fingerprint())
      .text(project.reset)
      .number(project.wrapsAddresses);
  for (const FileRead& file : files()) settings.key(file.content);
  settings_ = settings.digest();
}

void VerilogModels::readSource(const Task& task, const Defines& defines, Source& source) {
  try {
    Preprocessed text =
        preprocess(snapshot_, task.sources, task.includeFolders, defines, task.fileDefines, additionsOf(project_));
    source.design = std::make_unique<DesignSource>(std::move(text), snapshot_, project_.folder,
                                                   SourceOptions{task.top, project_.freedModules});
    source.top = task.top.empty() ? source.design->soleRoot() : task.top;
    std::ignore = source.design->module(source.top);
  } catch (const InputError& error) {
    source = {nullptr, error.what()};
  }
}

void VerilogModels::checkParameters(const std::vector<Variant>& variants) const {
  for (const Task& task : tasks_) {
    const auto variant = std::ranges::find(variants, &task, [&](const Variant& v) { return &taskOf(v); });
    if (variant == variants.end()) continue;
    // Under some macros a parameter may well be missing; those variants get their own error.
    const Source* any = nullptr;
    std::vector<std::string> declared;
    for (const auto& [key, source] : sources_) {
      if (key.first != sourceKeyOf(*variant).first || !source.design) continue;
      any = &source;
      for (const DeclaredParameter& parameter : source.design->parameters(source.top))
        declared.push_back(parameter.name);
    }
    for (const auto& [name, value] : any ? parametersOf(*variant) : ParameterValues{})
      if (!std::ranges::count(declared, name))
        throw InputError(any->design->locate(any->top, {}),
                         any->top + " has no parameter '" + name + "' that can be set" + suggestion(name, declared));
  }
}

void VerilogModels::readVerilog(const std::vector<Variant>& variants, Store* store) {
  bool readsDataFiles = false;
  for (const Variant& variant : variants) {
    const auto [entry, isNew] = sources_.try_emplace(sourceKeyOf(variant));
    if (isNew) readSource(taskOf(variant), entry->first.second, entry->second);
    readsDataFiles |= entry->second.design && entry->second.design->readsDataFiles();
  }
  if (std::ranges::none_of(sources_, [](const auto& entry) { return entry.second.design != nullptr; }))
    throw InputError(sources_.begin()->second.error);
  checkParameters(variants);

  std::string version = cohortFingerprint();
  const auto noteDataFile = [&](const Value& value) {
    const std::string path = resolvePath(project_.folder, value.text);
    if (value.kind != Value::Kind::String || !isFile(path)) return;
    version += cohort::keyOf(snapshot_.text(path)).hex();
    dataFiles_[value.text] = std::filesystem::absolute(path).string();
  };
  if (readsDataFiles) {
    for (const Parameter& parameter : project_.parameters)
      if (parameter.kind == ParameterKind::Module) std::ranges::for_each(parameter.values, noteDataFile);
    for (const Task& task : tasks_)
      for (const auto& [name, value] : task.parameters) noteDataFile(value);
  }
  const auto load = [store](const Key& key) { return store ? store->module(key) : std::nullopt; };
  const auto save = [store](const auto& blobs) { store ? store->putModules(blobs) : void(); };
  for (const auto& [key, source] : sources_)
    if (source.design && !elaborators_.contains(source.top))
      elaborators_.try_emplace(source.top, Yosys::find(), source.top, version, BlobCache{load, save},
                               project_.wrapsAddresses);
}

size_t VerilogModels::batchSize() const { return elaborators_.begin()->second.batchSize(); }

const Task& VerilogModels::taskOf(const Variant& variant) const {
  for (size_t i = 0; i < variant.size(); ++i)
    if (project_.parameters[i].kind == ParameterKind::Task)
      return *std::ranges::find(tasks_, variant[i]->text, &Task::name);
  return tasks_[0];
}

VerilogModels::SourceKey VerilogModels::sourceKeyOf(const Variant& variant) const {
  // Tasks that differ only in their parameters share runs of Yosys.
  const auto reading = [](const Task& task) {
    return std::tie(task.sources, task.top, task.includeFolders, task.fileDefines, task.coversOnly);
  };
  return {std::ranges::find(tasks_, reading(taskOf(variant)), reading) - tasks_.begin(), definesOf(variant)};
}

Defines VerilogModels::definesOf(const Variant& variant) const {
  Defines defines = taskOf(variant).defines;
  for (size_t i = 0; i < variant.size(); ++i) {
    if (project_.parameters[i].kind != ParameterKind::Macro) continue;
    defines.erase(project_.parameters[i].name);
    if (variant[i]->kind != Value::Kind::Undefined) defines[project_.parameters[i].name] = variant[i]->text;
  }
  return defines;
}

ParameterValues VerilogModels::parametersOf(const Variant& variant) const {
  ParameterValues values;
  const auto add = [&](const std::string& name, const Value& value) {
    if (std::ranges::count(values, name, &ParameterValues::value_type::first)) return;
    values.emplace_back(name, verilogConstant(value));
    if (value.kind != Value::Kind::String) return;
    const Source& source = sources_.at(sourceKeyOf(variant));
    if (const auto file = dataFiles_.find(value.text); file != dataFiles_.end()) {
      values.back().second = cohort::quoted(file->second);
    } else if (const auto constant = source.design ? source.design->enumerator(value.text) : std::nullopt) {
      // A bare name is a string, unless the parameter is not one.
      for (const DeclaredParameter& declared : source.design->parameters(source.top))
        if (declared.name == name && !declared.defaultValue.starts_with('"')) values.back().second = *constant;
    }
  };
  for (size_t i = 0; i < variant.size(); ++i)
    if (project_.parameters[i].kind == ParameterKind::Module) add(project_.parameters[i].name, *variant[i]);
  for (const auto& [name, value] : taskOf(variant).parameters) add(name, value);
  return values;
}

Key VerilogModels::keyOf(const Variant& variant) const {
  ByteWriter key;
  const Source& source = sources_.at(sourceKeyOf(variant));
  key.key(settings_).text(source.top).number(taskOf(variant).coversOnly);
  if (source.design) key.key(source.design->key());
  for (const auto& [name, value] : taskOf(variant).parameters) key.text(name).text(value.shown());
  for (size_t i = 0; i < variant.size(); ++i)
    key.text(project_.parameters[i].name)
        .number(static_cast<uint64_t>(project_.parameters[i].kind))
        .text(variant[i]->shown());
  return key.digest();
}

FlattenOptions VerilogModels::optionsOf(const Variant& variant, const std::vector<size_t>& leftFree) const {
  FlattenOptions options{
      .reset = project_.reset, .coversOnly = taskOf(variant).coversOnly, .probesRegisters = probesRegisters_};
  for (size_t i = 0; i < variant.size(); ++i)
    if (project_.parameters[i].kind == ParameterKind::Input && !std::count(leftFree.begin(), leftFree.end(), i))
      options.heldInputs[project_.parameters[i].name] = variant[i]->number;
  return options;
}

std::vector<std::vector<size_t>> VerilogModels::classesOf(const std::vector<Variant>& batch,
                                                          const std::vector<size_t>& members,
                                                          const DesignSource& design,
                                                          const Elaboration& elaboration) const {
  std::vector<size_t> held;
  for (size_t i = 0; i < project_.parameters.size(); ++i)
    if (project_.parameters[i].kind == ParameterKind::Input) held.push_back(i);
  bool comparable = mergeAlike_ && elaboration.tree;
  try {
    for (size_t i = 0; comparable && i < members.size(); ++i)
      checkHeldInputs(*elaboration.tree, optionsOf(batch[members[i]]));
  } catch (const InputError&) {
    comparable = false;
  }
  return classesOfAlike(
      batch, members, held, [&](const Variant& variant, const std::vector<size_t>& open) -> std::optional<size_t> {
        if (!comparable) return open[0];
        try {
          const Circuit circuit = flatten(*elaboration.tree, design, optionsOf(variant, open));
          const std::vector<bool> cone = coneOfChecks(circuit);
          for (const size_t parameter : open)
            for (const Input& input : circuit.inputs)
              if (cone[input.lit.node()] && input.name.starts_with(project_.parameters[parameter].name + "["))
                return parameter;
          return std::nullopt;
        } catch (const InputError&) {
          // The fault may lie with some values only, so each variant has to show its own.
          return open[0];
        }
      });
}

std::vector<Models::Prepared> VerilogModels::prepare(const std::vector<Variant>& batch, const Budget& budget) {
  std::vector<Prepared> prepared;
  std::map<const Source*, std::map<ParameterValues, std::vector<size_t>>> families;
  for (size_t i = 0; i < batch.size(); ++i)
    families[&sources_.at(sourceKeyOf(batch[i]))][parametersOf(batch[i])].push_back(i);
  // Variants that differ only in held inputs share one elaboration.
  for (const auto& [source, byValues] : families) {
    std::vector<ParameterValues> distinct;
    for (const auto& [values, members] : byValues) distinct.push_back(values);
    const DesignSource* design = source->design.get();
    const auto elaborations = design ? elaborators_.at(source->top).elaborate(*design, distinct, budget)
                                     : std::vector<Elaboration>(distinct.size(), {nullptr, source->error});
    for (size_t i = 0; i < distinct.size(); ++i) {
      const std::vector<size_t>& members = byValues.at(distinct[i]);
      for (std::vector<size_t>& alike :
           design ? classesOf(batch, members, *design, elaborations[i]) : std::vector<std::vector<size_t>>{members}) {
        const auto make = [design, options = optionsOf(batch[alike[0]]),
                           elaboration = elaborations[i]](bool withSignals) {
          if (!elaboration.tree) throw InputError(elaboration.error);
          return flatten(*elaboration.tree, *design,
                         {options.heldInputs, options.reset, options.coversOnly, withSignals, options.probesRegisters});
        };
        prepared.push_back({make, std::move(alike)});
      }
    }
  }
  std::sort(prepared.begin(), prepared.end(),
            [](const Prepared& a, const Prepared& b) { return a.members[0] < b.members[0]; });
  return prepared;
}

std::vector<FileRead> VerilogModels::files() const {
  std::vector<FileRead> all;
  for (const auto& [path, content] : snapshot_.files()) all.push_back({path, cohort::keyOf(content)});
  return all;
}

}  // namespace cohort
