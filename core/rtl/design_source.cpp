#include "core/rtl/design_source.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "core/base/bytes.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

std::string canonical(const Tokens& tokens, size_t first, size_t end) {
  return textOf(TokenSpan(tokens).subspan(first, end - first));
}

size_t afterDeclaration(const Tokens& tokens, size_t at) {
  while (at < tokens.size() && tokens[at] != ";") at = afterBrackets(tokens, at);
  return std::min(at + 1, tokens.size());
}

std::string interfaceOf(const Tokens& module) {
  size_t at = afterDeclaration(module, 0);
  std::string text = canonical(module, 0, at);
  for (; at < module.size(); ++at)
    if (module[at] == "parameter" || module[at] == "import")
      text += canonical(module, at, afterDeclaration(module, at));
  return text;
}

}  // namespace

std::string quoted(std::string_view text) {
  return '"' + replaceAll(replaceAll(replaceAll(std::string(text), "\\", "\\\\"), "\"", "\\\""), "\n", "\\n") + '"';
}

DesignSource::DesignSource(Preprocessed source, FileSnapshot& snapshot, const std::string& folder)
    : source_(std::move(source)) {
  std::string shared;
  screen(snapshot, folder, shared);
  const Tokens tokens = std::move(source_.tokens);
  const auto startsModule = [](const Token& token) { return token == "module" || token == "interface"; };
  for (auto at = tokens.begin(); at != tokens.end();) {
    const auto start = std::find_if(at, tokens.end(), startsModule);
    const Tokens between(at, start);
    shared += canonical(between, 0, between.size());
    emit(between);
    if (start == tokens.end()) break;
    at = std::find(start, tokens.end(), "end" + start->text);
    if (at++ == tokens.end()) throw InputError(source_.position(*start), "end" + start->text + " is missing");
    if (at != tokens.end() && *at == ":" && at + 1 != tokens.end()) at += 2;
    const auto [entry, isNew] = modules_.try_emplace(start[1].text, ModuleSource{{start, at}});
    if (!isNew) throw InputError(source_.position(*start), "the module " + entry->first + " is defined twice");
    ModuleSource& module = entry->second;
    module.assertions = markAssertions(module.tokens, source_);
    if (*start == "interface") shared += canonical(module.tokens, 0, module.tokens.size());
    emit(module.tokens);
  }
  computeKeys(shared);
}

void DesignSource::screen(FileSnapshot& snapshot, const std::string& folder, std::string& dataFiles) {
  Tokens& tokens = source_.tokens;
  readsDataFiles_ =
      std::any_of(tokens.begin(), tokens.end(), [](const Token& t) { return t.text.starts_with("$readmem"); });
  static const std::map<std::string_view, std::string_view> refused{
      {"bind", "bind is not supported; instantiate the checker in the module"},
      {"endproperty", "named SVA properties are not supported"},
      {"endsequence", "SVA sequences are not supported"},
      {"clocking", "clocking blocks are not supported"},
      {"endchecker", "checker blocks are not supported; use a module"},
      {"iff", "iff is not supported"},
      {"force", "force is not supported"},
      {"$allconst", "$allconst is not supported"},
      {"$allseq", "$allseq is not supported"}};
  for (size_t at = 0; at < tokens.size(); ++at) {
    Token& token = tokens[at];
    if (const auto found = refused.find(token.text); found != refused.end())
      throw InputError(source_.position(token), std::string(found->second));
    // These let synthesis differ from simulation; without them the first matching arm wins, as the language says.
    if (token == "parallel_case" || token == "full_case") token.text += "_ignored";
    const bool qualifies =
        at + 1 < tokens.size() && (tokens[at + 1].text.starts_with("case") || tokens[at + 1] == "if");
    if (qualifies && (token == "unique" || token == "unique0" || token == "priority")) token.text.clear();
    if (token.kind != TokenKind::String || !readsDataFiles_) continue;
    // Yosys runs in an empty folder, so it can only open the data files that are found, and hashed, here.
    for (const std::string& base : {folderOf(source_.files[token.file]), folder}) {
      const std::string path = resolvePath(base, token.text.substr(1, token.text.size() - 2));
      if (!isFile(path)) continue;
      dataFiles += keyOf(snapshot.text(path)).hex();
      token.text = cohort::quoted(std::filesystem::absolute(path).string());
      break;
    }
  }
  std::erase_if(tokens, [](const Token& token) { return token.text.empty(); });
}

