#include "app/runner/verilog_models.hpp"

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

}  // namespace

VerilogModels::VerilogModels(const Project& project, const std::vector<Variant>& variants, Store* store,
                             const Techniques& techniques)
    : project_(project), mergeAlike_(techniques[Technique::Duplicates]), top_(project.top) {
  readVerilog(variants, techniques[Technique::ModuleCache] ? store : nullptr);
  ByteWriter settings;
  settings.text(cohortFingerprint()).text(Yosys::find().fingerprint()).text(top_).text(project.reset);
  for (const FileRead& file : files()) settings.key(file.content);
  settings_ = settings.digest();
}

void VerilogModels::readVerilog(const std::vector<Variant>& variants, Store* store) {
  const DesignSource* any = nullptr;
  for (const Variant& variant : variants) {
    const auto [entry, isNew] = sources_.try_emplace(definesOf(variant));
    try {
      if (!isNew) continue;
      Preprocessed text = preprocess(snapshot_, project_.sources, project_.includeFolders, entry->first);
      any = (entry->second.design = std::make_unique<DesignSource>(std::move(text), snapshot_, project_.folder)).get();
    } catch (const InputError& error) {
      entry->second.error = error.what();
    }
  }
  if (!any) throw InputError(sources_.begin()->second.error);
  if (top_.empty()) top_ = any->soleRoot();
  std::vector<std::string> declared;
  for (const auto& [defines, source] : sources_)
    for (const DeclaredParameter& parameter :
         source.design ? source.design->parameters(top_) : std::vector<DeclaredParameter>{})
      declared.push_back(parameter.name);

  std::string version = cohortFingerprint();
  for (const Parameter& parameter : project_.parameters) {
    if (parameter.kind != ParameterKind::Module) continue;
    if (!std::count(declared.begin(), declared.end(), parameter.name))
      throw InputError(any->locate(top_, {}), top_ + " has no parameter '" + parameter.name + "' that can be set" +
                                                  suggestion(parameter.name, declared));
    for (const Value& value : parameter.values) {
      const std::string path = resolvePath(project_.folder, value.text);
      if (value.kind != Value::Kind::String || !any->readsDataFiles() || !isFile(path)) continue;
      version += cohort::keyOf(snapshot_.text(path)).hex();
      dataFiles_[value.text] = std::filesystem::absolute(path).string();
    }
  }
  const auto load = [store](const Key& key) { return store ? store->module(key) : std::nullopt; };
  const auto save = [store](const auto& blobs) { store ? store->putModules(blobs) : void(); };
  elaborator_ = std::make_unique<Elaborator>(Yosys::find(), top_, version, BlobCache{load, save});
}

Defines VerilogModels::definesOf(const Variant& variant) const {
  Defines defines = project_.defines;
  for (size_t i = 0; i < variant.size(); ++i) {
    if (project_.parameters[i].kind != ParameterKind::Macro) continue;
    defines.erase(project_.parameters[i].name);
    if (variant[i]->kind != Value::Kind::Undefined) defines[project_.parameters[i].name] = variant[i]->text;
  }
  return defines;
}

ParameterValues VerilogModels::parametersOf(const Variant& variant) const {
  ParameterValues values;
  for (size_t i = 0; i < variant.size(); ++i) {
    if (project_.parameters[i].kind != ParameterKind::Module) continue;
    const auto file = variant[i]->kind == Value::Kind::String ? dataFiles_.find(variant[i]->text) : dataFiles_.end();
    values.emplace_back(project_.parameters[i].name,
                        file == dataFiles_.end() ? verilogConstant(*variant[i]) : cohort::quoted(file->second));
  }
  return values;
}

Key VerilogModels::keyOf(const Variant& variant) const {
  ByteWriter key;
  key.key(settings_);
  if (const auto& design = sources_.at(definesOf(variant)).design) key.key(design->key());
  for (size_t i = 0; i < variant.size(); ++i)
    key.text(project_.parameters[i].name)
        .number(static_cast<uint64_t>(project_.parameters[i].kind))
        .text(variant[i]->shown());
  return key.digest();
}

FlattenOptions VerilogModels::optionsOf(const Variant& variant, const std::vector<size_t>& leftFree) const {
  FlattenOptions options{.reset = project_.reset};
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
    families[&sources_.at(definesOf(batch[i]))][parametersOf(batch[i])].push_back(i);
  // Variants that differ only in held inputs share one elaboration.
  for (const auto& [source, byValues] : families) {
    std::vector<ParameterValues> distinct;
    for (const auto& [values, members] : byValues) distinct.push_back(values);
    const DesignSource* design = source->design.get();
    const auto elaborations = design ? elaborator_->elaborate(*design, distinct, budget)
                                     : std::vector<Elaboration>(distinct.size(), {nullptr, source->error});
    for (size_t i = 0; i < distinct.size(); ++i) {
      const std::vector<size_t>& members = byValues.at(distinct[i]);
      for (std::vector<size_t>& alike :
           design ? classesOf(batch, members, *design, elaborations[i]) : std::vector<std::vector<size_t>>{members}) {
        const auto make = [design, options = optionsOf(batch[alike[0]]),
                           elaboration = elaborations[i]](bool withSignals) {
          if (!elaboration.tree) throw InputError(elaboration.error);
          return flatten(*elaboration.tree, *design, {options.heldInputs, options.reset, withSignals});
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