void DesignSource::emit(const Tokens& tokens) {
  for (const Token& token : tokens) {
    if (origins_.empty() || (token.spaced && origins_.back() != std::pair(token.file, token.line))) {
      text_ += origins_.empty() ? "" : "\n";
      origins_.emplace_back(token.file, token.line);
    }
    text_ += (token.spaced ? " " : "") + token.text + (token.text[0] == '\\' ? " " : "");
  }
}

void DesignSource::computeKeys(const std::string& shared) {
  const Key sharedKey = keyOf(shared);
  ByteWriter whole;
  whole.key(sharedKey);
  for (auto& [name, module] : modules_) {
    ByteWriter own;
    own.key(sharedKey).text(canonical(module.tokens, 0, module.tokens.size()));
    std::set<std::string_view> children;
    for (const Token& token : module.tokens)
      if (const auto child = modules_.find(token.text); child != modules_.end() && children.insert(token.text).second)
        own.text(interfaceOf(child->second.tokens));
    whole.key(module.key = own.digest());
    // Not the folder: a design is the same from any working directory.
    for (const AssertionSite& site : module.assertions)
      whole.text(site.label).text(stemOf(site.position.file)).number(site.position.line);
  }
  key_ = whole.digest();
}

SourcePosition DesignSource::origin(size_t line) const {
  if (line == 0 || origins_.empty()) return {};
  const auto [file, original] = origins_[std::min(line, origins_.size()) - 1];
  return {source_.files[file], original};
}

const ModuleSource& DesignSource::module(const std::string& name) const {
  if (const auto found = modules_.find(name); found != modules_.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(modules_.size());
  for (const auto& entry : modules_) names.push_back(entry.first);
  throw InputError("the sources have no module '" + name + "'" + suggestion(name, names));
}

SourcePosition DesignSource::locate(const std::string& moduleName, std::string_view name) const {
  const Tokens& tokens = module(moduleName).tokens;
  name = name.substr(name.rfind('.') + 1);
  const auto found = std::find(tokens.begin(), tokens.end(), name.substr(0, name.find('[')));
  return source_.position(found == tokens.end() ? tokens[0] : *found);
}

std::optional<SourcePosition> DesignSource::mention(std::string_view name) const {
  for (const auto& [moduleName, module] : modules_)
    if (const auto found = std::find(module.tokens.begin(), module.tokens.end(), name); found != module.tokens.end())
      return source_.position(*found);
  return std::nullopt;
}

std::vector<DeclaredParameter> DesignSource::parameters(const std::string& moduleName) const {
  const Tokens& tokens = module(moduleName).tokens;
  std::vector<DeclaredParameter> found;
  bool declaring = false;
  for (size_t at = 1; at < tokens.size(); ++at) {
    declaring |= tokens[at] == "parameter" || (at == 2 && tokens[at] == "#");
    declaring &= tokens[at] != "localparam" && tokens[at] != ";" && tokens[at] != "input" && tokens[at] != "output";
    if (!declaring || tokens[at] != "=") continue;
    size_t end = at + 1;
    while (end < tokens.size() && tokens[end] != "," && tokens[end] != ";" && tokens[end] != ")")
      end = afterBrackets(tokens, end);
    found.push_back({tokens[at - 1].text, canonical(tokens, at + 1, end)});
    at = end - 1;
  }
  return found;
}

std::string DesignSource::soleRoot() const {
  std::set<std::string_view> mentioned;
  for (const auto& [name, module] : modules_)
    for (const Token& token : module.tokens)
      if (token != name) mentioned.insert(token.text);
  std::vector<std::string> roots;
  for (const auto& [name, module] : modules_)
    if (!mentioned.contains(name) && module.tokens[0] == "module") roots.push_back(name);
  if (roots.size() == 1) return roots[0];
  throw InputError(roots.empty() ? "the sources have no top module"
                                 : "name the top module with --top: one of " + join(roots, ", "));
}

}  // namespace cohort
